"""Row M5, and boulders."""

import itertools
import math

import numpy as np
import pytest

from picoslope.engine import AIR, BUMPED, HURT, JUMPED, Body, Heights, Tuning, World
from support.stage import FLOOR, Stage, point_of
from support.tiled_maps import line, shape
from support.worlds import IDEAL, G, distance

PAIRS = [(4, 4), (2, 8), (8, 3), (4, 6), (2, 2)]


def momentum(members):
    return sum(m.body.radius**2 * complex(m.body.vx, m.body.vy) for m in members)


def energy(members):
    return sum(m.body.radius**2 * (m.body.vx**2 + m.body.vy**2) for m in members)


def two_bodies(radii, angles, **tuning):
    world = World(Heights([300] * 600, 310))
    bodies = [Body(world.terrain, Tuning(**IDEAL, **tuning), angles, radius) for radius in radii]
    return world, [world.add(body) for body in bodies]


def test_m5_balls_on_a_floor_keep_momentum_and_part_at_half_the_speed(angles, within):
    errors = []
    for radii, speeds in itertools.product(PAIRS, [(256, 0), (900, -300), (4096, 500), (2000, 0)]):
        world, members = two_bodies(radii, angles)
        for member, x, speed in zip(members, (200, 230), speeds, strict=True):
            member.body.place(x, 200, speed)
        before, had = momentum(members), energy(members)
        scale = sum(m.body.radius**2 * abs(m.body.vx) for m in members)
        while not world.step(members[1].buttons) & BUMPED:
            assert world.tick < 100
        left, right = (member.body for member in members)
        assert right.x > left.x
        assert [body.y for body in (left, right)] == [(300 - r) * 256 for r in radii]
        assert energy(members) <= had
        if right.vx < 4096:  # or else the cap on speed has taken some
            errors.append((100 * abs(momentum(members) - before) / scale, (radii, speeds)))
            # Three results are rounded: the heavier's speed, the lighter's, and that of closing.
            rounding = (1 + (max(radii) / min(radii)) ** 2) + 1 + 1
            assert right.vx - left.vx == pytest.approx((speeds[0] - speeds[1]) / 2, abs=rounding)
    within("M5", "Momentum lost or gained, on a floor (%)", errors, 3)


def test_m5_glancing_blows_in_the_air_keep_momentum(angles, within):
    errors = []
    for radii, share, speed in itertools.product(PAIRS, (0, 0.3, -0.6, 0.8), (400, 1500, 2500)):
        world, members = two_bodies(radii, angles)
        members[0].body.throw(200, 100, speed, 0)
        members[1].body.throw(225, 100 + int(share * sum(radii)), 0, 0)
        before, had = momentum(members), energy(members)
        while not world.step(members[1].buttons) & BUMPED:
            assert world.tick < 100
        for member in members:  # both have been falling alike
            member.body.push(0, -round(256 * G) * world.tick)
        assert energy(members) <= had
        errors.append((100 * abs(momentum(members) / before - 1), (radii, share, speed)))
    within("M5", "Momentum lost or gained, in the air (%)", errors, 3)


@pytest.mark.parametrize("radii", PAIRS)
@pytest.mark.parametrize("aside", [0, 1, 3])
def test_m5_a_body_dropped_on_another_does_not_push_it_into_the_ground(radii, aside):
    world, (upper, lower) = two_bodies(radii, "tile")
    lower.body.place(200, 200)
    upper.body.throw(200 + aside, 200, 0, 4000)
    heads = []
    for _ in range(60):
        world.step(lower.buttons)
        assert lower.body.y == (300 - radii[1]) * 256
        assert distance(point_of(upper), point_of(lower)) >= sum(radii) - 0.5
        heads.append(energy([upper, lower]) / 256**2 / 2 / G / radii[0] ** 2 - upper.body.y / 256)
    assert (heads - np.minimum.accumulate(heads)).max() <= 2


def boulder(x, y, **properties):
    return shape("boulder", (x, y), "<point/>", **properties)


def test_a_walker_pushes_a_boulder_up_to_a_wall_and_no_further(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("", (200, 100, 10, 50)), boulder(100, 144))
    stage.body.place(60, 140)
    path = stage.play("R*400")
    assert point_of(stage.world.boulders[0])[:2] == pytest.approx((194, 144), abs=0.1)
    assert path[-1].x == pytest.approx(194 - math.sqrt(10**2 - 2**2), abs=0.5)
    assert {point.y for point in path} == {146}


def test_a_body_can_stand_on_a_boulder_and_jump_from_it(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("", (0, 140, 94, 10)), boulder(100, 144))
    stage.body.throw(100, 120, 0, 0)
    stage.body.x = 100 * 256
    assert stage.play(".*60")[-1].y == pytest.approx(144 - 10, abs=0.5)
    stage.play("A*3")
    assert stage.when(JUMPED) == [61]


@pytest.mark.parametrize("deadly", [False, True])
def test_a_boulder_waits_for_its_trigger_and_then_rolls_after_the_player(tmp_path, deadly):
    hill = shape("", (0, 60), line([(0, 0), (180, 90), (0, 90)], "polygon"))
    stage = Stage(tmp_path, FLOOR, hill, boulder(30, 20, trigger=100, deadly=deadly))
    ball = stage.world.boulders[0]
    stage.body.place(160, 100)
    for point in stage.ticks("L*60"):
        if point.x > 130:
            assert (point_of(ball)[:2], ball.body.state) == ((30, 20), AIR)
    stage.play(".*120")
    assert stage.when(BUMPED)
    assert bool(stage.when(HURT)) == deadly


def test_a_deadly_boulder_at_rest_can_be_pushed_safely(tmp_path):
    stage = Stage(tmp_path, FLOOR, boulder(100, 144, deadly=True))
    stage.body.place(60, 140)
    stage.play("R*120")
    assert point_of(stage.world.boulders[0]).x > 120
    assert not stage.when(HURT)
