"""The pointers of docs/playing.md: where a flight will end, on what, and the thorns ahead."""

import math

import pytest

from picoslope.engine import DOWN, A, Body
from picoslope.game.rules.lookout import (
    DANGER,
    FALLS_TO_THE_LEFT,
    FALLS_TO_THE_RIGHT,
    LEVEL_GROUND,
    Lookout,
)
from support.worlds import World


def flat(**masks):
    return World.under(640, 240, lambda x: 200, **masks)


def watched(world, x, y, vx, vy=0, buttons=0, ticks=12):
    """The lookout, after so many ticks' work on a body that is held still, and that body."""
    body, lookout = Body(world.terrain), Lookout(world.terrain)
    body.throw(x, y, vx, vy)
    body.step(buttons)
    for tick in range(ticks):
        lookout.update(body, tick + 1)
    return lookout, body


@pytest.mark.parametrize(("buttons", "gravity"), [(0, 32), (DOWN, 48)])
@pytest.mark.parametrize(("vx", "vy"), [(700, -600), (-900, 0), (0, 300)])
def test_a_flight_ends_where_its_parabola_brings_the_feet_to_the_ground(buttons, gravity, vx, vy):
    lookout, body = watched(flat(), 320, 40, vx, vy, buttons)
    drop = (200 - 4) * 256 - body.y
    ticks = (math.sqrt(body.vy**2 + 2 * gravity * drop) - body.vy) / gravity
    assert lookout.landing == LEVEL_GROUND
    assert lookout.x == pytest.approx(body.x + vx * ticks, abs=abs(vx))  # to within a tick
    assert 0 < 200 * 256 - lookout.y <= body.vy + gravity * ticks


@pytest.mark.parametrize(
    ("fall", "kind"), [(0.6, FALLS_TO_THE_RIGHT), (-0.6, FALLS_TO_THE_LEFT), (0.05, LEVEL_GROUND)]
)
def test_it_tells_which_way_the_ground_falls_there(fall, kind):
    world = World.under(160, 240, lambda x: 150 + (x - 80) * fall)
    assert watched(world, 80, 130, 0)[0].landing == kind


@pytest.mark.parametrize(("x", "is_near"), [(91, True), (109, True), (80, False), (120, False)])
def test_a_landing_on_or_beside_thorns_is_a_danger(x, is_near):
    world = flat(hazards=lambda x, y: (abs(x - 100) < 4) & (abs(y - 198) < 2))
    assert watched(world, x, 180, 0)[0].landing == (DANGER if is_near else LEVEL_GROUND)


def test_a_pit_is_a_danger_and_the_answer_goes_on_the_ground_and_in_a_glide():
    world = World.where(400, 240, lambda x, y: (x < 40) & (y > 200))
    lookout, body = watched(world, 100, 20, 200)
    assert lookout.landing == DANGER
    while not body.gliding:
        body.step(A)
    lookout.update(body, 1)
    assert lookout.landing == 0
    lookout, body = watched(world, 100, 20, 200)
    body.place(20, 100)
    lookout.update(body, 1)
    assert lookout.landing == 0


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("ahead", "above", "speed", "warns"),
    [
        (100, 0, 1000, True),
        (100, 30, 1000, True),
        (100, -30, 1000, True),
        (100, 60, 1000, False),  # on another storey
        (80, 0, 288, False),  # a walker has time to see it
        (30, 0, 1000, False),  # it is on the screen
        (-100, 0, 1000, False),
        (220, 0, 1000, False),
        (220, 0, 2000, True),  # the faster it goes, the further ahead it looks
    ],
)
def test_thorns_ahead_of_a_fast_body_are_warned_of(way, ahead, above, speed, warns):
    world = flat(hazards=lambda x, y: (abs(x - 320) < 4) & (abs(y - 100) < 4))
    lookout, body = watched(world, 320 - way * ahead, 100 + above, way * speed, ticks=1)
    assert lookout.warning == way * warns
    body.set_velocity(0, 0)
    lookout.update(body, 1)
    assert lookout.warning == 0
