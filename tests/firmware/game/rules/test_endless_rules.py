"""The table of Endless's rules in docs/playing.md, row by row, with landings that are staged."""

import math
from itertools import groupby, pairwise

import numpy as np
import pytest

from picoslope.engine import AIR, WALK
from picoslope.game.rules.endless_rules import BROKEN, CLEAN, FEVER, LAUNCHED, EndlessRun
from picoslope.game.rules.great_hills import GreatHills

SECOND = 60


def skyline(seed, width):
    hills, tops = GreatHills(seed), []
    for x in range(width):
        hills.extend(x * 256)
        tops.append(hills.top(x))
    return np.array(tops)


def turns(tops):
    """The column and row of each valley and crest in turn, from the first valley."""
    levels = [(row, [x for x, _ in run]) for row, run in groupby(enumerate(tops), lambda it: it[1])]
    return [
        (xs[len(xs) // 2], int(row))
        for (before, _), (row, xs), (after, _) in zip(levels, levels[1:], levels[2:], strict=False)
        if (row - before) * (row - after) > 0
    ]


def started(seed=1):
    run = EndlessRun(seed)
    run.step(True)
    return run


FIRST_VALLEY = turns(skyline(1, 500))[0][0]


def fall(run, height=45, diving=True, uphill=False):
    """Come down on the first slope from so high, or on the second. Each tick's verdict."""
    x = FIRST_VALLEY - (20 if uphill else 140)
    run.body.throw(x, run.hills.top(x) - height, 1000, 400)
    verdicts = []
    while run.body.state == AIR:
        verdicts.append(run.step(diving))
    return verdicts


def land(run, **how):
    return fall(run, **how)[-1]


def test_nothing_moves_and_no_time_goes_until_the_first_press():
    run = EndlessRun(1)
    x = run.body.x
    assert [run.step(False) for _ in range(5)] == [0] * 5
    assert (run.body.x, run.ticks_left) == (x, 30 * SECOND)
    assert (run.score, run.chain, run.travelled, run.events, run.in_fever) == (0, 0, 0, 0, False)


def test_a_run_lasts_thirty_seconds_scores_a_point_for_16_px_and_then_stops_scoring():
    run = EndlessRun(1)
    start = run.body.x
    for tick in range(1, 30 * SECOND + 1):
        assert run.step(tick == 1) == 0
        assert run.ticks_left == 30 * SECOND - tick
        assert run.score == (run.body.x - start) // (16 * 256)
        assert run.travelled == run.body.x // 256 - start // 256
    score = run.score
    assert score > 100
    assert [run.step(False) for _ in range(100)] == [0] * 100
    assert (run.score, run.ticks_left) == (score, 0)
    assert abs(run.body.speed) < 8


def test_links_score_10_to_90_and_from_the_fifth_twice_that_until_the_chain_breaks():
    run = started()
    usual_speed = run.body.tuning.max_speed
    land(run, height=80, uphill=True)  # to take the points for that distance
    for link, points in enumerate([10, 20, 30, 40, 100, 120, 140, 160, 180, 180], 1):
        score = run.score
        assert land(run) == (FEVER if link == 5 else CLEAN)
        assert run.score - score == run.link_points() == points
        assert (run.body.tuning.max_speed > usual_speed) == run.in_fever == (link >= 5)
    assert land(run, height=80, uphill=True) == BROKEN
    assert (run.chain, run.in_fever, run.body.tuning.max_speed) == (0, False, usual_speed)
    assert land(run, height=80, uphill=True) == 0


def test_a_fever_doubles_the_points_for_distance():
    run = started()
    for _ in range(5):
        land(run)
    run.body.place(FIRST_VALLEY + 60, 0)
    for _ in range(10):  # for the points to catch up with that leap
        run.step(False)
    score, x = run.score, run.body.x
    for _ in range(60):
        run.step(False)
    assert run.in_fever
    assert run.score - score == 2 * ((run.body.x - 128) // 4096 - (x - 128) // 4096) > 0


def test_a_landing_on_foot_breaks_a_chain_but_no_short_hop_does():
    run = started()
    assert land(run) == CLEAN
    assert (land(run, height=10, uphill=True), run.chain) == (0, 1)
    assert land(run, diving=False) == BROKEN


def test_a_flight_counts_from_a_quarter_of_a_second():
    flights = [fall(started(), height) for height in range(26, 38, 2)]
    assert {14, 15} <= {len(flight) for flight in flights}
    for flight in flights:
        assert flight[-1] == CLEAN * (len(flight) >= SECOND / 4)


def test_the_first_clean_landing_wins_three_and_a_half_seconds_and_later_ones_less():
    run, prizes = started(), []
    for _ in range(45):
        run.ticks_left = 600
        spent = len(fall(run))
        prizes.append(run.ticks_left - 600 + spent)
    assert prizes[0] == 3.5 * SECOND
    assert all(0 < earlier - later < 10 for earlier, later in pairwise(prizes[:30]))
    assert 0 < prizes[-1] < 20  # less than the flight took, so every run ends


def test_winning_time_never_takes_the_clock_above_thirty_seconds():
    run = started()
    assert (land(run), run.ticks_left) == (CLEAN, 30 * SECOND)


@pytest.mark.parametrize("seed", [0, 1, 9999])
def test_every_fifth_hill_is_a_great_one_and_none_is_too_steep_to_walk(seed):
    tops = skyline(seed, 4000)
    valleys, crests = turns(tops)[0::2], turns(tops)[1::2]
    rises = [low - high for (_, low), (_, high) in zip(valleys, crests, strict=False)]
    great = [number for number, rise in enumerate(rises, 1) if rise > 100]
    assert great == list(range(5, len(rises) + 1, 5)) != []
    assert np.abs(tops[16:] - tops[:-16]).max() <= 16 * math.tan(math.radians(42)) + 1


def test_samples_of_the_hills_are_their_tops_and_level_beyond_the_oldest():
    hills, rows = GreatHills(3), bytearray(60)
    hills.extend(2000 * 256)
    hills.sample(rows, 50, (hills.left - 20) * 256, 640)
    columns = [max(hills.left - 20 + at * 5 // 2, hills.left) for at in range(50)]
    assert list(rows) == [hills.top(x) for x in columns] + [0] * 10


def over_crest(number, vx, vy):
    run = started()
    x, top = turns(skyline(1, 2000))[2 * number - 1]
    run.hills.extend(x * 256)
    run.body.throw(x - 10, top - 12, vx, vy)
    return run


@pytest.mark.parametrize(
    ("hill", "vx", "vy", "is_caught"),
    [(5, 900, -200, True), (4, 900, -200, False), (5, 400, -200, False), (5, 900, 10, False)],
)
def test_an_updraft_takes_a_fast_body_that_is_rising_over_a_great_hill(hill, vx, vy, is_caught):
    run = over_crest(hill, vx, vy)
    assert [run.step(False) for _ in range(4)] == [LAUNCHED * is_caught, 0, 0, 0]
    assert (run.body.vy < -3 * 256) == is_caught
    assert run.body.vx == vx


def test_a_body_in_the_updraft_cannot_dive_until_the_top():
    run = over_crest(5, 900, -200)
    run.step(False)
    run.body.set_velocity(900, -30 * run.body.tuning.gravity)  # so that the top is exact
    while run.body.vy < 0:
        run.step(True)
        assert not run.body.tucked
    run.step(True)
    assert run.body.tucked


def test_a_slow_ball_gets_up_and_runs_until_the_ground_falls_away():
    run = started()
    (valley, _), (crest, _) = turns(skyline(1, 1000))[:2]
    run.body.place(valley + 15, 0)
    while run.body.x < (crest - 8) * 256:
        run.step(True)
        assert run.body.state == WALK
    for _ in range(30):
        run.step(True)
    assert run.body.tucked


@pytest.mark.parametrize(("speed", "is_tucked"), [(287, False), (288, True)])
def test_a_ball_stays_tucked_down_to_walking_pace(speed, is_tucked):
    run = EndlessRun(1)
    run.body.place(20, 0, speed)
    run.step(True)
    assert run.body.tucked == is_tucked
