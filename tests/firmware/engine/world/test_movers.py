"""Rows M1 to M3: riding a mover, leaving one, and being in the way of one."""

import itertools
import math

import pytest

from picoslope.engine import CRUSHED, LEFT_GROUND, OUT
from support.stage import FLOOR, Stage
from support.tiled_maps import line, shape
from support.worlds import IDEAL, G, distance, states

PERIOD = 40
WAYS = [(40, 0), (-40, 0), (0, 40), (0, -40), (28, 28), (-28, -28), (13, -7), (-3, 37)]
RISES = [0, 21, -60, 120]  # over 120 px


def platform(class_, rise, **properties):
    """Its top passes through (160, 80)."""
    corners = [(0, rise / 2), (120, -rise / 2), (120, 6 - rise / 2), (0, 6 + rise / 2)]
    return shape(class_, (100, 80), line(corners, "polygon"), **properties)


def riding(folder, way, rise, one_way=False, **options):
    mover = platform("mover", rise, dx=way[0], dy=way[1], period=PERIOD, one_way=one_way)
    stage = Stage(folder, mover, shape("", (0, 158, 2, 2)), **options)
    stage.body.place(160, 60)
    return stage


def against_the_mover(way, path):
    """The path, less the mover's own: to and fro at an even speed."""
    for tick, point in enumerate(path, 1):
        share = 1 - abs(1 - 2 * (tick % PERIOD) / PERIOD)
        yield point._replace(x=point.x - share * way[0], y=point.y - share * way[1])


@pytest.mark.parametrize("one_way", [False, True])
def test_m1_standing_on_a_mover_for_ten_trips(tmp_path, angles, within, one_way):
    drifts, flights = [], []
    for way, rise in itertools.product(WAYS, RISES):
        stage = riding(tmp_path, way, rise, one_way, angles=angles)
        start = stage.body.x / 256, stage.body.y / 256
        path = stage.play(f".*{10 * PERIOD}")
        drifts.append((math.dist(start, path[-1][:2]), (way, rise)))
        flights.append((sum(point.state != "walk" for point in path), (way, rise)))
        assert max(math.dist(start, p[:2]) for p in against_the_mover(way, path)) <= 0.71
    within("M1", "Drift after ten trips (px)", drifts, 1)
    within("M1", "Ticks airborne", flights, 0)


@pytest.mark.parametrize("rise", RISES)
@pytest.mark.parametrize("keys", ["R*30 L*60 R*20 .*10", "R*8 D*20"], ids=["walk", "roll"])
def test_m1_walking_and_rolling_on_a_mover_are_as_on_still_ground(
    tmp_path, angles, within, rise, keys
):
    still = Stage(tmp_path, platform("", rise), angles="probe" if rise else angles)
    still.body.place(160, 60)
    expected = still.play(keys)
    errors = []
    for way in WAYS:
        path = riding(tmp_path, way, rise, angles=angles).play(keys)
        assert states(path) == states(expected)
        assert "air" not in states(path)
        errors.append((max(map(distance, against_the_mover(way, path), expected)), way))
    within("M1", "Distance from the same run on still ground (px)", errors, 1)


@pytest.mark.parametrize("radius", [2, 3, 8])
def test_m1_any_body_rides_round_a_circle(tmp_path, radius):
    stage = Stage(
        tmp_path,
        FLOOR,
        shape("path", (120, 40, 60, 60), "<ellipse/>", 'name="ring"'),
        shape("mover", (135, 38, 30, 4), path="ring", period=100),
        radius=radius,
    )
    stage.body.place(150, 10)
    start = stage.body.x / 256, stage.body.y / 256
    path = stage.play(".*1000")
    assert states(path) == ["walk"]
    assert path[-1][:2] == start
    assert all(abs(math.dist(p[:2], (start[0], start[1] + 30)) - 30) < 1.5 for p in path)


def test_m2_a_jump_keeps_the_movers_velocity_but_for_a_downward_part(tmp_path, angles, within):
    errors = []
    for way in WAYS:
        stage = riding(tmp_path, way, 0, angles=angles)
        first = stage.play(".*5 A")[-1]
        assert first.state == "air"
        vx, vy = (part / (PERIOD / 2) for part in way)
        expected = vx, min(vy, 0) - stage.tuning.jump_speed / 256 + G
        errors.append((math.dist((first.vx, first.vy), expected), way))
    within("M2", "Velocity of a jump (px per tick)", errors, 0.01)


@pytest.mark.parametrize(("dx", "dy"), [(60, 0), (-60, 0), (0, -60), (42, 42)])
def test_m2_a_ball_that_rolls_off_keeps_the_movers_velocity(tmp_path, dx, dy):
    ends = []
    for ground in ({"class_": ""}, {"class_": "mover", "dx": dx, "dy": dy, "period": 60}):
        stage = Stage(tmp_path, shape(box=(140, 80, 30, 4), **ground), **IDEAL)
        stage.body.place(150, 60, 3 * 256)
        ends.append(stage.play("D*16")[-1])
        assert stage.when(LEFT_GROUND)
    still, moving = ends
    assert (moving.vx - still.vx, moving.vy - still.vy) == pytest.approx(
        (dx / 30, dy / 30), abs=0.01
    )


