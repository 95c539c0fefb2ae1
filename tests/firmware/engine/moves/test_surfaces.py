"""Loops, one-way ground, ice, springs and boosts, all from level data."""

import itertools
import math

import numpy as np
import pytest

from picoslope.engine import Tuning
from support.worlds import IDEAL, RADIUS, G, World, states

TUNING = Tuning()
FLOOR = 150


def loop(radius):
    """A loop at x = 200 that is entered and left on one level floor."""
    inner = radius + RADIUS

    def band(x, y):
        return abs(np.hypot(x - 200, y - FLOOR + inner) - inner - 2) < 2

    def gates(x, y):
        outer = abs(abs(x - 200) - inner - 14) < 1
        return (y < FLOOR) & (
            outer | ((abs(x - 200) < 1) & (y < FLOOR - inner) & (y > FLOOR - 2 * inner))
        )

    return World.where(
        400,
        160,
        lambda x, y: (y > FLOOR) | (band(x, y) & (y < FLOOR - inner)),
        layer_0=lambda x, y: band(x, y) & (x > 200),
        layer_1=lambda x, y: band(x, y) & (x < 200),
        gates=gates,
    )


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("radius", [16, 28, 50])
@pytest.mark.parametrize("share", [1.15, 1.6, 2.8])
def test_r4_ball_goes_round_a_loop_and_out_the_other_side(angles, radius, way, share):
    speed = share * math.sqrt(5 * G * radius)
    ticks = int((290 + math.tau * radius) / speed)
    path = loop(radius).run(
        f"D*{ticks}", (200 - 120 * way, 140), speed=way * speed, angles=angles, **IDEAL
    )
    assert states(path[1:]) == ["roll"]
    assert min(point.y for point in path) == pytest.approx(
        FLOOR - RADIUS - 2 * radius, abs=1 + speed**2 / 8 / radius
    )
    assert (path[-1].x - 200) * way > radius + 20
    assert path[-1].speed == pytest.approx(way * speed, rel=0.01)


@pytest.mark.parametrize("radius", [12, 20, 50])
def test_c4_ball_enters_a_loop_from_either_side_at_any_speed(angles, within, radius):
    world, errors = loop(radius), []
    for speed in np.arange(1.15 * math.sqrt(5 * G * radius), 16, 0.93):
        for way, run_up in itertools.product((1, -1), (113, 120)):
            keys = f"D*{int((270 + math.tau * radius) / speed)}"
            start = 200 - run_up * way, 140
            path = world.run(keys, start, speed=way * speed, angles=angles, **IDEAL)
            case = (speed, way, run_up)
            assert min(point.y for point in path) < FLOOR - 1.5 * radius, case
            assert (path[-1].x - 200) * way > radius + 10, case
            errors.append((100 * abs(path[-1].speed / (way * speed) - 1), case))
    within("C4", "Speed out of a loop, against the speed in (%)", errors, 5)


@pytest.mark.parametrize("radius", [16, 28, 50])
def test_r4_slow_ball_falls_off_a_loop(angles, radius):
    speed = 0.85 * math.sqrt(5 * G * radius)
    path = loop(radius).run("D*150", (80, 140), speed=speed, angles=angles, **IDEAL)
    assert states(path[1:])[:3] == ["roll", "air", "roll"]
    assert min(point.y for point in path) > FLOOR - RADIUS - 2 * radius + 1


def test_walker_cannot_pass_a_loop_and_can_walk_away():
    path = loop(28).run("R*200 L*200", (100, 140))
    assert max(point.x for point in path) < 200 + 28
    assert path[-1].x < 100


def shelf(top=lambda x: 84 + 0 * x, left=40, right=140):
    return World.under(
        200,
        110,
        lambda x: 100,
        one_way=lambda x, y: (x > left) & (x < right) & (y > top(x)) & (y < top(x) + 3),
    )


def test_jump_goes_up_through_one_way_ground_and_lands_on_it(angles):
    path = shelf().run("A*25 .*40", (90, 96), angles=angles)
    assert min(point.y for point in path) == pytest.approx(
        96 - (TUNING.jump_speed / 256) ** 2 / (2 * G), abs=0.1
    )
    assert (path[-1].y, path[-1].state) == (84 - RADIUS, "walk")


