"""Row C5: one-way pieces that touch, cross or overlap."""

import math

import numpy as np
import pytest

from picoslope_tools.levels.planes import ledge_tops
from support.worlds import IDEAL, RADIUS, World

WIDTH, FLOOR = 240, 190


def line(degrees, through=(120, 100), thickness=3, span=(0, WIDTH)):
    """A straight piece, and the height of its top at each x."""

    def top(x):
        return through[1] - (x - through[0]) * math.tan(math.radians(degrees))

    def inside(x, y):
        return (x > span[0]) & (x < span[1]) & (y > top(x)) & (y < top(x) + thickness)

    return inside, top


def pieces(way, *shapes):
    """As they are drawn if `way` is 1, and in a mirror if it is -1."""

    def one_way(x, y):
        return np.any([shape(x if way > 0 else WIDTH - x, y) for shape in shapes], axis=0)

    return World.under(WIDTH, 200, lambda x: FLOOR, one_way=one_way)


def crossing(world, way, top, ball=0, radius=RADIUS, **options):
    """The places of a body that goes from x = 60 to 160, starting on `top`."""
    keys = f"D*{200 // ball}" if ball else f"{'R' if way > 0 else 'L'}*150"
    start = (120 - 60 * way, top(60) - 1.5 * radius - 1)
    path = world.run(keys, start, speed=ball * way, radius=radius, **IDEAL, **options)
    places = [(120 + (point.x - 120) * way, point.y) for point in path]
    assert max(places)[0] > 160
    return places[: next(tick for tick, (x, _) in enumerate(places) if x > 160)]


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("span", "taller"), [((100, 150), 3), ((100, 240), 20), ((117, 119), 5), ((90, 200), 9)]
)
def test_c5_platform_holds_where_a_taller_one_overlaps_it(way, span, taller):
    low, top = line(0, thickness=20)
    world = pieces(way, low, line(0, (0, 100 - taller), 40, span)[0])
    for ball, radius in ((0, 2), (0, 4), (3, 4), (16, 4), (9, 8)):
        if taller > radius:  # or it is a step, to the body's lower half
            places = crossing(world, way, top, ball, radius)
            assert {y for _, y in places} == {100 - radius}


@pytest.mark.parametrize(("way", "thickness"), [(1, 2), (-1, 3), (-1, 5), (1, 9)])
@pytest.mark.parametrize(
    ("degrees", "other"), [(0, -8), (0, 30), (0, -45), (20, 10), (40, 30), (-30, -35), (-30, 25)]
)
def test_c5_body_never_drops_through_where_two_pieces_cross(way, thickness, degrees, other):
    """It may go up the other piece, but it never goes below its own."""
    own, top = line(degrees, thickness=thickness)
    world = pieces(way, own, line(other, (120.3, 100.4), thickness)[0])
    for ball, radius, angles in ((0, 4, "tile"), (6, 2, "probe"), (7, 8, "tile")):
        places = crossing(world, way, top, ball, radius, angles=angles)
        assert max(y - top(x) for x, y in places) < 2 - radius, (ball, radius)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("step", "degrees"), [(0, 0), (1, 0), (2, 0), (0, 30), (-2, -20), (0, 45)])
def test_c5_walker_goes_from_one_piece_onto_another_that_touches_it(angles, way, step, degrees):
    first, top = line(0, span=(0, 120))
    second, next_top = line(degrees, (120, 100 - step), span=(120, 240))
    x, y = crossing(pieces(way, first, second), way, top, angles=angles)[-1]
    assert y == pytest.approx(next_top(x) - RADIUS / math.cos(math.radians(degrees)), abs=1)


def test_round_one_way_shape_has_no_hidden_floors():
    world = pieces(1, lambda x, y: np.hypot(x - 120, y - 100) < 50)
    tops = ledge_tops(world.terrain)
    assert len(tops) > 60
    for x, y in tops:
        assert math.hypot(x + 0.5 - 120, y + 0.5 - 100) > 47
