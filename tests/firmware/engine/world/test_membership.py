"""Bodies that join and leave a world, and things that sleep while no body is near."""

import pytest

from picoslope.engine import AIR, Body, Heights, Level, World
from picoslope.engine.terrain.things import CREATURE, MOVER
from picoslope.engine.world.things.awake import ASLEEP
from picoslope.engine.world.things.rows import BOTTOM, KIND, RIGHT
from picoslope_tools.device.bench.yard import compile_yard
from support.stage import FLOOR, Stage
from support.tiled_maps import shape


def test_a_body_that_leaves_keeps_its_velocity_and_meets_only_still_ground(tmp_path):
    stage = Stage(tmp_path, FLOOR, shape("mover", (100, 100, 40, 4), dx=100, period=200))
    stage.body.place(20, 140)
    other = stage.add()
    other.body.place(120, 90)
    stage.play(".*10")
    stage.world.remove(other.body)
    assert (other.body.state, other.body.vx) == (AIR, 256)
    for _ in range(60):
        other.body.step(0)
    assert other.body.y == 146 * 256


def test_a_world_says_what_is_wrong_with_its_use():
    world = World(Heights([40] * 100, 64))
    with pytest.raises(ValueError, match="add a body"):
        world.step(0)
    with pytest.raises(ValueError, match="terrain"):
        world.add(Body(Heights([40] * 100, 64)))


def test_far_things_sleep_and_wake_where_the_clock_puts_them():
    """The yard has a copy of itself far to its right."""
    level = Level(compile_yard(room=1, copies=1))
    away, there = World(level), World(level)
    far_x = level.terrain.right - 120
    bodies = [world.add(Body(level.terrain)).body for world in (away, there)]
    bodies[0].place(*level.start)
    bodies[1].place(far_x, 40)
    for _ in range(77):
        away.step(0)
        there.step(0)
    assert sum(creature.awake for creature in away.creatures) == 6
    assert away.boulders[-1].body.y < there.boulders[-1].body.y  # it has yet to fall
    bodies[0].place(far_x, 40)
    away.step(0)
    there.step(0)

    def awake(world):
        rows, kinds = world.awake.rows, (MOVER, CREATURE)
        found = [at for at in world.awake.places if at != ASLEEP and rows[at + KIND] in kinds]
        return [(rows[at + RIGHT], rows[at + BOTTOM]) for at in found]

    assert len(awake(away)) == 8
    assert awake(away) == awake(there)


def test_a_boulder_among_solids_can_be_placed_before_any_body_is_added():
    boulder = World(Level(compile_yard(0, 0))).boulders[0].body
    x, y = boulder.x >> 8, boulder.y >> 8
    boulder.throw(x, y - 2, 0, 0)
    assert (boulder.x >> 8, boulder.y >> 8) == (x, y - 2)
