"""The small print of docs/world.md."""

import itertools
import math
from unittest import mock

import pytest

from picoslope.engine import (
    BOWLED,
    BUMPED,
    CRUMBLED,
    DOWN,
    HURT,
    STOMPED,
    Body,
    Heights,
    Level,
    Scout,
    Tuning,
    World,
)
from picoslope_tools.levels.loading import compile_level
from support.stage import FLOOR, Stage, point_of
from support.tiled_maps import line, shape, write_map
from support.worlds import IDEAL, distance

FLIER = shape("creature", (156, 80, 8, 8), dx=1, period=30000)


def afloat(*bodies):
    """Each is a radius and a place in pixels, with no gravity."""
    world = World(Heights([300] * 300, 310))
    members = []
    for radius, x, y in bodies:
        members.append(world.add(Body(world.terrain, Tuning(gravity=0, **IDEAL), radius=radius)))
        members[-1].body.throw(x, y, 0, 0)
    return world, members


def test_bodies_bump_just_if_their_discs_touch():
    for dx, dy in itertools.product((-8, -7, -6, 6, 7, 8), repeat=2):
        world, (one, _) = afloat((3, 100, 100), (6, 100 + dx, 100 + dy))
        way = 200 * complex(dx, dy) / math.hypot(dx, dy)
        one.body.push(round(way.real), round(way.imag))
        assert bool(world.step(DOWN) & BUMPED) == (math.hypot(dx, dy) - 200 / 256 < 3 + 6)


@pytest.mark.parametrize("radii", [(4, 4), (2, 6), (8, 3)])
@pytest.mark.parametrize("way", [(1, 0), (0, -1)])
def test_bodies_that_overlap_part_without_moving_their_centre_of_mass(radii, way):
    far = sum(radii) - 3
    world, members = afloat(
        (radii[0], 100, 100), (radii[1], 100 + way[0] * far, 100 + way[1] * far)
    )

    def centre():
        moments = sum(it.body.radius**2 * complex(*point_of(it)[:2]) for it in members)
        return moments / sum(radius**2 for radius in radii)

    before = centre()
    world.step(DOWN)
    assert distance(*map(point_of, members)) == pytest.approx(sum(radii), abs=0.01)
    assert abs(centre() - before) < 0.02


@pytest.mark.parametrize("way", [1, -1])
def test_a_body_that_is_shoved_far_does_not_go_into_a_mover(tmp_path, way):
    stage = Stage(tmp_path, FLOOR, shape("mover", (158 + way * 20, 110, 4, 40)), **IDEAL)
    stage.body.place(160 + way * 9, 140)
    stage.add(8).body.place(160 - way * 4, 140, way * 2600)
    assert way * (stage.play("D")[0].x - 160) == pytest.approx(18 - 4, abs=0.2)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("past", "is_carried"), [(-1, True), (0, True), (1, False)])
def test_a_body_rides_a_mover_while_its_centre_is_over_it(tmp_path, way, past, is_carried):
    lift = shape("mover", (150 - way * 10, 100, 20, 4), dy=40, period=20000)
    stage = Stage(tmp_path, FLOOR, lift, shape("", (150 + way * 10, 100, 20, 4)))
    stage.body.place(160, 90)
    stage.body.x = 160 * 256 + way * past
    stage.play(".")
    assert bool(stage.player.carried_y()) == is_carried


@pytest.mark.parametrize("x", [160, 163, 166])
def test_the_other_layer_is_solid_at_once_in_a_level_with_moving_ground(tmp_path, x):
    things = shape("gate", (x, 120, 1, 30)), shape("layer_1", (x - 9, 120, 4, 30))
    stage = Stage(tmp_path, FLOOR, *things, shape("mover", (20, 20, 8, 8)))
    stage.body.place(x + 2, 140)
    assert min(point.x for point in stage.play("L*40")) == pytest.approx(x - 1, abs=0.3)
    assert stage.body.layer == 1


@pytest.mark.parametrize("way", [1, -1])
def test_a_loop_works_as_well_in_a_level_with_moving_ground(tmp_path, way):
    things = shape("loop", (140, 110, 40, 40), "<ellipse/>"), shape("mover", (20, 20, 8, 8))
    stage = Stage(tmp_path, FLOOR, *things, **IDEAL)
    stage.body.place(160 - way * 60, 140, way * 1200)
    path = stage.play("D*55")
    assert min(point.y for point in path) == pytest.approx(114, abs=1)
    assert way * (path[-1].x - 160) > 30
    assert path[-1].vx == pytest.approx(way * 1200 / 256, rel=0.02)


