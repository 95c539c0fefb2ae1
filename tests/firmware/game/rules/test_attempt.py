"""The rules of a level, as docs/playing.md and docs/levels.md give them, to the tick and pixel."""

import functools
import itertools

import pytest

from picoslope.engine import CHECKPOINT, GEM, GOAL, JUMPED, LANDED, RIGHT, SIGN, START, A, Level
from picoslope.game.rules.attempt import LOST, PUT_BACK, Attempt, touches_hazard
from picoslope.game.rules.stalling import Stalling
from picoslope_tools.levels.drawing import Mark
from support.stage import FLOOR, Stage
from support.tiled_maps import shape
from support.worlds import RADIUS, World, grid

GROUND = 360  # with the marks, beyond what one byte can say


@functools.cache
def level_with(marks, hazards, signs):
    xs, ys = grid(400, 400)
    marks = [Mark(START, 270, GROUND - 5, 1, 1), *marks]
    more = {"marks": marks, "hazards": hazards and hazards(xs, ys), "signs": list(signs)}
    return World((ys > GROUND) & (xs < 380), **more).data


def attempt_at(*marks, hazards=None, signs=()):
    return Attempt(Level(level_with(marks, hazards, signs)))


def thorns(x, y):
    return (x > 328) & (x < 336) & (y > GROUND - 8) & (y < GROUND)


def until(attempt, outcome, buttons=RIGHT):
    """How many ticks it takes."""
    return next(tick for tick in range(1, 400) if attempt.step(buttons) == outcome)


def middles(*pixels):
    return [it * 256 + 128 for it in pixels]


def counts_at(mark, x, y):
    return attempt_at(mark).marks.touch(*middles(x, y, x, y)) == mark.kind