def test_jump_that_gets_only_half_way_through_falls_back_freely():
    path = shelf().run("RA*4 R*50", (60, 96))
    assert 84 - RADIUS < min(point.y for point in path) < 84 + RADIUS
    assert all(b.x > a.x for a, b in itertools.pairwise(path))
    assert path[-1].y == 96


@pytest.mark.parametrize("key", [".", "D"])
def test_one_way_ground_stops_the_fastest_fall(key):
    for y in range(16):
        assert shelf().run(f"{key}*12", (90, y), velocity=(0, 16))[-1].y == 84 - RADIUS


def test_one_way_ground_is_no_wall_from_the_side():
    path = shelf(lambda x: 95 + 0 * x).run("R*150", (10, 96))
    assert {point.y for point in path} == {96}
    assert path[-1].x > 150


def test_walker_goes_up_a_one_way_ramp_and_comes_back_under_it(angles):
    path = shelf(lambda x: 100 - (x - 40) * 0.5).run("R*170 .*40 L*150", (10, 96), angles=angles)
    assert min(point.y for point in path) < 50
    assert {point.y for point in path[210:]} == {96}
    assert path[-1].x < 30


def test_crossing_one_way_ground_does_not_drop_the_walker():
    world = World.under(
        200,
        110,
        lambda x: 105,
        one_way=lambda x, y: (abs(y - 61) < 1) | ((abs(y - 55) < 1) & (x > 80) & (x < 120)),
    )
    assert {point.y for point in world.run("R*140", (20, 40))} == {60 - RADIUS}


def icy(degrees):
    def ground(x, y):
        return y > 150 - x * math.tan(math.radians(degrees))

    return World.where(400, 160, ground, ice=ground)


def test_ice_cancels_only_a_share_of_the_slope(angles):
    path = icy(20).run(".*60", (300, 0), angles=angles, ice_traction=0, ice_grip=64)
    assert states(path) == ["walk"]
    assert -path[-1].speed == pytest.approx(60 * 0.75 * G * math.sin(math.radians(20)), rel=0.03)


def test_stopping_on_ice_takes_longer_by_its_traction():
    path = icy(0).run(".*80", (50, 0), speed=1, walk_accel=24, ice_traction=64)
    assert path[-1].x - path[0].x == pytest.approx(1 / (2 * 24 / 256 / 4), rel=0.05)


def pad(kind, surface=lambda x: 150 + 0 * x):
    return World.under(
        600,
        160,
        surface,
        **{kind: lambda x, y: (abs(x - 100) < 8) & (y > surface(x)) & (y < surface(x) + 3)},
    )


@pytest.mark.parametrize(
    ("keys", "start", "options"),
    [
        ("R*80", (70, 0), {}),
        ("D*80", (70, 0), {"speed": 16}),
        (".*90", (100, 100), {"velocity": (0, 0)}),
    ],
)
def test_spring_throws_a_body_however_it_arrives(keys, start, options):
    path = pad("springs").run(keys, start, dive=0, max_speed=4096, **options)
    assert 146 - min(point.y for point in path) == pytest.approx(
        (TUNING.spring_speed / 256) ** 2 / (2 * G), rel=0.08
    )


def test_spring_in_a_wall_throws_sideways():
    world = World.where(
        300, 100, lambda x, y: (y > 90) | (x > 250), springs=lambda x, y: (x > 250) & (y < 90)
    )
    path = world.run("R*30 .*3", (222, 80))
    assert min(point.vx for point in path) == -TUNING.spring_speed / 256


@pytest.mark.parametrize("way", [1, -1])
def test_boost_speeds_a_body_the_way_it_is_going(way):
    path = pad("boosts").run(
        "D*24", (100 - 20 * way, 0), speed=way, boost_accel=256, boost_speed=1000, **IDEAL
    )
    assert path[8].speed == way
    assert path[-1].speed == way * 1000 / 256


def test_plain_ground_beside_a_spring_is_plain():
    assert states(pad("springs").run(".*20", (90, 0))) == ["walk"]


@pytest.mark.parametrize("late", range(1, TUNING.grace_ticks + 1))
def test_spring_uses_up_the_grace_for_a_jump(late):
    """Or a press just after walking onto a spring would add a jump to its throw."""
    world, start = pad("springs"), (60, 0)
    walk = world.run("R*90", start)
    thrown = next(tick for tick, point in enumerate(walk) if point.state == "air")
    pressed = world.run(f"R*{thrown + late - 1} RA*3", start)
    assert pressed[-1].vy == walk[len(pressed) - 1].vy
