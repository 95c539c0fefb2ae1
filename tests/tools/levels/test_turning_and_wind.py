"""Ground that turns, and wind, as the compiler, `check` and `preview` take them."""

import math
import re

import numpy as np
import pytest
from PIL import Image

from picoslope_tools.cli import main
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import load_level
from support.stage import FLOOR
from support.tiled_maps import line, shape, write_map

BAR, BOX, POINT = (100, 60, 60, 6), (200, 40, 60, 80), "<point/>"
ENDS = shape("start", (20, 140), POINT), shape("goal", (300, 140), POINT)
COMB = [(x, 9 * (x // 3 % 2)) for at in range(0, 240, 3) for x in (at, at + 3)]
REFUSED = [
    (shape("turning", BAR, period=-1), "has a period of -1: give 0 to 32767 ticks"),
    (shape("turning", BAR, period="slow"), "has a period of slow"),
    (
        shape("turning", BAR, period=12),
        f"give it a period of {math.ceil(math.tau * 31 / 16)} ticks",
    ),
    (shape("turning", BAR, swing=200), "has a swing of 200: give 0 to 180 degrees"),
    (shape("turning", BAR, clockwise="widdershins"), "make it a bool property"),
    (shape("turning", BAR, pivot_x=140), "reaches 171 px from its pivot, and the most is 160"),
    (shape("turning", BAR, pivot_y=-70), "has its pivot outside the map"),
    (shape("turning", (9, 9), POINT), "has no size"),
    (shape("turning", (30, 60), line([*COMB, (240, 20), (0, 20)], "polygon")), "over 128 corners"),
    (shape("wind_zone", BOX, pull_x=257), "has a pull_x of 257: give -256 to 256"),
    (shape("wind_zone", BOX, pull_y="up"), "has a pull_y of up"),
    (shape("wind_zone", (9, 9), POINT, pull_x=9), "draw it as a rectangle"),
]


@pytest.mark.parametrize(("thing", "words"), REFUSED, ids=[row[1] for row in REFUSED])
def test_a_bad_value_is_refused_with_the_cause(tmp_path, thing, words):
    with pytest.raises(UserError, match=r"map\.tmx: .*" + re.escape(words)):
        load_level(write_map(tmp_path, FLOOR, thing))


def test_check_passes_both_and_notes_a_wind_that_does_not_blow(tmp_path, capsys):
    path = write_map(tmp_path, FLOOR, *ENDS, shape("turning", BAR), shape("wind_zone", BOX))
    assert main(["check", str(path)]) == 0
    assert "does not blow: give it a pull_x or a pull_y" in "".join(capsys.readouterr())


def test_preview_shows_where_each_is(tmp_path):
    def preview(*things):
        out = tmp_path / "preview.png"
        path = write_map(tmp_path, FLOOR, *ENDS, *things)
        assert main(["preview", str(path), "--scale", "1", "--out", str(out)]) == 0
        return np.asarray(Image.open(out).convert("RGB"))[:160, :320]

    def changed_box(thing):
        ys, xs = np.nonzero((preview(thing) != preview()).any(axis=2))
        return xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1

    assert changed_box(shape("wind_zone", BOX, pull_y=-40)) == pytest.approx(BOX, abs=1)
    assert changed_box(shape("turning", BAR, period=0)) == pytest.approx(BAR, abs=1)
    assert changed_box(shape("turning", BAR)) == pytest.approx((100, 33, 60, 60), abs=2)
