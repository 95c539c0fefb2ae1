"""What `step` reports."""

import math

import numpy as np
import pytest

from picoslope import engine
from picoslope.engine import AIR, Body, Tuning
from picoslope_tools.script import parse_script
from support.worlds import World

NAMES = ("JUMPED", "LEFT_GROUND", "LANDED", "BOUNCED", "HIT_WALL", "BOOSTED", "SPRANG")


def flat(**kinds):
    return World.under(200, 120, lambda x: 100, **kinds)


def patch(x, y):
    return (abs(x - 100) < 10) & (y > 100)


def play(world, keys, start, velocity=None, **tuning):
    """The body, and the names of the events of each tick that had any."""
    body = Body(world.terrain, Tuning(**tuning))
    body.throw(*start, *velocity) if velocity is not None else body.place(*start)
    ticks = [body.step(buttons) for buttons in parse_script(keys)]
    named = [" ".join(name for name in NAMES if bits & getattr(engine, name)) for bits in ticks]
    return body, [names for names in named if names]


def test_walking_and_rolling_over_hills_report_nothing():
    world = World.under(400, 120, lambda x: 60 + 8 * np.sin(x / 30))
    assert play(world, "R*100 D*30 L*50", (20, 0))[1] == []


def test_a_jump_leaves_the_ground_and_lands():
    assert play(flat(), "A*9 .*60", (20, 0))[1] == ["JUMPED LEFT_GROUND", "LANDED"]


def test_a_jump_against_a_wall_is_still_a_jump():
    assert play(flat(), "L*30 LA", (20, 0))[1][-1] == "JUMPED LEFT_GROUND HIT_WALL"


def test_a_late_jump_is_reported_after_the_ground_is_left():
    world = World.under(200, 200, lambda x: np.where(x < 60, 60, 190))
    body, _ = play(world, ".", (50, 0))
    while not (events := body.step(engine.RIGHT)):
        pass
    assert events == engine.LEFT_GROUND
    assert body.step(engine.A) == engine.JUMPED


@pytest.mark.parametrize("drop", [10, 40, 90])
def test_the_impact_of_a_landing_is_the_speed_of_the_fall(drop):
    body, events = play(flat(), ".*60", (50, 96 - drop), (0, 0))
    gravity = body.tuning.gravity
    assert events == ["LANDED"]
    assert body.impact == pytest.approx(math.sqrt(2 * gravity * (drop - 0.5) * 256), abs=gravity)


@pytest.mark.parametrize("start", [((180, 96), (900, 0)), ((185, 20), (900, 0))])
def test_a_wall_is_reported_on_the_ground_and_in_the_air(start):
    assert play(flat(), "D*12", *start)[1].count("HIT_WALL") == 1


def test_a_ball_that_bounces_has_not_landed_yet():
    events = play(flat(), "D*200", (50, 50), (0, 0), bounce=128)[1]
    assert events == ["BOUNCED"] * (len(events) - 1) + ["LANDED"]
    assert len(events) > 3


def test_a_spring_is_reported_once_from_the_ground_and_once_from_the_air():
    world = flat(springs=patch)
    assert play(world, "R*30", (70, 0))[1] == ["LEFT_GROUND SPRANG"]
    assert play(world, ".*30", (100, 80), (0, 0))[1] == ["SPRANG"]


def test_clipping_the_corner_of_a_spring_touches_it_and_does_not_throw():
    def block(x, y):
        return (x > 100) & (y > 60)

    body = Body(World.where(200, 120, block, springs=block).terrain)
    body.throw(95, 57, 288, 0)
    events = [body.step(engine.RIGHT) for _ in range(2)]
    assert events[0] | events[1] == engine.TOUCHED_SPRING
    assert body.state == AIR


def test_a_boost_is_reported_on_the_way_in():
    assert play(flat(boosts=patch), "R*36", (70, 0))[1] == ["BOOSTED"]


@pytest.mark.parametrize("degrees", [15, 22, 30])
def test_a_ball_that_creeps_into_a_crease_stops_there_and_reports_nothing(angles, degrees):
    rise = math.tan(math.radians(degrees))
    world = World.under(200, 140, lambda x: 120 - abs(x - 100.3) * rise)
    for start in (95, 98, 103):
        body = Body(world.terrain, angles=angles)
        body.place(start, 0)
        for _ in range(2500):
            was = body.x, body.y, body.state
            events = body.step(engine.DOWN)
            assert not events & ~(engine.LEFT_GROUND | engine.LANDED | engine.HIT_WALL)
            if (body.x, body.y, body.state) == was and abs(body.x / 256 - 100.3) < 2:
                break
        assert abs(body.speed) <= 48  # a tick's gravity
