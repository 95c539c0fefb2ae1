"""Endless: one button, against the clock."""

import pytest

from picoslope.engine import AIR, A
from picoslope.game.routes import ToEndless
from picoslope.game.rules.endless_rules import BROKEN, CLEAN, FEVER, LAUNCHED, EndlessRun
from picoslope.game.rules.great_hills import GreatHills
from picoslope_sim.desktop.pictures import pixels
from picoslope_tools.device.bench.courses import fly
from support.playing import Session


def flown(seed, keys):
    """The flight, and for each landing that counted: what it was, and what it won."""
    flight, landings = EndlessRun(seed), []
    for buttons in keys:
        score, ticks = flight.score, flight.ticks_left
        if (news := flight.step(bool(buttons))) not in (0, LAUNCHED):
            landings.append((news, flight.score - score, flight.ticks_left - ticks))
    return flight, landings


def test_timing_the_dives_beats_holding_the_button_or_leaving_it_and_still_ends():
    skilled = flown(3, fly(3, 20_000))[0]
    assert skilled.ticks_left == 0
    for keys in (bytes([A]) * 2000, bytes([A]) + bytes(2000)):
        assert skilled.score > 5 * flown(3, keys)[0].score


def test_clean_landings_chain_and_win_time_and_a_bad_one_ends_the_chain():
    landings = flown(2, fly(2, 2500))[1]
    chain = longest = 0
    for news, points, ticks in landings:
        chain = min(chain + 1, 9) if news != BROKEN else 0
        longest = max(longest, chain)
        prize = 10 * chain * (2 if chain >= 5 else 1)
        assert points - prize in (0, 1, 2)  # it may also pass a point for distance
        assert (ticks > 0) == (news != BROKEN)
        assert (news == FEVER) == (chain == 5)
    assert longest >= 5
    assert BROKEN in [news for news, _, _ in landings]


def test_the_picture_is_the_hills_at_half_size():
    hills = GreatHills(5)
    hills.extend(100 * 256)
    session = Session(first=ToEndless(5))
    shown, view = pixels(session.frame), session.game.scene.view
    for x in range(30, 128):
        top = hills.top(2 * (view.left + x)) // 2 - view.top
        assert shown[top, x]
        assert top < 20 or not shown[top - 1, x]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_good_player_soars_for_two_seconds_with_the_ground_in_view_and_reaches_other_lands(seed):
    session = Session(first=ToEndless(seed))
    run = session.scene.run
    flown, longest, lands = 0, 0, set()
    for buttons in fly(seed, 1800):
        session.press(bytes([buttons]))
        flown = flown + 1 if run.body.state == AIR else 0
        longest = max(longest, flown)
        lands.add(session.scene.land)
        if flown == 70:
            view = session.scene.view
            assert run.hills.top(run.body.x >> 8) * 256 // view.scale - view.top < 64
    assert longest >= 120
    assert len(lands) > 1


def test_with_a_alone_a_run_is_played_scored_kept_and_played_again():
    keys = fly(1, 400)
    session = Session().tap("ADAA")
    assert session.press(".*100").shows("HOLD A TO DIVE")
    flight = session.scene.run
    session.press(keys)
    while flight.ticks_left:
        session.press(".")
    assert session.shows("TIME UP!")
    assert session.press(".*69").tap("AAA").shows(f"NEW BEST {flight.score}")  # it is not skipped
    assert session.press(".*40").tap("A").shows("HOLD A TO DIVE")
    assert Session(saves=session.saves).tap("ADA").shows(f"1.  {flight.score}")


def test_a_seed_that_is_entered_gives_the_same_hills_anywhere():
    session = Session().tap("ADA" + "RUU" + "RD" + "RR" + "UU" + "A")
    assert session.scene.seed == 2903
    assert (
        session.frame == Session(first=ToEndless(2903)).frame != Session(first=ToEndless(1)).frame
    )


def test_any_picks_a_seed_by_the_moment_of_the_press():
    seeds = {Session().tap("ADARRRRR").press(f".*{wait} A").scene.seed for wait in range(1, 9)}
    assert len(seeds) == 8


def dives_onto_downslopes(seed):
    """For each long flight that ends so: the share of its energy that was kept, and the verdict."""
    run, flown = EndlessRun(seed), 0
    body = run.body
    for buttons in fly(seed, 1200):
        before = body.vx**2 + body.vy**2
        verdict = run.step(bool(buttons))
        if body.state != AIR and flown > 20 and body.tucked and body.angle > 128 and body.speed > 0:
            yield body.speed**2 / before, verdict
        flown = flown + 1 if body.state == AIR else 0
        if verdict == LAUNCHED:  # after which any such dive is clean
            flown = -999


def test_a_dive_onto_a_downslope_is_clean_only_if_it_keeps_five_eighths_of_its_energy():
    dives = [dive for seed in range(12) for dive in dives_onto_downslopes(seed)]
    clean = [kept for kept, verdict in dives if verdict in (CLEAN, FEVER)]
    others = [kept for kept, verdict in dives if verdict not in (CLEAN, FEVER)]
    assert 0.55 < max(others) <= 5 / 8 < min(clean) < 0.7
