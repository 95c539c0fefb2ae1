"""The small print of docs/world.md."""

import itertools
import math
from unittest import mock

import pytest

from picoslope.engine import BOWLED, BUMPED, DOWN, STOMPED, Body, Heights, Scout, Tuning, World
from support.stage import FLOOR, Stage, point_of
from support.tiled_maps import shape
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
    stage = Stage(tmp_path, FLOOR, shape("mover", (158 + way * 20, 60, 4, 40)), gravity=0, **IDEAL)
    stage.body.throw(160 + way * 8, 80, 0, 0)
    heavy = stage.add(8)
    heavy.body.throw(160 - way * 5, 80, way * 2600, 0)
    assert way * (stage.play("D")[0].x - 160) == pytest.approx(18 - 4, abs=0.2)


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
