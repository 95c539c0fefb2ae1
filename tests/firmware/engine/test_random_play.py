"""Rows C1, S1 and S3, and energy, over random terrain and random buttons.

Each test is seeded. `make soak` runs them for over a million ticks.
"""

import math

import numpy as np
import pytest

from picoslope.engine import AIR, DOWN, JUMPED, LEFT, RIGHT, A, Body, Tuning
from picoslope.engine.tuning_table import TABLE
from support import small_ints
from support.random_cases import (
    WIDTH,
    XS,
    YS,
    Case,
    mirrored,
    passes_through,
    random_cases,
    thin_walls,
)
from support.worlds import IDEAL, World, distance, overlap


@random_cases(12)
def test_c1_body_never_enters_passes_through_or_is_ejected(kind, number):
    case = Case(kind, number, 400)
    world = World(case.solid)
    path = world.run(case.keys, case.start, radius=case.radius, **case.options)
    tuning = Tuning()
    pull = (case.options["gravity"] + tuning.dive) / 256
    nudge = tuning.nudge * case.radius / 4
    for tick, (keys, a, b) in enumerate(zip(case.keys, path, path[1:], strict=False)):
        assert world.overlap(b, radius=case.radius) <= 0
        assert not passes_through(case.solid, a, b)
        # What legs and gravity can add in a tick, and the 2 px of height that energy is allowed.
        may_jump = any(key & A for key in case.keys[max(tick - 7, 0) : tick + 1])
        legs = (tuning.walk_accel + may_jump * tuning.jump_speed) / 256
        fastest = min(math.sqrt((a.pace + pull + legs) ** 2 + 2 * pull * 2), 16.01)
        assert b.pace <= fastest
        assert distance(a, b) <= 1.5 * fastest + 1.25 + (0 if keys & DOWN else nudge)


@random_cases(5)
def test_s1_mirrored_map_and_buttons_give_the_mirrored_path(kind, number):
    case = Case(kind, number, 1200)
    solid = np.pad(
        case.solid, ((0, 0), (0, number % 8)), mode="edge"
    )  # any width, not only whole tiles
    width = solid.shape[1]
    options = case.options | {"radius": case.radius}
    path = World(solid).run(case.keys, case.start, **options)
    vx, vy = options["velocity"]
    start = width - 1 - case.start[0], case.start[1]
    mirror = World(solid[:, ::-1]).run(
        mirrored(case.keys), start, **options | {"velocity": (-vx, vy)}
    )
    assert [(width - p.x, p.y, -p.vx, p.vy, p.state) for p in mirror] == [
        (p.x, p.y, p.vx, p.vy, p.state) for p in path
    ]


@random_cases(8)
def test_s3_every_value_is_a_small_integer_whatever_the_tuning(kind, number):
    engine = small_ints.load("picoslope.engine")
    case = Case(kind, number, 200)
    random = case.random

    def patch(solid):
        return solid & (np.hypot(XS - random.uniform(0, WIDTH), YS - 110) < 40)

    world = World(
        case.solid,
        ice=patch(case.solid),
        springs=patch(case.solid),
        boosts=patch(case.solid),
        one_way=patch(thin_walls(random)),
        layer_1=patch(thin_walls(random)),
        gates=patch(XS % 40 < 1),
    )
    values = {
        name: int(random.choice([usual, usual, low, high]))
        for name, (usual, low, high) in TABLE.items()
    }
    body = engine.Body(
        engine.Level(world.data).terrain,
        engine.Tuning(**values),
        case.options["angles"],
        case.radius,
    )
    body.throw(*case.start, *(int(1024 * part) for part in case.options["velocity"]))
    for buttons in case.keys:
        body.step(buttons)
        assert {type(value) for value in (body.x, body.y, body.vx, body.vy, body.speed)} == {int}
        assert overlap(case.solid, body.x / 256, body.y / 256, radius=case.radius) <= 0


@random_cases(12)
def test_tucked_body_never_gains_energy(kind, number):
    case = Case(kind, number, 500, allowed=LEFT | RIGHT)
    path = World(case.solid).run(
        [key | DOWN for key in case.keys], case.start, radius=case.radius, **case.options, **IDEAL
    )
    heads = np.array([p.pace**2 / (2 * case.options["gravity"] / 256) - p.y for p in path])
    assert (heads - np.minimum.accumulate(heads)).max() <= 2


@random_cases(8)
def test_c7_body_left_alone_comes_to_rest_where_it_can_jump(kind, number):
    case = Case(kind, number, 100)
    body = Body(World(case.solid).terrain, Tuning(), case.options["angles"], case.radius)
    body.throw(*case.start, *(int(128 * part) for part in case.options["velocity"]))
    for buttons in case.keys:
        body.step(buttons)
    held, longest = (DOWN, 6000) if number % 2 else (0, 500)  # only friction stops a ball
    still = 0
    for _ in range(longest):
        place = body.x, body.y
        body.step(held)
        still = still + 1 if place == (body.x, body.y) else 0
        if still == 30:
            break
    assert still == 30
    assert body.state != AIR
    assert (body.vx, body.vy) == (0, 0)
    assert body.step(held | A) & JUMPED


def test_s3_checker_notices_a_large_value_in_passing():
    with pytest.raises(AssertionError, match="not a small integer"):
        small_ints.load("picoslope.engine").velocity_x(2**16, 2**14)