def test_a_boulder_at_rest_takes_no_steps_until_it_is_disturbed(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("boulder", (100, 144), "<point/>"))
    stage.body.place(80, 140)
    stage.play(".*10")
    ball = stage.world.boulders[0].body
    with mock.patch.object(ball, "step", wraps=ball.step) as step:
        stage.play(".*10")
        assert not step.called
        stage.play("R*30")
        assert step.called


@pytest.mark.parametrize("way", [1, -1])
def test_a_boulder_at_rest_on_a_see_saw_rolls_when_it_is_tipped(tmp_path, way):
    things = shape("seesaw", (100, 80, 120, 3)), shape("boulder", (160, 74), "<point/>")
    stage = Stage(tmp_path, FLOOR, *things)
    stage.body.place(20, 140)
    stage.play(".*10")
    stage.body.place(160 + way * 50, 60)
    stage.play(".*50")
    assert way * (point_of(stage.world.boulders[0]).x - 160) > 10


def test_a_reset_takes_a_rider_off_its_mover_and_forgets_its_events(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("mover", (100, 100, 40, 4), dx=100, period=200))
    stage.body.throw(120, 95, 0, 300)
    stage.play(".")
    assert stage.player.events
    assert stage.player.carried_x() == 256
    stage.world.reset()
    assert (stage.world.tick, stage.player.events, stage.player.carried_x()) == (0, 0, 0)


@pytest.mark.parametrize("way", [1, -1])
def test_a_beaten_creature_counts_the_ticks_up_to_255_and_is_back_after_a_reset(tmp_path, way):
    stage = Stage(tmp_path, FLOOR, FLIER)
    (creature,) = stage.world.creatures
    stage.body.throw(160 - way * 9, 84, way * 600, 0)
    counts = [creature.beaten for _ in stage.ticks("D .*259")]
    assert counts == [*range(1, 256), *[255] * 5]
    assert (stage.when(BOWLED), creature.facing) == ([1], way)
    stage.world.reset()
    assert creature.beaten == 0


@pytest.mark.parametrize(
    ("y", "vy", "after"), [(83, 0, -620), (75, 900, -620), (87, -99, 0), (92, -900, 0)]
)
def test_a_creature_bounces_a_body_only_from_above(tmp_path, y, vy, after):
    stage = Stage(tmp_path, FLOOR, FLIER, gravity=0)
    stage.body.throw(151, y, 500, vy)
    assert (stage.world.step(0), stage.body.vx, stage.body.vy) == (STOMPED, 500, after)


