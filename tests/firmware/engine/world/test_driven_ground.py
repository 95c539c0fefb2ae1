"""Ground that a game's code makes, moves, turns and switches, and what a game can ask of it."""

import math

import pytest

from picoslope.engine import CRUSHED, LEFT_GROUND, Body, Heights, Scout, World
from support.stage import FLOOR, Stage, point_of
from support.tiled_maps import shape
from support.worlds import IDEAL, G, states

BOX = [(0, 0), (40, 0), (40, 4), (0, 4)]


@pytest.fixture(params=["drawn", "made"])
def with_box(request, tmp_path):
    """Gives a stage, and a box of ground in it that is a mover of the level or the game's own."""

    def make(left, top, width, height, *others, **options):
        if request.param == "drawn":
            box = shape("mover", (left, top, width, height), attributes='name="door"')
            stage = Stage(tmp_path, FLOOR, box, *others, **options)
            return stage, stage.world.ground_named("door")
        stage = Stage(tmp_path, FLOOR, *others, **options)
        corners = [(0, 0), (width, 0), (width, height), (0, height)]
        return stage, stage.world.add_ground(corners, left, top)

    return make


@pytest.mark.parametrize("way", [(40, 0), (0, 40), (0, -40), (-28, 28)])
def test_it_carries_a_rider_to_and_fro_as_a_mover_does(with_box, way):
    stage, box = with_box(140, 80, 40, 4)
    stage.body.place(160, 60)
    for trip in range(6):
        box.move_to(140 + way[0] * (trip % 2 == 0), 80 + way[1] * (trip % 2 == 0), 512)
        for point in stage.ticks(".*20"):
            assert (point.x - box.x, point.y - box.y, point.state) == (20.5, -4, "walk")
        assert (box.x, box.y) == ((140 + way[0], 80 + way[1]) if trip % 2 == 0 else (140, 80))


def test_it_keeps_to_its_speed_however_often_it_is_told(with_box):
    stage, box = with_box(100, 80, 40, 4)
    stage.body.place(110, 60)
    for tick in range(1, 161):
        box.move_to(140, 60, 64)
        stage.play(".")
        assert abs(box.x - 100 - tick / 4) <= 0.5
        assert (stage.player.carried_x(), stage.player.carried_y()) == (64, -32)


