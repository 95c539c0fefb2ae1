"""A Scout's answers, against the pixels that the level was drawn with."""

import math

import numpy as np
import pytest

from picoslope.engine import Heights, Scout
from support.random_cases import HEIGHT, KINDS, WIDTH
from support.runtimes import run_micropython
from support.stage import FLOOR, Stage
from support.tiled_maps import shape
from support.worlds import World, slope


@KINDS
def test_solid_pixels_and_the_ground_below_are_the_drawings(kind):
    random = np.random.default_rng(5)
    solid = kind(random)
    scout = Scout(World(solid).terrain)
    for x, y, reach in random.integers(0, (WIDTH, HEIGHT, 200), (300, 3)).tolist():
        assert scout.is_solid(x, y) == solid[y, x]
        rows = np.flatnonzero(solid[y : y + reach + 1, x])
        assert scout.ground_below(x, y, reach) == (y + rows[0] if len(rows) else None)


@KINDS
def test_a_ray_stops_at_the_first_solid_pixel_on_its_line(kind):
    random = np.random.default_rng(6)
    solid = kind(random)
    scout = Scout(World(solid).terrain)
    for x0, y0, x1, y1 in random.integers(0, (WIDTH, HEIGHT) * 2, (200, 4)).tolist():
        hit = scout.ray(x0, y0, x1, y1)
        end = complex(scout.hit_x, scout.hit_y) if hit else complex(x1, y1)
        start, way = complex(x0, y0), complex(x1 - x0, y1 - y0)
        if hit:
            assert solid[scout.hit_y, scout.hit_x]
            assert abs(((end - start) * way.conjugate()).imag) <= abs(
                way
            )  # within 1 px of the line
        steps = np.arange(0.013, abs(end - start) - 2, 0.25)
        points = start + 0.5 + 0.5j + steps * way / (abs(way) or 1)
        inner = (abs(points.real % 1 - 0.5) < 0.3) & (abs(points.imag % 1 - 0.5) < 0.3)
        assert not solid[points.imag.astype(int), points.real.astype(int)][inner].any()


def test_a_ray_cannot_slip_through_a_thin_diagonal():
    scout = Scout(World(np.eye(64, dtype=bool)).terrain)
    assert all(scout.ray(10 + shift, 40, 40 + shift, 10) for shift in range(4))


@pytest.mark.parametrize("degrees", [0, 10, 26.57, -37, 45])
def test_the_angle_is_the_slopes(degrees):
    world, (x, _) = slope(degrees, 0.3)
    scout = Scout(world.terrain)
    for column in range(int(x), int(x) + 20):
        angle = scout.angle_at(column, scout.ground_below(column, 0, 999))
        assert math.remainder(angle - degrees * 256 / 360, 256) == pytest.approx(0, abs=2)


def test_the_sides_of_the_map_are_walls_and_the_rest_is_air():
    scout = Scout(Heights([40] * 100, 64))
    assert [scout.is_solid(x, y) for x, y in ((-1, 0), (100, 0), (5, -900))] == [True, True, False]
    assert scout.ray(50, 10, 500, 10)
    assert scout.hit_x == 100
    assert scout.ground_below(-1, 0) is None


def test_one_way_and_moving_ground_are_seen_where_they_are_now(tmp_path):
    stage = Stage(
        tmp_path,
        FLOOR,
        shape("one-way", (20, 100, 30, 2)),
        shape("mover", (100, 100, 20, 4), dx=60, period=120),
    )
    stage.body.place(80, 140)
    stage.play(".*60")
    scout = Scout(stage.world)
    assert [scout.ground_below(x, 90) for x in (30, 110, 170)] == [100, 150, 100]
    assert [scout.is_solid(x, 100) for x in (30, 110, 170)] == [False, False, True]
    assert scout.ray(0, 101, 300, 101)
    assert scout.hit_x == 160
    assert Scout(stage.level.terrain).ground_below(170, 90) == 150


@pytest.mark.micropython
def test_no_question_allocates(tmp_path):
    stage = Stage(
        tmp_path, FLOOR, shape("seesaw", (100, 140, 60, 3)), shape("one-way", (9, 99, 9, 2))
    )
    code = """
import micropython
from picoslope.engine import Body, Level, Scout, World
world = World(Level(open("level", "rb").read()))
world.add(Body(world.terrain)).body.place(110, 100)
def ask(scout):
    hits = 0
    micropython.heap_lock()
    for x in range(320):
        world.step(0)
        row = scout.ground_below(x, 0, 200)
        hits += scout.is_solid(x, row) + scout.ray(x, 0, 319 - x, 159)
        hits += scout.angle_at(x, row) < 256
    micropython.heap_unlock()
    return hits
print(ask(Scout(world)))
"""
    assert int(run_micropython(tmp_path, code, {"level": stage.data})) == 3 * 320 - 9
