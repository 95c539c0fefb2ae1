"""Tilesets in two tones, whose lines and dots are shading and not holes."""

import numpy as np
import pytest
from PIL import Image

from picoslope_tools.levels.read.formats import read_drawing
from support.painted_maps import group, layer, paint, squares, thing
from support.worlds import grid

BLACK, WHITE, CLEAR = (0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)
TONES = {
    "black on white": (BLACK, WHITE),
    "white on black": (WHITE, BLACK),
    "black on nothing": (BLACK, CLEAR),
    "white on nothing": (WHITE, CLEAR),
}


def mortar(x, y, n):
    return (y % (n // 2) == n // 2 - 1) | (x == np.where(y < n // 2, n // 4, 3 * n // 4))


PATTERNS = {
    "bricks": lambda x, y, n: ~mortar(x, y, n),
    "mortar": mortar,
    "dither": lambda x, y, n: (x + y) % 2 == 0,
    "hatching": lambda x, y, n: (x + y) % 4 < 2,
    "an outline": lambda x, y, n: (x % (n - 1) == 0) | (y % (n - 1) == 0),
    "a block": lambda x, y, n: (x < n - 1) & (y < n - 1),
}


def ground_of(folder, tones, size, inks, *rows):
    start = group("a", thing(1, 1, name="start"))
    path = paint(folder, layer("main", *rows), start, size=size)
    y, x = np.mgrid[:size, :size]
    ink = np.hstack([pattern(x, y, size) for pattern in inks])
    Image.fromarray(np.where(ink[..., None], *np.uint8(TONES[tones]))).save(folder / "sheet.png")
    return read_drawing(path).ground


@pytest.mark.parametrize("size", [16, 32])
@pytest.mark.parametrize("tones", TONES)
@pytest.mark.parametrize("pattern", PATTERNS)
def test_each_tile_is_solid(tmp_path, pattern, tones, size):
    rows = ("   #", "#" * 16)
    ground = ground_of(tmp_path, tones, size, [PATTERNS[pattern]], *rows)
    assert np.array_equal(ground, squares(*rows))


@pytest.mark.parametrize("tones", TONES)
def test_the_edges_of_a_wall_are_whole_tiles_even_among_many_plain_ones(tmp_path, tones):
    inks = [
        lambda x, y, n: x >= 0,
        lambda x, y, n: (y == 0) | (y == 2) & (x % 2 == 0),
        lambda x, y, n: x == 0,
    ]
    rows = ("  =/", *["#" * 16] * 4)
    assert np.array_equal(ground_of(tmp_path, tones, 16, inks, *rows), squares(*rows))


@pytest.mark.parametrize("tones", TONES)
@pytest.mark.parametrize("fill", ["dither", "bricks", "nothing"])
def test_a_slope_is_still_a_slope(tmp_path, tones, fill):
    def slope(x, y, n):
        return (x + y == n - 1) | (x + y >= n) & PATTERNS.get(fill, lambda *_: False)(x, y, n)

    ground = ground_of(tmp_path, tones, 16, [mortar, slope], "  /#", "#" * 16)
    x, y = grid(160, 80)
    depth = np.where((x < 40) & (y > 60), x + y - 90, -9)
    assert ground[(depth > 1) | (y > 70)].all()
    assert not ground[(depth < -1) & (y < 70)].any()
