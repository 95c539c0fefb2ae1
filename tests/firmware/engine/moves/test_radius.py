"""Row B1: the rows about walking, rolling and collisions hold for a body of any size.

The random play tests draw a radius too, which covers C1 and the S rows.
"""

import itertools
import math

import numpy as np
import pytest

from picoslope.engine import Tuning
from support.worlds import IDEAL, G, World, distance, polyline, slope, states

PACE = Tuning().walk_speed / 256


@pytest.fixture(params=[2, 3, 6, 8])
def radius(request):
    return request.param


@pytest.fixture
def body(radius, angles):
    return {"radius": radius, "angles": angles}


def tan(degrees):
    return math.tan(math.radians(degrees))


def test_b1_walker_keeps_pace_and_stands_still(body, within):
    errors = []
    for degrees, key in itertools.product((0, 11, 26.57, 37, 45), "RL"):
        world, (x, y) = slope(degrees, 0.27)
        path = world.run(f"{key}*140 .*40", (x, y - 12), **body)
        assert states(path) == ["walk"]
        assert distance(path[-20], path[-1]) == 0
        errors.append((100 * abs(distance(path[20], path[140]) / (120 * PACE) - 1), degrees))
    within("B1", "W1 at a radius of 2 to 8 px (%)", errors, 3)


def test_b1_walker_keeps_to_crests_and_dips(body):
    for surface in (lambda x: 50 + abs(x % 60 - 30), lambda x: 60 + 14 * np.sin(x / 14.5)):
        path = World.under(320, 120, surface).run("R*230", (12, 0), **body)[14:]
        assert states(path) == ["walk"]
        assert all(b.x - a.x > PACE / 2 for a, b in itertools.pairwise(path))


@pytest.mark.parametrize("degrees", [60, 75, 89.9])
def test_b1_steep_face_is_a_wall(body, degrees):
    world = World.under(160, 200, lambda x: np.minimum(180, 180 - (x - 60.3) * tan(degrees)))
    pushed = world.run("R*100", (30, 100), **body)
    assert states(pushed) == ["walk"]
    for path in (pushed, world.run("R*30 " + "RA*12 R*3 " * 12 + "R*100", (30, 100), **body)):
        assert path[0].y - path[-1].y <= 1


def test_b1_body_rests_in_a_v_and_stops_under_a_ceiling(body, radius):
    world = World.under(240, 320, lambda x: 300 - abs(x - 120.3) * tan(65))
    path = world.run(".*200 A*8", (118, 100), velocity=(0, 0), **body)
    assert distance(path[170], path[200]) == 0
    assert path[200].y - path[-1].y > 10
    world = World.where(240, 120, lambda x, y: (y > np.minimum(100, 130 - x / 2)) | (y < 76))
    path = world.run("R*150 L*150", (40, 90), **body)
    assert max(world.overlap(point, radius=radius) for point in path) <= 0
    assert path[-1].x < 50


def test_b1_steps_are_in_proportion(body, radius):
    def climbs(step):
        world = World.under(200, 80, lambda x: np.where(x < 120, 60, 60 - step))
        path = world.run("R*60", (90, 0), **body)
        assert states(path) == ["walk"]
        return path[-1].x > 125

    highest = max((radius + 1) // 2, 2)  # a slope that can be walked has stairs of 2 px
    assert [step for step in range(1, 7) if climbs(step)] == list(range(1, highest + 1))


def test_b1_ball_accelerates_at_g_sine_theta(body, within):
    errors = []
    for degrees in (10, 17, 30, 45, 60):
        expected = G * math.sin(math.radians(degrees))
        world, (x, y) = slope(degrees, 0.5, length=240)
        ticks = round(math.sqrt(2 * 80 / expected))
        path = world.run(f"D*{ticks}", (x, y - 16), **body, **IDEAL)
        errors.append((100 * abs(-path[-1].speed / ticks / expected - 1), degrees))
    within("B1", "R1 at a radius of 2 to 8 px (%)", errors, 3)


def test_b1_ball_keeps_its_energy_down_kinks_and_in_a_bowl(body, within):
    kinks = polyline((0, 20), (60, 80), (140, 120), (220, 135), (400, 140))
    path = World.under(400, 220, kinks).run("D*100", (12, 0), **body, **IDEAL)
    errors = [
        (100 * abs(point.pace / math.sqrt(2 * G * (point.y - path[0].y)) - 1), point)
        for point in path
        if point.y - path[0].y >= 10 and point.x < 370
    ]
    within("B1", "R2 at a radius of 2 to 8 px (%)", errors, 3)
    bowl = World.under(256, 180, lambda x: 150.3 - (x - 128.3) ** 2 / 110)
    path = bowl.run("D*2000", (48, 0), **body, **IDEAL)
    turns = [b for a, b in itertools.pairwise(path) if (a.vx > 0) != (b.vx > 0)][:20]
    assert len(turns) == 20
    height = max(point.y for point in path) - path[0].y
    errors = [(100 * abs(turn.y - path[0].y) / height, turn) for turn in turns]
    within("B1", "R3 at a radius of 2 to 8 px (%)", errors, 5)


@pytest.mark.parametrize("hill", [16, 41])
def test_b1_loop_and_crest_need_the_same_speeds(body, radius, hill):
    curve = hill + radius  # of the path
    ring = World.where(128, 128, lambda x, y: np.hypot(x - 64.3, y - 64) > curve + radius)
    crest = World.where(200, 128, lambda x, y: np.hypot(x - 100.3, y - 70.3) < hill)
    for share in (0.85, 1.15):
        speed = share * math.sqrt(5 * G * curve)
        path = ring.run("D*90", (64, 64), speed=speed, **body, **IDEAL)
        assert ("air" in states(path)) == (share < 1)
    for share in (0.5, 1.5):
        path = crest.run("D*90", (100, 0), speed=share * math.sqrt(G * curve), **body, **IDEAL)
        on_top = [point for point in path if point.x - 100 < curve * math.sin(math.radians(41))]
        assert ("air" in states(on_top)) == (share > 1)


@pytest.mark.parametrize("degrees", [0, 17, 45])
def test_b1_ball_bounces_like_a_mirror(body, degrees):
    world, (x, y) = slope(degrees, 0.3)
    path = world.run("D*14", (x, y - 30), velocity=(0, 5), gravity=0, bounce=256, **body, **IDEAL)
    assert math.degrees(math.atan2(-path[-1].vx, -path[-1].vy)) == pytest.approx(2 * degrees, abs=5)
    assert path[-1].pace == pytest.approx(5, rel=0.02)