def test_the_clock_counts_each_tick_from_the_first_press_to_the_flag():
    attempt = attempt_at(Mark(GOAL, 300, GROUND - 1, 1, 1))
    assert (attempt.step(0), attempt.time, attempt.events, attempt.impact) == (0, 0, 0, 0)
    assert until(attempt, GOAL) == attempt.time
    time = attempt.time
    assert [attempt.step(RIGHT | A) for _ in range(20)] == [0] * 20
    assert (attempt.finished, attempt.time) == (True, time)
    assert (attempt.body.speed, attempt.body.y) == (0, (GROUND - RADIUS) * 256)  # it heeds nothing
    attempt.restart()
    assert (attempt.finished, attempt.time, attempt.body.x // 256) == (False, 0, 270)


def test_the_clock_stops_at_999_seconds():
    attempt = attempt_at()
    attempt.time = 999 * 60 - 2
    assert [(attempt.step(0), attempt.time)[1] - 999 * 60 for _ in range(3)] == [-1, 0, 0]


def test_it_passes_on_the_bodys_events_and_how_hard_it_landed():
    attempt = attempt_at()
    events = [(attempt.step(A), attempt.events)[1] for _ in range(50)]
    assert [it & (JUMPED | LANDED) for it in events if it] == [JUMPED, LANDED]
    assert attempt.impact == pytest.approx(attempt.body.tuning.jump_speed, abs=32)


@pytest.mark.parametrize("has_checkpoint", [False, True])
def test_a_lost_body_waits_and_keeps_its_gems_and_time_only_at_a_checkpoint(has_checkpoint):
    marks = [Mark(GEM, 285, GROUND - 4, 1, 1), Mark(CHECKPOINT, 296, GROUND - 9, 9, 9)]
    attempt = attempt_at(*marks[: 1 + has_checkpoint], hazards=thorns)
    ticks, x = until(attempt, LOST), attempt.body.x
    assert (attempt.step(RIGHT), attempt.body.x, attempt.events) == (0, x, 0)
    ticks += 1 + until(attempt, PUT_BACK)
    found = (attempt.body.x // 256, attempt.marks.gems, attempt.time, attempt.safe_ticks)
    assert found == ((300, 1, ticks, 60) if has_checkpoint else (270, 0, 0, 0))
    assert attempt.events == 0


def test_nothing_hurts_for_exactly_a_second_at_a_checkpoint():
    attempt = attempt_at(Mark(CHECKPOINT, 300, GROUND - 1, 1, 1), hazards=thorns)
    until(attempt, PUT_BACK)
    attempt.body.place(332, GROUND - 5)
    assert until(attempt, LOST, 0) == 61


def test_to_be_put_back_from_a_fall_is_a_landing_at_the_speed_of_that_fall():
    attempt = attempt_at()
    attempt.body.throw(100, 100, 0, 900)
    attempt.put_back()
    attempt.step(0)
    assert (attempt.events, attempt.impact) == (LANDED, 900)
    attempt.step(RIGHT)
    assert attempt.events == 0


def test_a_checkpoint_with_no_ground_sends_the_body_to_the_very_start():
    attempt = attempt_at(Mark(CHECKPOINT, 388, GROUND + 10, 12, 20))
    until(attempt, CHECKPOINT)
    until(attempt, PUT_BACK)
    assert (attempt.body.x // 256, attempt.marks.checkpoint, attempt.time) == (270, -1, 0)


def test_a_creature_loses_the_body_and_the_things_start_again_with_it(tmp_path):
    things = shape("start", (20, 140), "<point/>"), shape("creature", (40, 142, 8, 8), range=0)
    attempt = Attempt(Stage(tmp_path, FLOOR, *things).level)
    assert until(attempt, LOST) == attempt.world.tick
    until(attempt, PUT_BACK)
    assert attempt.world.tick == 0


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_gem_is_taken_as_far_from_its_middle_on_every_side(dx, dy):
    gem = Mark(GEM, 290, 290, 20, 20)  # its middle is the corner of pixel 300, 300
    x, y = 300 - (dx < 0), 300 - (dy < 0)
    assert [counts_at(gem, x + dx * far, y + dy * far) for far in (6, 7)] == [True, False]


@pytest.mark.parametrize("kind", [GOAL, CHECKPOINT])
def test_a_flag_counts_from_48_px_above_its_foot_to_23_below_and_across_its_width(kind):
    flag = Mark(kind, 300, 329, 6, 4)
    rows = [y for y in (280, 281, 300, 333, 340, 359, 360) if counts_at(flag, 302, y)]
    assert (rows[0], rows[-1], len(rows)) == (333 - 48 - RADIUS, 332 + 23 + RADIUS, 5)
    columns = [x for x in (295, 296, 309, 310) if counts_at(flag, x, 330)]
    assert columns == [300 - RADIUS, 305 + RADIUS]


def test_a_flag_near_the_top_of_the_map_counts_however_high_the_body_is():
    assert counts_at(Mark(GOAL, 300, 20, 1, 1), 300, -100)


@pytest.mark.parametrize("way", [(280, 300, 320, 300), (300, 280, 300, 320)])
def test_one_tick_takes_every_gem_on_its_way_once_and_the_goal_matters_most(way):
    gem, far = Mark(GEM, 300, 300, 1, 1), Mark(GEM, 100, 100, 1, 1)
    for ends in (way, way[2:] + way[:2]):
        marks = attempt_at(gem, Mark(GOAL, 300, 290, 1, 30), gem._replace(left=301), far).marks
        assert (marks.touch(*middles(*ends)), marks.gems, marks.all_gems) == (GOAL, 2, 3)
        assert (marks.touch(*middles(*ends)), marks.gems) == (GOAL, 2)
        gems = [at for at, mark in enumerate(marks.listed) if mark[0] == GEM]
        assert [marks.listed[at][1] for at in gems if not marks.taken[at]] == [100]


def test_a_checkpoint_is_news_only_when_it_is_not_the_last_one_passed():
    marks = attempt_at(*(Mark(CHECKPOINT, x, 300, 1, 1) for x in (100, 200))).marks
    found = [marks.touch(*middles(x, 300, x, 300)) for x in (100, 100, 200, 100)]
    assert found == [CHECKPOINT, 0, CHECKPOINT, CHECKPOINT]


def test_a_sign_is_read_from_before_the_first_press_until_the_body_leaves_it():
    sign = Mark(SIGN, 260, GROUND - 20, 30, 20)
    attempt = attempt_at(Mark(GEM, 270, GROUND - 5, 1, 1), signs=((sign, "HI"),))
    assert (attempt.marks.listed[attempt.marks.sign], attempt.marks.gems) == (sign, 0)
    for _ in range(40):
        before = attempt.body.x // 256
        attempt.step(RIGHT)
        assert (attempt.marks.sign >= 0) == (before - RADIUS < 290)


def test_a_thorn_hurts_the_middle_of_a_body_and_a_near_miss_is_a_miss():
    terrain = attempt_at(hazards=lambda x, y: (abs(x - 100) < 4) & (abs(y - 100) < 4)).terrain

    def hurts(*way):
        return touches_hazard(terrain, *middles(*way))

    for x, y in itertools.product(range(90, 110), repeat=2):
        assert hurts(x, y, x, y) == (94 <= x <= 105 and 93 <= y <= 105)
    for way in [(80, 100, 120, 100), (100, 80, 100, 120), (85, 85, 115, 115), (85, 115, 115, 85)]:
        assert hurts(*way)
        assert hurts(*way[2:], *way[:2])
    assert not hurts(75, 105, 105, 75)  # although the box round that way has the thorn in it


def test_a_place_is_new_once_and_the_time_since_the_last_new_one_adds_up():
    stalling = Stalling()
    places = list(itertools.product(range(0, 16 * 8192, 8192), range(0, 4 * 8192, 8192)))
    for _ in range(2):
        assert stalling.ticks == 0
        for x, y in places:
            stalling.visit(x, y, 3)
            assert stalling.ticks == 0
        for count, (x, y) in enumerate(places, 1):
            stalling.visit(x + 8191, y + 8191, 3)
            assert stalling.ticks == 3 * count
        stalling.reset()


def test_a_checkpoint_counts_wherever_it_is_among_the_levels_marks():
    marks = [Mark(CHECKPOINT, 60, 49, 1, 1), Mark(START, 10, 40, 1, 1), Mark(GEM, 9, 9, 1, 1)]
    for listed in itertools.permutations(marks):
        level = Level(World.under(100, 64, lambda x: 50).data)
        level.marks = list(listed)
        attempt = Attempt(level)
        until(attempt, CHECKPOINT)
        attempt.put_back()
        assert (attempt.body.x // 256, attempt.safe_ticks) == (60, 60)