def test_m2_a_jump_on_a_steady_mover_comes_down_on_the_same_spot(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("mover", (20, 100, 12, 4), dx=240, period=240))
    stage.body.place(26, 60)
    path = stage.play(".*10 A*12 .*60")
    assert states(path) == ["walk", "air", "walk"]
    assert path[-1].x == pytest.approx(26.5 + 2 * len(path), abs=1)


@pytest.mark.parametrize("speed", [1, 2, 5, 11, 16])
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("radius", [2, 4, 8])
def test_m3_a_thin_wall_pushes_a_body_along_and_never_passes_it(tmp_path, speed, way, radius):
    ticks = 128 // speed
    left = 160 - 64 * way
    wall = shape("mover", (left, 20, 1, 130), dx=way * ticks * speed, period=2 * ticks)
    for keys, rush in ((".", 0), ("D", 16)):
        stage = Stage(tmp_path, FLOOR, wall, radius=radius)
        stage.body.place(160, 100, -way * rush * 256)
        for tick, point in enumerate(stage.ticks(f"{keys}*{ticks}"), 1):
            assert way * (point.x - (left + 0.5 + way * speed * tick)) >= radius + 0.5
        assert not stage.when(CRUSHED)


@pytest.mark.parametrize("speed", [1, 4, 16])
def test_m3_a_thin_ceiling_pushes_down_a_body_that_flies_up_at_it(tmp_path, speed):
    ticks = 96 // speed
    stage = Stage(tmp_path, FLOOR, shape("mover", (100, 10, 120, 1), dy=96, period=2 * ticks))
    stage.body.throw(160, 60, 0, -4096)
    for tick, point in enumerate(stage.ticks(f".*{ticks}"), 1):
        assert point.y >= 11 + speed * tick + 4
    assert not stage.when(CRUSHED)


SQUEEZES = {  # the mover, other ground, and the room that a body has at first
    "onto the floor": ((140, 92, 40, 10), (0, 48), FLOOR, 48),
    "against a wall": ((142, 120, 10, 30), (48, 0), shape("", (200, 100, 10, 50)), 48),
    "up to a ceiling": ((140, 148, 40, 2), (0, -48), shape("", (100, 90, 120, 10)), 48),
}


@pytest.mark.parametrize("squeeze", SQUEEZES)
@pytest.mark.parametrize("speed", [1, 3, 16])
@pytest.mark.parametrize("radius", [2, 4, 8])
def test_m3_a_body_is_crushed_when_its_room_is_less_than_its_width(
    tmp_path, squeeze, speed, radius
):
    box, (dx, dy), other, room = SQUEEZES[squeeze]
    mover = shape("mover", box, dx=dx, dy=dy, period=96 // speed)
    stage = Stage(tmp_path, FLOOR, other, mover, radius=radius)
    stage.body.place(165, 130)
    stage.play(".*60")
    assert stage.when(CRUSHED) == [(room - 2 * radius) // speed + 1]
    assert stage.body.state == OUT


def test_a_one_way_lift_is_entered_from_below_and_leaves_a_body_behind_at_a_ceiling(tmp_path):
    lift = shape("mover", (140, 138, 40, 2), dy=-60, period=1200, one_way=True)
    stage = Stage(tmp_path, FLOOR, shape("", (100, 90, 120, 10)), lift)
    stage.body.place(160, 145)
    path = stage.play("A*20 .*400")
    assert path[79][:2] == (160.5, 138 - 8 - 4)
    assert min(point.y for point in path) == 104
    assert (path[-1].y, path[-1].state) == (146, "walk")
    assert not stage.when(CRUSHED)


def test_a_rider_is_swept_off_by_a_wall_and_not_crushed(tmp_path):
    mover = shape("mover", (100, 100, 30, 4), dx=100, period=200)
    stage = Stage(tmp_path, FLOOR, mover, shape("", (150, 60, 10, 39)))
    stage.body.place(115, 80)
    path = stage.play(".*100")
    assert path[-1].y == 146
    assert max(point.x for point in path if point.y <= 96) == 146
    assert not stage.when(CRUSHED)


def test_a_walker_crosses_from_the_ground_onto_a_mover_and_off_again(tmp_path):
    banks = shape("", (0, 100, 100, 60)), shape("", (190, 100, 130, 60))
    stage = Stage(tmp_path, *banks, shape("mover", (100, 100, 50, 4), dx=40, period=200, wait=60))
    stage.body.place(80, 80)
    path = stage.play("R*45 .*55 R*60")
    assert states(path) == ["walk"]
    assert {point.y for point in path} == {96}
    assert path[-1].x > 200
