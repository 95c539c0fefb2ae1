"""A body that is put somewhere is as good as new, and feels the ground as it is now."""

import pytest

from picoslope.engine import AIR, DOWN, LEFT, OUT, RIGHT, WALK, A, Body, Heights, Tuning
from picoslope_tools.script import parse_script
from support.worlds import World

PUBLIC = ("x", "y", "vx", "vy", "speed", "angle", "state", "facing", "tucked", "gliding", "layer")


def seen(body):
    return [getattr(body, name) for name in (*PUBLIC, "impact")]


def flat():
    return Heights([60] * 200, 100)


def test_a_new_body_is_out_and_faces_right():
    body = Body(flat())
    assert body.step(LEFT) == 0
    assert seen(body) == [0, 0, 0, 0, 0, 0, OUT, 1, False, False, 0, 0]


@pytest.mark.parametrize("past", ["L*9", "LD*31", "L*5 LA*3", "LA*30", "LA*70", "A*36 . A", "D"])
@pytest.mark.parametrize("future", [".*9 R*9", "RA*45", "D*25"])
@pytest.mark.parametrize("put", [("place", 60, 0, 400), ("throw", 60, 60, 500, 0)])
def test_nothing_of_a_bodys_past_outlasts_being_placed_or_thrown(past, future, put):
    hill = Heights([60 + x // 3 for x in range(300)], 200)
    used, new = (Body(hill, Tuning(gravity=33)) for _ in range(2))
    used.place(150, 0, -900)
    for buttons in parse_script(past):
        used.step(buttons)
    for body in (used, new):
        getattr(body, put[0])(*put[1:])
    for buttons in parse_script(future):
        assert seen(used) == seen(new)
        assert used.step(buttons) == new.step(buttons)


def test_a_body_faces_the_way_that_was_last_held():
    body = Body(flat())
    body.place(100, 0)
    presses = (LEFT, 0, LEFT | RIGHT, RIGHT | DOWN, A, LEFT)
    assert [(body.step(it), body.facing)[1] for it in presses] == [-1, -1, -1, 1, 1, -1]


@pytest.mark.parametrize(("x", "y"), [(0, 0), (199, 0), (100, 59), (100, -65536)])
def test_a_body_can_be_thrown_from_any_air_in_or_above_the_map(x, y):
    body = Body(flat())
    body.throw(x, y, 16384, -16384)
    assert (body.x / 256, body.y / 256) == pytest.approx((x + 0.5, y + 0.5), abs=4)
    assert body.vx == -body.vy == int(4096 / 2**0.5)


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ((-1, 0, 0, 0), "outside the map"),
        ((200, 0, 0, 0), "outside the map"),
        ((9, 100, 0, 0), "outside the map"),
        ((9, -65537, 0, 0), "outside the map"),
        ((9, 60, 0, 0), "inside the ground"),
        ((9, 0, 16385, 0), "velocity"),
        ((9, 0, 0, -16385), "velocity"),
    ],
)
def test_a_throw_that_cannot_be_is_refused_with_the_reason(numbers, words):
    with pytest.raises(ValueError, match=words):
        Body(flat()).throw(*numbers)


@pytest.mark.parametrize("way", [1, -1])
def test_a_placed_body_is_no_faster_than_the_cap(way):
    body = Body(flat(), Tuning(max_speed=500))
    body.place(100, 0, way * 900)
    assert (body.speed, body.vx, body.state) == (way * 500, way * 500, WALK)


def test_a_move_meets_a_wall_that_has_risen_since_the_last_step():
    body = Body(flat())
    body.place(100, 0)
    body.terrain.set_top(108, 20)
    assert not body.move(10 * 256, 0)
    assert body.x / 256 == pytest.approx(104, abs=0.2)


def test_a_move_comes_down_on_a_ledge_that_it_went_up_through():
    world = World.under(100, 100, lambda x: 90, one_way=lambda x, y: abs(y - 61) < 1)
    body = Body(world.terrain)
    body.throw(50, 66, 0, 0)
    assert body.move(0, -12 * 256)
    assert not body.move(0, 12 * 256)
    assert (body.y / 256, body.state) == (pytest.approx(56, abs=0.2), AIR)
