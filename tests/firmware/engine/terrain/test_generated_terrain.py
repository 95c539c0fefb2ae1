"""Terrain that is an array of heights, and the endless hills."""

import math
import os
import tracemalloc

import numpy as np
import pytest

from picoslope.engine import AIR, DOWN, LEFT, RIGHT, WALK, Body, Heights, Hills
from picoslope_tools.levels.planes import terrain_pixels
from support import small_ints
from support.worlds import IDEAL, RADIUS, G, World, run

TOPS = [round(60 + 25 * math.sin(x / 31) + x / 9) for x in range(301)]


def test_heights_paint_their_columns():
    picture = terrain_pixels(Heights(TOPS, 123))
    assert np.array_equal(picture, np.arange(123)[:, None] >= np.array(TOPS))


def test_probes_find_the_same_path_on_heights_as_on_tiles():
    keys = "R*60 D*120 RA*20 L*90 DA*5 D*100"
    tiles = World(np.arange(123)[:, None] >= np.array(TOPS))
    assert run(Heights(TOPS, 123), keys, (20, 0), angles="probe") == tiles.run(
        keys, (20, 0), angles="probe"
    )


def test_ball_on_heights_accelerates_at_g_sine_theta():
    terrain = Heights([round(10 + x * math.tan(math.radians(20))) for x in range(400)], 200)
    path = run(terrain, "D*90", (30, 0), angles="probe", **IDEAL)
    assert path[-1].speed == pytest.approx(90 * G * math.sin(math.radians(20)), rel=0.03)


@pytest.mark.parametrize("top", [40, 49, 51, 70])
def test_body_follows_ground_that_is_changed_under_it(top):
    terrain = Heights([50] * 100, 100)
    body = Body(terrain)
    body.place(50, 0)
    for x in range(100):
        terrain.set_top(x, top)
    for _ in range(30):
        body.step(0)
    assert (body.y, body.state) == ((top - RADIUS) * 256, WALK)


@pytest.mark.parametrize("buttons", [0, RIGHT, LEFT, DOWN])
@pytest.mark.parametrize(("rise", "sink"), [(0, 1), (0, 7), (0.5, 2), (-1, 1), (-0.2, 4)])
def test_body_stays_on_ground_that_sinks_under_it(buttons, rise, sink):
    def top(x, tick):
        return round(100 - (x - 60) * rise) + sink * tick

    terrain = Heights([top(x, 0) for x in range(120)], 400)
    body = Body(terrain)
    body.place(60, 0)
    for tick in range(1, 21):
        for x in range(120):
            terrain.set_top(x, top(x, tick))
        assert body.step(buttons) == 0
        assert body.state != AIR
        height = top(body.x / 256, tick) - body.y / 256
        assert height == pytest.approx(RADIUS * math.hypot(1, rise), abs=1.5)


def test_ground_that_drops_away_leaves_the_body_to_fall():
    terrain = Heights([50] * 100, 100)
    body = Body(terrain)
    body.place(50, 0)
    for x in range(100):
        terrain.set_top(x, 58)
    body.step(0)
    assert (body.y, body.state) == ((50 - RADIUS) * 256 + body.tuning.gravity // 2, AIR)


def test_heights_refuse_what_is_off_the_map():
    terrain = Heights([5] * 10, 20)
    with pytest.raises(ValueError, match="column 10 is off the map"):
        terrain.set_top(10, 5)
    with pytest.raises(ValueError, match="from 0 to 20"):
        terrain.set_top(3, 21)


def test_bodies_on_one_terrain_are_independent():
    world = World(np.arange(123)[:, None] >= np.array(TOPS))
    plans = [((20, 0), RIGHT), ((150, 0), DOWN), ((22, 0), DOWN)]
    bodies = [Body(world.terrain) for _ in plans]
    for body, (start, _) in zip(bodies, plans, strict=True):
        body.place(*start)
    for _ in range(150):
        for body, (_, buttons) in zip(bodies, plans, strict=True):
            body.step(buttons)
    for body, (start, buttons) in zip(bodies, plans, strict=True):
        alone = world.run([buttons] * 150, start)[-1]
        assert (body.x / 256, body.y / 256) == (alone.x, alone.y)


def profile(seed, length):
    hills, tops, origin = Hills(seed), [], 0
    for x in range(length):
        origin += hills.extend((x << 8) - origin)
        tops.append(hills.top(x - (origin >> 8)))
    return np.array(tops)


def test_hills_are_the_same_for_a_seed_and_differ_between_seeds():
    assert np.array_equal(profile(7, 3000), profile(7, 3000))
    assert len({profile(seed, 600).tobytes() for seed in range(40)}) == 40


def test_hills_are_smooth_walkable_and_varied_across_a_move_of_the_origin():
    tops = profile(1, 70_000)
    assert np.abs(np.diff(tops)).max() == 1
    assert np.abs(tops[16:] - tops[:-16]).max() <= 16 * math.tan(math.radians(45))
    assert np.abs(tops[12:] - 2 * tops[6:-6] + tops[:-12]).max() <= 3  # no corners
    crossings = np.flatnonzero(np.diff(tops > tops.mean()))
    assert len(set(np.diff(crossings))) > 50


def test_hills_take_constant_memory():
    hills = Hills(3)
    tracemalloc.start()
    for x in range(0, 30_000, 50):
        hills.extend(x << 8)
    grown = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert grown < 1000


def test_moving_the_origin_does_not_disturb_a_body():
    hills = Hills(5)
    hills.extend(66_200 << 8)
    body = Body(hills)
    body.place(66_200, 0)
    moves = 0
    for _ in range(400):
        x = body.x
        body.step(RIGHT)
        assert body.state != AIR
        assert 0 < body.x - x < 400
        moved = hills.extend(body.x)
        body.x -= moved
        moves += moved != 0
    assert moves == 1
    assert body.x < 2000 << 8


def test_s3_hills_stay_in_small_integers_and_come_round_to_small_x():
    """The origin's move is the only thing that depends on distance. `make soak` runs for longer."""
    engine = small_ints.load("picoslope.engine")
    hills = engine.Hills(2**20 - 1)
    body = engine.Body(hills, engine.Tuning(walk_speed=4096, walk_accel=512))
    body.place(20, 0)
    moves = 0
    for _ in range(5000 * int(os.environ.get("PICOSLOPE_SOAK", "1"))):
        body.step(RIGHT)
        moved = hills.extend(body.x)
        body.x -= moved
        moves += moved != 0
        assert body.x < 67_000 << 8
    assert moves >= 1
