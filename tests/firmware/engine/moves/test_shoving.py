"""Setting a body's velocity, pushing it and moving it, from outside."""

import math

import numpy as np
import pytest

from picoslope.engine import AIR, DOWN, OUT, ROLL, WALK, Body, Tuning
from support.worlds import IDEAL, RADIUS, World, overlap, slope


def placed(world, start, angles="tile", **tuning):
    body = Body(world.terrain, Tuning(**tuning), angles)
    body.place(*map(int, start))
    return body


@pytest.mark.parametrize("vx", [-300, -100, -1, 1, 100, 300])
def test_a_velocity_set_on_every_tick_keeps_the_fraction_of_a_pixel(vx):
    body = Body(slope(0)[0].terrain, Tuning(gravity=0))
    body.throw(200, 10, 0, 0)
    start = body.x
    for _ in range(60):
        body.set_velocity(vx, 0)
        body.step(0)
    assert body.x - start == 60 * vx


@pytest.mark.parametrize("degrees", [-45, -20, 0, 7, 30, 45])
@pytest.mark.parametrize("dx", [-777, -100, 3, 100, 777])
def test_a_level_move_follows_the_ground(angles, degrees, dx):
    world, start = slope(degrees, 0.3)
    body = placed(world, start, angles)
    x, y = body.x, body.y
    for _ in range(25):
        assert body.move(dx, 0)
        assert (body.state, body.speed) == (WALK, 0)
    assert body.x - x == 25 * dx
    assert y - body.y == pytest.approx(25 * dx * math.tan(math.radians(degrees)), abs=256)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("height", [0, 10])
def test_a_move_stops_at_a_thin_wall(way, height):
    world = World.where(201, 60, lambda x, y: (y > 50) | (abs(x - 100.5) == 40))
    body = placed(world, (100, 20))
    assert body.move(0, -256 * height)
    assert not body.move(way * 90 * 256, 0)
    assert way * (body.x / 256 - 100.5) == pytest.approx(39.5 - RADIUS, abs=0.15)
    assert (body.y, body.state) == ((50 - RADIUS - height) * 256, AIR if height else WALK)


@pytest.mark.parametrize("dx", [20, 256, 2000])
def test_a_move_does_not_climb_a_steep_face(angles, dx):
    world = World.under(160, 200, lambda x: np.minimum(180, 180 - (x - 60) * 2))
    body = placed(world, (52, 100), angles)
    assert sum(body.move(dx, 0) for _ in range(200)) < 200
    assert body.y / 256 == pytest.approx(180 - RADIUS, abs=1)
    assert overlap(world.solid, body.x / 256, body.y / 256) <= 0


def test_a_move_off_a_ledge_lets_go_of_the_ground():
    body = placed(World.under(200, 100, lambda x: np.where(x < 50, 40, 90)), (40, 0))
    assert body.move(30 * 256, 0)
    assert body.state == AIR


@pytest.mark.parametrize("degrees", [-40, -12, 0, 25, 45])
@pytest.mark.parametrize("speed", [-3000, -5, 40, 900])
def test_a_push_along_the_ground_becomes_speed_that_the_audit_leaves(angles, degrees, speed):
    body = placed(*slope(degrees), angles, gravity=1, **IDEAL)
    body.step(DOWN)
    turn = body.fine_angle * math.tau / 4096
    body.push(round(speed * math.cos(turn)), round(-speed * math.sin(turn)))
    for _ in range(3):
        assert body.state == ROLL
        assert body.speed == pytest.approx(speed, abs=4)
        body.step(DOWN)


def test_the_ground_takes_a_push_into_it_and_a_push_away_launches():
    body = placed(*slope(0))
    body.push(200, 900)
    assert (body.state, body.vx, body.vy) == (WALK, 200, 0)
    body.push(50, -300)
    assert (body.state, body.vx, body.vy) == (AIR, 250, -300)


@pytest.mark.parametrize("velocity", [(16384, 0), (-16384, -16384), (9000, 16384)])
def test_pushes_stay_within_max_speed(velocity):
    body = placed(*slope(0), max_speed=1000)
    for _ in range(3):
        body.push(*velocity)
        assert 995 < math.hypot(body.vx, body.vy) <= 1000
    with pytest.raises(ValueError, match="within ±16384"):
        body.set_velocity(16385, 0)


def test_a_body_that_is_not_on_the_map_stays_off_it():
    body = Body(slope(0)[0].terrain)
    body.push(0, -500)
    assert not body.move(256, 0)
    assert body.state == OUT


@pytest.mark.parametrize("radius", [1, 9, 4.0, "4"])
def test_a_radius_out_of_range_is_refused(radius):
    with pytest.raises(ValueError, match="from 2 to 8"):
        Body(slope(0)[0].terrain, radius=radius)


@pytest.mark.parametrize("degrees", [-40, -17, 17, 40])
@pytest.mark.parametrize("way", [1, -1])
def test_a_move_along_a_slope_follows_it(angles, degrees, way):
    world, start = slope(degrees)
    body = placed(world, start, angles)
    x, turn = body.x, math.radians(degrees)
    for _ in range(20):
        along = body.fine_angle * math.tau / 4096
        assert body.move(round(way * 256 * math.cos(along)), round(-way * 256 * math.sin(along)))
        assert body.state == WALK
    assert (body.x - x) / 256 == pytest.approx(way * 20 * math.cos(turn), abs=0.5)
