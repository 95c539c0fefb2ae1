"""The clock starts with the world, and a goal counts where the body can reach it."""

import numpy as np
import pytest

from picoslope.engine import RIGHT, A, Level
from picoslope.engine.terrain.level import CHECKPOINT, GOAL, START
from picoslope.game.rules.attempt import Attempt
from picoslope_tools.levels.drawing import Mark
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.script import parse_script
from support.paths import FIXTURES
from support.playing import Session, proof
from support.tiled_maps import shape, write_map
from support.worlds import World

CASES = FIXTURES / "cases"
FLOOR = 100


def after(data, script):
    attempt = Attempt(Level(data))
    for buttons in parse_script(script):
        attempt.step(buttons)
    return attempt


def storeys(mark, start, slab=None):
    """A floor, and perhaps a slab 4 px thick over all of it."""
    _, ys = np.meshgrid(np.arange(160), np.arange(120))
    ground = (ys >= FLOOR) | (slab is not None and (slab <= ys) & (ys < slab + 4))
    return World(ground, marks=[Mark(START, 10, start, 1, 1), mark]).data


def has_counted(attempt):
    return attempt.finished or attempt.marks.checkpoint >= 0


def test_a_ferry_waits_for_the_clock():
    level = compile_level(CASES / "free-ride.tmx")
    waited = after(level, ".*360")
    assert (waited.finished, waited.time, waited.body.x >> 8) == (False, 0, 16)
    ridden = after(level, ".*77 LR .*360")
    assert ridden.finished
    assert ridden.time > 250  # it has 270 px to go, at 1 px a tick


@pytest.mark.parametrize("wait", [7, 53])
def test_a_run_and_its_ghost_meet_the_same_lifts_however_long_the_player_waits(wait):
    run = proof("clock-in")
    at_once, later = Session("clock-in").press(run), Session("clock-in").press(bytes(wait) + run)
    assert later.scene.attempt.finished
    assert later.scene.attempt.world.tick == at_once.scene.attempt.world.tick == len(run)


def test_a_goal_does_not_count_from_the_storey_above():
    assert not after(compile_level(CASES / "goal-below.tmx"), "R*120").finished


def test_an_exit_that_hangs_a_tile_above_the_floor_is_not_missed():
    assert after(compile_level(CASES / "goal-a.tmx"), "R*200").finished


@pytest.mark.parametrize("kind", [GOAL, CHECKPOINT])
@pytest.mark.parametrize("slab", [60, 72, 82])
def test_a_mark_counts_from_its_own_storey_alone(kind, slab):
    for foot, other in ((FLOOR - 1, slab - 1), (slab - 1, FLOOR - 1)):
        mark = Mark(kind, 80, foot, 1, 1)
        assert has_counted(after(storeys(mark, foot - 4, slab), "R*120"))
        assert not has_counted(after(storeys(mark, other - 4, slab), "R*40" + " RA*20 R*5" * 4))


@pytest.mark.parametrize(("height", "counts"), [(8, True), (16, True), (24, True), (48, False)])
def test_a_walk_takes_a_goal_that_a_jump_would_reach(height, counts):
    level = storeys(Mark(GOAL, 80, FLOOR - height - 8, 8, 8), FLOOR - 5)
    assert after(level, "R*120").finished == counts


def test_no_jump_clears_a_flag():
    level = storeys(Mark(GOAL, 80, FLOOR - 1, 1, 1), FLOOR - 5)
    for run_up in range(20, 60, 3):
        attempt = Attempt(Level(level))
        for buttons in [RIGHT] * run_up + [RIGHT | A] * 70:
            attempt.step(buttons)
        assert attempt.finished


@pytest.mark.parametrize(("class_", "given"), [("breakable", {}), ("turning", {"period": 0})])
def test_a_thing_that_stays_where_it_is_is_a_floor_too(tmp_path, class_, given):
    def finishes(start):
        things = shape(class_, (0, 60, 200, 8), **given), shape("", (0, 100, 200, 8))
        points = shape("start", (20, start), "<point/>"), shape("goal", (80, 100), "<point/>")
        return after(compile_level(write_map(tmp_path, *things, *points)), "R*100").finished

    assert (finishes(90), finishes(50)) == (True, False)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("slab_at", "counts"), [(30, True), (80, False), (130, True)])
def test_only_ground_that_is_between_the_body_and_the_mark_parts_them(way, slab_at, counts):
    xs, ys = np.meshgrid(np.arange(160), np.arange(120))
    ground = (ys >= FLOOR) | ((abs(xs - slab_at) < 20) & (abs(ys - 84) < 2))
    foot, row = (FLOOR - 1, 70) if way > 0 else (76, FLOOR - 4)  # it passes over, or under
    marks = [Mark(START, 10, 95, 1, 1), Mark(GOAL, 80, foot, 1, 1)]
    marks = Attempt(Level(World(ground, marks=marks).data)).marks
    assert marks.touch(78 * 256, row * 256, 82 * 256, row * 256) == GOAL * counts
