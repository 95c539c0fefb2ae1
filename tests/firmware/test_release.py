"""The body moves as it did in the first release, tick for tick, wherever that was right.

Each line of the fixture is a level of that release, a checksum that it gave, and the buttons. No
run there hops for speed, jumps into a sloped ceiling or goes through a loop's gate. None goes on
from a checkpoint, where the game now waits a moment before it heeds a button that is still held.
"""

import pytest

from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import DATA
from picoslope_tools.script import parse_script
from picoslope_tools.sources import built_in_levels
from support.paths import FIXTURES, SUPPORT
from support.playing import proof
from support.runtimes import run_micropython

pytestmark = pytest.mark.micropython  # it is quick, and its heap is locked, so no run allocates


def files():
    helpers = {name: (SUPPORT / name).read_bytes() for name in ("digests.py", "replay.py")}
    return game_data() | helpers


def test_recorded_runs_give_the_released_state_in_the_released_levels(tmp_path, release):
    lines = (FIXTURES / "release-runs.txt").read_text().splitlines()
    rows = [line.split(maxsplit=2) for line in lines]
    runs = [(level, parse_script(keys)) for level, _, keys in rows]
    built = release.build().items()
    levels = {path.removeprefix(DATA): it for path, it in built if path.endswith(".lvl")}
    printed = run_micropython(tmp_path, f"import digests\ndigests.report({runs})", files() | levels)
    assert printed.splitlines() == [state for _, state, _ in rows]


def test_every_level_is_played_to_its_goal_without_allocating(tmp_path):
    runs = [(level, proof(level, gems=True) + bytes(45)) for level in built_in_levels()]
    code = f"""
from replay import Replay
for level, keys in {runs}:
    last = [""]
    def keep(line): last[0] = line
    Replay(lambda name: open(name, "rb").read(), keys, level, {{}}, keep).play()
    print(last[0].split()[-1])
"""
    assert run_micropython(tmp_path, code, files()).split() == ["finished"] * len(runs)
