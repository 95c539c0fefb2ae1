"""Rows W8, C6 and C7: low ceilings, passages as wide as the body, wedges and holes."""

import itertools
import math

import numpy as np
import pytest

from support.worlds import OFFSETS, World, distance

FLOOR = 90
RADII = pytest.mark.parametrize("radius", [2, 4, 8])


def tan(degrees):
    return math.tan(math.radians(degrees))


def where_it_lands(world, keys, **options):
    path = world.run(keys, (60, FLOOR - options["radius"]), **options)
    return next(b.x for a, b in itertools.pairwise(path) if a.state == "air" != b.state)


@RADII
def test_w8_sloped_ceiling_does_not_throw_a_jump_aside(angles, within, radius):
    errors = []
    for degrees, room, offset in itertools.product((5, 20, 30, 45, 60), (4, 12), OFFSETS[1::2]):
        # The ceiling rises to the right, and the disc touches it when it has risen by `room`.
        height = FLOOR - radius - room - radius / math.cos(math.radians(degrees))
        flat = World.where(160, 96, lambda x, y, r=room: (y > FLOOR) | (y < FLOOR - 2 * radius - r))
        for keys, run_up in (("A*18 .*50", 0), ("A*6 .*50", 0), ("R*15 RA*14 R*50", 10 + room / 2)):
            sloped = World.where(
                160,
                96,
                lambda x, y, d=degrees, h=height, at=60.5 + run_up + offset: (
                    (y > FLOOR) | (y < np.minimum(h - (x - at) * tan(d), FLOOR - 2 * radius - 1))
                ),
            )
            if run_up and degrees > 30:
                continue  # a runner slips under so steep a ceiling without touching it
            a, b = (where_it_lands(w, keys, angles=angles, radius=radius) for w in (sloped, flat))
            errors.append((abs(a - b), (degrees, room, offset, keys)))
    within("W8", "Landing, against a flat ceiling's (px)", errors, 4)


@pytest.mark.parametrize("degrees", [10, 25, 45])
def test_w8_jump_that_runs_into_a_lowering_ceiling_ducks_and_runs_on(angles, degrees):
    world = World.where(
        200, 96, lambda x, y: (y > FLOOR) | (y < np.minimum(70 + (x - 76) * tan(degrees), 81))
    )
    path = world.run("R*15 RA*10 R*40", (60, 86), angles=angles)
    assert min(point.vx for point in path[15:]) > 0.95 * path[15].vx


@RADII
@pytest.mark.parametrize("lift", [3, 12])
def test_c6_jump_enters_a_tunnel_as_wide_as_the_body_or_falls_back(angles, radius, lift):
    world = World.where(
        200,
        96,
        lambda x, y: (y > FLOOR) | ((x > 100) & (abs(y - FLOOR + lift + radius) > radius)),
    )
    ends = [
        world.run(f"R*{run_up} RA*{hold} R*90", (68, 80), angles=angles, radius=radius)[-1]
        for run_up in range(1, 30, 4)
        for hold in (4, 10, 40)
    ]
    entered = [end for end in ends if end.x > 100 + radius]
    assert entered
    assert {end.y for end in entered} == {FLOOR - lift - radius}
    assert all(end.y > FLOOR - radius - 1.1 for end in ends if end not in entered)


@RADII
def test_c6_body_drops_down_a_shaft_as_wide_as_itself_or_stays_on_top(angles, radius):
    world = World.where(
        200, 136, lambda x, y: (y > 130) | ((abs(y - 70) < 30) & (abs(x - 100 - radius) > radius))
    )
    options = {"angles": angles, "radius": radius}
    ends = [
        world.run(f"{key}*260", (x, 20), velocity=velocity, **options)[-1]
        for x in range(100, 100 + 2 * radius + 1)
        for key, velocity in ((".", (0, 0)), ("D", (0, 0)), ("D", (-0.2, 8)))
    ]
    assert any(end.y > 100 for end in ends)
    for end in ends:
        assert end.y > 100 or end.y < 40 - 0.6 * radius, end


@RADII
def test_c7_ball_rests_in_a_narrow_hollow_or_a_wedge_and_can_jump(angles, within, radius):
    shapes = {
        "round": lambda x, y: (y > 60) & (np.hypot(x, y - 60) > radius + 1.5),
        "slot": lambda x, y: (y > 60) & ((abs(x) > radius + 1) | (y > 75 - abs(x))),
        "wedge": lambda x, y: y > np.maximum(90 - abs(x) * tan(78), 40),
        "leaning wedge": lambda x, y: (y > 40) & ((x > 0.2 * (y - 90)) | (x < y - 90)),
    }
    errors = []
    for (name, shape), offset, drift in itertools.product(shapes.items(), OFFSETS[::2], (0, 0.05)):
        world = World.where(160, 96, lambda x, y, s=shape, o=offset: s(x - 80 - o, y))
        x = 80 - 20 * (name == "leaning wedge")
        path = world.run("D*700 DA*3", (x, 25), velocity=(drift, 0), angles=angles, radius=radius)
        resting = path[670:701]
        assert resting[-1].state == "roll", (name, offset)
        assert path[-1].y < resting[-1].y - 1, (name, offset)
        errors.append((256 * max(distance(resting[0], p) for p in resting), (name, offset)))
    within("C7", "Movement at rest in a hollow (1/256 px)", errors, 0)


@RADII
def test_walker_strides_over_a_hole_a_little_wider_than_itself(angles, radius):
    def crossings(width):
        world = World.under(200, 120, lambda x: np.where((x > 70) & (x < 70 + width), 118, 40))
        ends = [world.run("R*70", (x, 20), angles=angles, radius=radius)[-1] for x in range(40, 45)]
        return {end.y < 40 for end in ends}

    assert crossings(2 * radius + 3) == {True}
    assert crossings(2 * radius + 7) == {False}
