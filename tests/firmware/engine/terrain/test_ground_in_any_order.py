"""Ground of many pages, and ledges of many lists, read at places that are far apart."""

import random
import struct

import numpy as np
import pytest

from picoslope.engine import Body, Scout
from picoslope.engine.terrain.writing import ledge_pieces
from support.worlds import World

WIDTH = 4800  # 600 cells, which is more than one byte can count


def test_each_place_has_its_own_ground_whatever_was_read_before():
    tops = 20 + np.random.default_rng(1).integers(0, 24, WIDTH)
    world = World.under(WIDTH, 48, lambda x: tops)
    assert len(world.data) > 12 * 1024  # so that it is not all in RAM
    scout = Scout(world.terrain)
    for x in random.Random(1).sample(range(WIDTH), 400):
        assert scout.ground_below(x, 0) == tops[x]


def test_each_of_many_ledges_holds_a_body():
    def row(x):
        return 10 + x // 100 % 5 * 6

    world = World.under(
        WIDTH, 48, lambda x: 46, one_way=lambda x, y: (x % 100 < 80) & (y // 1 == row(x))
    )
    body = Body(world.terrain)
    for x in random.Random(1).sample(range(40, WIDTH, 100), 48):
        body.place(x, 0)
        assert body.y == (row(x) - 4) * 256


@pytest.mark.parametrize("rest", [bytes(1), bytes(8), struct.pack("<5H", 5, 2, 9, 9, 9)])
def test_an_old_levels_ledge_that_is_cut_short_or_has_no_width_is_refused(rest):
    whole = struct.pack("<6H", 5, 2, 9, 9, 9, 9)
    assert whole in b"".join(ledge_pieces(64, 64, whole))
    with pytest.raises(ValueError, match="damaged"):
        list(ledge_pieces(64, 64, whole + rest))
