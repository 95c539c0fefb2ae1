"""Each value does what its row in docs/physics.md says, to the unit. Speeds are in 1/256 px."""

import math

import pytest

from picoslope.engine import DOWN, LEFT, RIGHT, A, Body, Tuning
from support.worlds import World

pytestmark = pytest.mark.parametrize("way", [1, -1])


def floor(x, y):
    return y > 200


def on_floor(speed, material=None, **tuning):
    world = World.where(800, 208, floor, **{material: floor} if material else {})
    body = Body(world.terrain, Tuning(**tuning))
    body.place(400, 190, speed)
    return body


def in_air(vx, vy, **tuning):
    body = on_floor(0, **tuning)
    body.throw(400, -2000, vx, vy)
    return body


def ahead(way):
    return RIGHT if way > 0 else LEFT


def each_tick(body, name, presses):
    return [(body.step(buttons), getattr(body, name))[1] for buttons in presses]


@pytest.mark.parametrize(
    ("speed", "steer", "material", "speeds"),
    [
        (0, 1, None, [100, 200, 250, 250]),
        (250, 0, None, [150, 50, 0, 0]),
        (250, -1, None, [150, 50, -50, -150]),
        (270, 1, None, [263, 256, 250, 250]),
        (0, 1, "ice", [25, 50, 75, 100]),
        (250, 1, "boosts", [550, 700, 700, 700]),
        (900, 1, "boosts", [893, 886, 879, 872]),
        (0, 0, "boosts", [0, 0, 0, 0]),
    ],
)
def test_legs_drag_ice_and_boosts_change_the_speed_by_their_values(
    way, speed, steer, material, speeds
):
    legs = {"walk_speed": 250, "walk_accel": 100, "run_drag": 7, "ice_traction": 64}
    body = on_floor(way * speed, material, boost_accel=300, boost_speed=700, **legs)
    presses = [ahead(way * steer) if steer else 0] * 4
    assert each_tick(body, "speed", presses) == [way * it for it in speeds]


@pytest.mark.parametrize(("material", "loss"), [(None, 32), ("ice", 6)])
def test_a_ball_loses_its_friction_on_each_tick(way, material, loss):
    body = on_floor(way * 900, material, roll_friction=32)
    assert each_tick(body, "speed", [DOWN] * 3) == [way * (900 - loss * it) for it in (1, 2, 3)]


@pytest.mark.parametrize(("vx", "speeds"), [(260, [274, 288, 288]), (-400, [-386, -372, -358])])
def test_steering_in_the_air_adds_air_accel_up_to_walking_pace(way, vx, speeds):
    assert each_tick(in_air(way * vx, 0), "vx", [ahead(way)] * 3) == [way * it for it in speeds]


@pytest.mark.parametrize("held", [1, 4, 19, 25])
def test_letting_go_takes_the_share_jump_cut_of_what_is_left_of_a_jump(way, held):
    speeds = each_tick(on_floor(way * 200, glide_lift=0), "vy", [A] * held + [0, 0])
    left = max(620 - 32 * held, 0)
    assert speeds[:held] == [32 * tick - 620 for tick in range(1, held + 1)]
    assert speeds[held:] == [32 * (held + it) - 620 + left * 112 // 256 for it in (1, 2)]


def test_a_glide_begins_once_the_press_is_too_old_to_be_a_jump_and_ends_with_it(way):
    gliding = each_tick(in_air(way * 300, 300), "gliding", [A] * 9 + [A | DOWN, A, 0])
    assert gliding == [False] * 6 + [True] * 3 + [False, True, False]


@pytest.mark.parametrize(("vx", "vy", "lift"), [(0, 300, 56), (300, -900, 56), (300, 300, 0)])
def test_there_is_no_glide_straight_down_or_on_the_way_up_or_without_lift(way, vx, vy, lift):
    assert not any(each_tick(in_air(way * vx, vy, glide_lift=lift), "gliding", [A] * 20))


@pytest.mark.parametrize("steer", [1, 0, -1])
def test_a_glide_turns_what_it_takes_from_the_fall_into_forward_speed_less_drag(way, steer):
    body = in_air(way * 1000, 200)
    each_tick(body, "vy", [A] * 6)
    for _ in range(20):
        forward, fall = way * body.vx, body.vy
        body.step(A | (ahead(way * steer) if steer else 0))
        slowed = max(fall - 56, 128)
        assert body.vy == slowed + 32
        gained = math.isqrt((forward - forward * 3 // 256) ** 2 + fall**2 - slowed**2)
        assert way * body.vx == (forward - 14 if steer < 0 else gained)


@pytest.mark.parametrize(("fall", "rebound"), [(800, 400), (200, 100), (198, 0)])
def test_a_ball_gets_back_the_share_bounce_unless_that_is_less_than_min_bounce(way, fall, rebound):
    body = on_floor(0, gravity=0, dive=0, roll_friction=0, bounce=128, min_bounce=100)
    body.throw(400, 194, way * 300, fall)
    each_tick(body, "vy", [DOWN] * 4)
    assert (body.vx, body.vy) == (way * 300, -rebound)


@pytest.mark.parametrize(("fall", "throw"), [(300, 700), (2000, 1000)])
def test_a_spring_throws_at_spring_speed_unless_a_bounce_is_faster(way, fall, throw):
    body = on_floor(0, "springs", gravity=0, dive=0, bounce=128, spring_speed=700)
    body.throw(400, 194, way * 300, fall)
    each_tick(body, "vy", [DOWN] * 4)
    assert (body.vx, body.vy) == (way * 300, -throw)