def test_where_there_is_no_top_of_the_ground_the_angle_is_0():
    scout = Scout(Heights([80 - x // 2 for x in range(100)], 128))
    slope = round(math.atan(1 / 2) * 256 / math.tau)
    assert [scout.angle_at(40, y) for y in (30, 60, 100)] == [0, slope, 0]


def test_a_scout_refuses_a_layer_or_a_ray_that_cannot_be():
    ground = Heights([60] * 100, 64)
    with pytest.raises(ValueError, match="layer"):
        Scout(ground, 2)
    for far in ((2**20, 0), (0, -(2**20))):
        with pytest.raises(ValueError, match="long"):
            Scout(ground).ray(0, 0, *far)


def test_a_scout_looks_down_as_far_as_its_reach_and_no_further():
    scout = Scout(Heights([200] * 100, 201))
    assert [scout.ground_below(5, y) for y in (135, 136, 200, 201)] == [None, 200, 200, None]
    assert [scout.ground_below(5, -300, reach) for reach in (499, 500)] == [None, 200]
    assert [scout.ground_below(x, 190) for x in (-1, 0, 99, 100)] == [None, 200, 200, None]


def test_a_mover_of_any_shape_is_solid_where_the_same_still_ground_is(tmp_path):
    corners = line([(0, 0), (70, 9), (41, 75), (30, 30), (3, 50)], "polygon")
    still, moving = (Stage(tmp_path, FLOOR, shape(it, (101, 35), corners)) for it in ("", "mover"))
    moving.body.place(20, 140)
    moving.play(".")
    for y, way in itertools.product(range(32, 114, 3), (1, -1)):
        scouts, ray = (Scout(still.world), Scout(moving.world)), (136 - way * 99, y, 136, y + 9)
        answers = [(it.ray(*ray), it.hit_x, it.hit_y, it.is_solid(y + 66, y)) for it in scouts]
        assert answers[0] == answers[1]


@pytest.mark.parametrize("way", [1, -1])
def test_a_creature_hurts_a_walker_only_when_they_overlap_by_more_than_a_graze(tmp_path, way):
    stage = Stage(tmp_path, FLOOR, shape("creature", (156, 142, 8, 8), range=0))
    for overlap in (0, 1, 2):
        stage.body.place(100, 140)
        stage.body.x = (160 + way * (8 - overlap)) * 256
        assert stage.world.step(0) == HURT * (overlap == 2)


def test_a_ball_meets_every_creature_on_its_way_in_one_tick(tmp_path):
    row = [shape("creature", (x, 142, 4, 8), range=0) for x in (110, 90, 105, 115, 140)]
    stage = Stage(tmp_path, FLOOR, *row)
    stage.body.place(100, 140, 4000)
    stage.play("D")
    assert sorted(it.left for it in stage.world.creatures if it.beaten) == [105, 110, 115]


@pytest.fixture(scope="module")
def vast(tmp_path_factory):
    """A creature and a boulder, in the middle of 1,200 px each way."""
    things = shape("creature", (596, 596, 8, 8), dx=1), shape("boulder", (600, 600), "<point/>")
    path = write_map(tmp_path_factory.mktemp("vast"), shape("", (0, 1190, 1200, 10)), *things)
    path.write_text(path.read_text().replace('"40" height="20"', '"150" height="150"'))
    return Level(compile_level(path))


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_things_are_awake_within_160_px_across_and_128_up_or_down(vast, way):
    world = World(vast)
    body = world.add(Body(vast.terrain, Tuning(gravity=0))).body
    (creature,), (boulder,) = world.creatures, world.boulders
    body.throw(600 - way[0] * 500, 600 - way[1] * 500, way[0] * 1024, way[1] * 1024)
    world.step(0)
    assert not creature.awake
    is_near = False
    while not is_near:
        assert boulder.body.y == 600 * 256
        is_near = abs(body.x / 256 - 600) <= 160 and abs(body.y / 256 - 600) <= 128
        world.step(0)
    assert creature.awake
    assert boulder.body.y > 600 * 256


def test_nothing_shows_when_the_worlds_clock_is_put_back(tmp_path):
    things = (
        shape("crumbling", (150, 100, 20, 4), delay=20),
        shape("mover", (40, 40, 8, 8), dx=50, period=70),
        shape("creature", (240, 40, 8, 8), dy=50, period=70),
    )
    early, late = (Stage(tmp_path, FLOOR, *things) for _ in range(2))
    late.world.tick = 2**29 - 2**29 % 70  # a whole number of periods, and soon too large
    for stage in (early, late):
        stage.body.place(160, 90)
    for _ in range(70 + 2**29 % 70):
        assert early.world.step(0) == late.world.step(0)
        scouts = Scout(early.world), Scout(late.world)
        assert len({(it.ray(0, 44, 200, 44), it.hit_x) for it in scouts}) == 1
        assert early.world.creatures[0].top == late.world.creatures[0].top
    assert (late.world.tick, late.body.y) == (70, 146 * 256)


def test_crumbled_ground_is_away_for_exactly_its_time(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("crumbling", (150, 100, 20, 4), delay=10, back=40))
    stage.body.place(160, 80)
    scout = Scout(stage.world)
    is_there = [scout.is_solid(160, 100) for _ in stage.ticks(".*60")]
    assert stage.when(CRUMBLED) == [1]
    assert is_there == [True] * 11 + [False] * 40 + [True] * 9


@pytest.mark.parametrize(("keys", "lift"), [("A", 0), ("A .", 1)], ids=["at once", "buffered"])
def test_the_first_tick_of_the_fastest_jump_does_not_pass_a_mover(tmp_path, keys, lift):
    stage = Stage(tmp_path, FLOOR, shape("mover", (140, 132, 40, 2)), jump_speed=4096, jump_cut=0)
    stage.body.place(160, 145)
    if lift:
        stage.body.throw(160, 145, 0, 200)
    assert stage.play(keys)[-1].y == pytest.approx(134 + 4, abs=0.5)


def test_ground_beyond_a_see_saw_is_plain_ground(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("seesaw", (140, 140, 40, 2)))
    stage.body.place(165, 120)
    assert stage.play("R*60")[-1].y == 146
    assert stage.body.material == 0