@pytest.mark.parametrize("speed", [256, 4096])
def test_it_pushes_a_body_and_crushes_it_against_a_wall(with_box, speed):
    stage, box = with_box(120, 120, 1, 30, shape("", (200, 100, 10, 50)))
    stage.body.place(160, 140)
    box.move_to(200, 120, speed)
    for point in stage.ticks(".*80"):
        assert point.x >= box.x + 5 or point.state == "out"
    assert stage.when(CRUSHED) == [(200 - 121 - 8) * 256 // speed + 1]


def test_a_bat_sends_a_ball_off_at_its_own_speed_and_the_rebound(with_box):
    stage, bat = with_box(100, 40, 4, 60, gravity=0, bounce=128, **IDEAL)
    stage.body.throw(140, 70, -512, 0)
    bat.move_to(180, 40, 1024)
    assert stage.play("D*12")[-1].vx == pytest.approx(4 + (4 + 2) / 2, rel=0.02)


def test_it_is_switched_off_at_once_and_on_when_it_has_room(with_box):
    stage, door = with_box(150, 140, 20, 10)
    stage.body.place(160, 100)
    door.switch(False)
    assert stage.play(".*30")[-1].y == 146
    assert (stage.when(LEFT_GROUND), door.on) == ([1], False)
    door.switch(True)
    stage.play(".*10")
    assert not door.on
    assert stage.play("R*30 L*40")[-1].x == pytest.approx(174, abs=0.25)
    assert door.on


def test_a_reset_puts_it_back_and_stops_it(with_box):
    stage, box = with_box(100, 80, 40, 4)
    stage.body.place(20, 140)
    box.move_to(200, 20, 256)
    box.switch(False)
    stage.play(".*10")
    stage.world.reset()
    stage.body.place(110, 60)
    assert stage.play(".*10")[-1].y == 76
    assert (box.x, box.y, box.on) == (100, 80, True)


def test_it_goes_on_far_from_every_body():
    world = World(Heights([300] * 2000, 310))
    world.add(Body(world.terrain)).body.place(20, 200)
    box = world.add_ground(BOX, 1500, 100)
    box.move_to(30, 100)
    for _ in range(92):
        world.step(0)
    assert Scout(world).is_solid(30, 100)


def test_a_mover_that_is_only_switched_keeps_to_its_path(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("mover", (100, 80, 9, 4), attributes='name="a"', dx=50))
    stage.body.place(20, 140)
    mover = stage.world.ground_named("a")
    mover.switch(False)
    stage.play(".*20")
    assert (mover.x, mover.on, mover.kind) == (110, False, "mover")


@pytest.mark.parametrize(("angle", "way"), [(20, 1), (-20, -1), (236, -1), (276, 1)])
def test_it_turns_the_short_way_at_its_speed_and_stops(tmp_path, angle, way):
    stage = Stage(tmp_path, FLOOR)
    stage.body.place(20, 140)
    flipper = stage.world.add_ground(BOX, 160, 80)
    flipper.turn_to(angle, 4 * 256)
    assert [flipper.angle for _ in stage.ticks(".*7")] == [
        way * it & 255 for it in (4, 8, 12, 16, 20, 20, 20)
    ]


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("out", [12, 20, 28])
def test_a_flipper_throws_the_ball_that_rests_on_it_at_the_speed_of_that_point(
    tmp_path, angles, way, out
):
    stage = Stage(tmp_path, FLOOR, angles=angles, **IDEAL)
    flipper = stage.world.add_ground([(way * x, y) for x, y in BOX], 160, 120)
    stage.body.place(160 + way * out, 100)
    stage.play("D")
    flipper.turn_to(way * 24, 8 * 256)
    path = stage.play("D*4")
    assert states(path) == ["roll", "air"]
    # With no friction, a bead on a turning rod goes out as cosh, and so is as fast as this.
    spin, turn = 8 * math.tau / 256, 24 * math.tau / 256
    expected = spin * math.hypot(
        (out + way / 2) * math.cosh(turn), (out + way / 2) * math.sinh(turn)
    )
    assert path[-1].pace == pytest.approx(expected, rel=0.12)
    assert path[-1].vy < -0.8 * path[-1].pace


def test_a_body_says_what_it_stands_on(tmp_path):
    things = (
        shape("mover", (100, 100, 20, 4), attributes='name="lift"'),
        shape("seesaw", (200, 100, 40, 3)),
    )
    stage = Stage(tmp_path, FLOOR, *things, shape("boulder", (60, 144), "<point/>"))
    own = stage.world.add_ground(BOX, 140, 100)

    def ground_at(x):
        stage.body.throw(x, 80, 0, 0)
        stage.play(".")
        assert stage.player.ground() is None
        stage.play(".*40")
        return stage.player.ground()

    assert ground_at(20) is stage.world.terrain
    assert ground_at(60) is stage.world.boulders[0]
    assert ground_at(110) is stage.world.ground_named("lift")
    assert ground_at(160) is own
    assert ground_at(220).kind == "seesaw"


def test_a_body_says_what_it_stands_on_as_soon_as_it_is_placed(with_box):
    stage, box = with_box(100, 80, 40, 4)
    stage.body.place(110, 60)
    assert stage.player.ground() is box


def test_a_body_says_what_it_hit_and_where_and_how_hard(with_box):
    stage, bat = with_box(200, 40, 4, 60, **IDEAL)
    player = stage.player

    def first_hit(keys):
        return next(player.hit() for _ in stage.ticks(keys) if player.hit_speed)

    stage.body.throw(50, 100, 0, 0)
    assert first_hit("D*60") is stage.world.terrain
    assert (player.hit_x / 256, player.hit_y / 256) == pytest.approx((50.5, 150), abs=0.2)
    assert player.hit_speed / 256 == pytest.approx(math.sqrt(2 * G * 45.5), rel=0.01)
    stage.play("D")
    assert (player.hit(), player.hit_speed) == (None, 0)

    stage.tuning.set("gravity", 0)
    stage.body.throw(180, 70, 512, 0)
    bat.move_to(100, 40, 256)
    assert first_hit("D*20") is bat
    assert (player.hit_x / 256, player.hit_y / 256) == pytest.approx((bat.x, 70.5), abs=0.2)
    assert player.hit_speed == 512 + 256

    other = stage.add(6)
    other.body.throw(40, 20, 0, 0)
    stage.body.throw(20, 20, 700, 0)
    assert first_hit("D*20") is other
    assert (other.hit(), player.hit_speed, other.hit_speed) == (player, 700, 700)
    assert point_of(player).x < player.hit_x / 256 < point_of(other).x + 3


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda world: world.add_ground(BOX[:2], 9, 9), "number of corners"),
        (lambda world: world.add_ground([(0, 0), (150, 150), (0, 9)], 9, 9), "from the pivot"),
        (lambda world: world.add_ground([(0, 0), (1.5, 1), (0, 9)], 9, 9), "whole number"),
        (lambda world: world.add_ground([(1, 1), (3, 2), (9, 5)], 9, 9), "on one line"),
        (lambda world: world.remove(world.add_ground(BOX, 9, 9)), "switch it off"),
        (lambda world: world.add_ground(BOX, -1, 9), "x must"),
        (lambda world: world.ground_named("dor"), "0 pieces of moving ground named dor"),
        (lambda world: world.ground_named("twin"), "2 pieces"),
        (lambda world: world.ground_named("door").turn_to(9), "class turning"),
        (lambda world: world.ground_named("plank").switch(False), "class seesaw"),
        (lambda world: world.ground_named("door").move_to(9, 9, 0), "speed"),
        (lambda world: world.ground_named("door").move_to(9, 161), "y must"),
        (lambda world: world.add_ground(BOX, 9, 9).spin(0.5), "speed"),
    ],
)
def test_a_mistake_gets_a_clear_error(tmp_path, mistake, words):
    named = [("mover", "door"), ("mover", "twin"), ("mover", "twin"), ("seesaw", "plank")]
    things = [shape(class_, (40, 80, 20, 4), attributes=f'name="{name}"') for class_, name in named]
    with pytest.raises(ValueError, match=words):
        mistake(Stage(tmp_path, FLOOR, *things).world)
