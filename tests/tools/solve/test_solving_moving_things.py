"""Each of these levels can be finished only by way of a thing that moves."""

import pytest

from picoslope_tools.cli import main
from support.stage import FLOOR
from support.tiled_maps import shape, write_map


def marks(start, goal):
    return shape("start", start, "<point/>"), shape("goal", goal, "<point/>")


LEVELS = {
    "a lift that is away": (
        (FLOOR, shape("", (60, 100, 260, 60)), *marks((10, 140), (80, 98))),
        shape("mover", (30, 148, 30, 2), dy=-48, period=200, wait=30, phase=100, one_way=True),
    ),
    "a crumbling bridge": (
        (shape("", (0, 100, 50, 60)), shape("", (270, 100, 50, 60)), *marks((20, 90), (300, 98))),
        "".join(shape("crumbling", (x, 100, 12, 4), delay=10) for x in range(70, 260, 30)),
    ),
}


@pytest.mark.micropython
@pytest.mark.parametrize("name", LEVELS)
def test_solve_plays_through_it(tmp_path, capsys, name):
    still, moving = LEVELS[name]
    path = str(write_map(tmp_path, *still, moving))
    assert main(["solve", path, "--tries", "0", "--pace", "12"]) == 0
    assert main(["check", path]) == 0
    assert "proof run" in capsys.readouterr().out
    write_map(tmp_path, *still)
    assert main(["check", path]) == 2
