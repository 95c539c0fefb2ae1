"""What a level does for a player who is stuck, has come back, or cannot see ahead."""

import numpy as np
import pytest

from picoslope.engine import AIR, CHECKPOINT, GEM, GOAL, SIGN, START
from picoslope_sim.desktop.pictures import pixels
from picoslope_tools.levels.drawing import Mark
from picoslope_tools.script import parse_script
from picoslope_tools.solve.judging import sight_of
from support.playing import Session, course
from support.worlds import World, grid

POST = Mark(CHECKPOINT, 40, 40, 1, 10)


def flat(x):
    return 50


def spikes(x, y):
    return (abs(x - 56) < 4) & (y > 44) & (y < 50)


def cliff(floor=lambda x: 300, hazards=None):
    xs, ys = grid(400, 320)
    marks = [Mark(START, 10, 20, 1, 1), Mark(GOAL, 390, 200, 1, 1)]
    ground = ys >= np.where(xs < 60, 50, floor(xs))
    return World(ground, marks=marks, hazards=hazards and hazards(xs, ys)).data


def test_the_pause_offers_the_checkpoint_once_there_is_one_and_keeps_the_clock_and_gems():
    session = Session(course(flat, POST, Mark(GEM, 60, 45, 1, 1)))
    assert not session.press("R*9 . U .").shows("BACK TO CHECKPOINT")
    assert session.tap("A").press("R*55 . U .").shows("BACK TO CHECKPOINT")
    attempt = session.scene.attempt
    time = attempt.time
    session.press("D . A")
    assert (attempt.body.x >> 8, attempt.time, attempt.marks.gems) == (40, time, 1)


@pytest.mark.parametrize(("marks", "hint"), [((), "HOLD UP: RETRY"), ((POST,), "UP: CHECKPOINT")])
def test_a_player_who_goes_nowhere_new_for_five_seconds_is_given_a_hint(marks, hint):
    session = Session(course(flat, *marks)).press("R*45")
    assert not session.press("L*30 R*30 " * 4).shows("STUCK?")
    assert session.press("L*30 R*30").shows("STUCK? " + hint)


def test_a_player_who_has_not_set_off_or_is_getting_on_is_given_no_hint():
    session = Session(cliff())
    assert not any(session.press(keys).shows("STUCK?") for keys in [".*60"] * 7 + ["R*60"] * 6)


def test_a_button_that_is_still_held_waits_after_coming_back_and_a_fresh_press_does_not():
    for keys, moves in (("R*30", False), (". R*9", True)):
        session = Session(course(flat, POST, hazard=spikes))
        attempt = session.scene.attempt
        while not attempt.safe_ticks:
            session.press("R")
        assert (session.press(keys).scene.body.x >> 8 > 40) == moves


def test_nothing_hurts_for_a_second_after_coming_back():
    session = Session(course(flat, POST, hazard=spikes)).press("R*42")
    attempt = session.scene.attempt
    assert attempt.lost_ticks
    session.press(bytes(attempt.lost_ticks)).press("R*14 .*46")  # which stops on the spikes
    assert not attempt.lost_ticks
    assert session.press(".").scene.attempt.lost_ticks


def test_each_sign_has_two_seconds_however_soon_the_next_is_passed():
    signs = [(Mark(SIGN, 20, 30, 2, 20), "ONE"), (Mark(SIGN, 40, 30, 2, 20), "TWO")]
    session = Session(course(signs=signs))
    seen = [
        (bool(it.shows("ONE")), bool(it.shows("TWO")))
        for it in map(session.press, ["R*5"] * 9 + [".*5"] * 46)
    ]
    assert seen.count((True, False)) >= 24 <= seen.count((False, True))
    assert seen[-1] == (False, False)


@pytest.mark.parametrize(("row", "line"), [(46, 0), (2, 56)])
def test_a_sign_hides_no_hazard(row, line):
    def hazard(x, y):
        return (abs(x - 70) < 4) & (abs(y - row) < 2)

    signs = [(Mark(SIGN, 0, 30, 20, 20), "MIND THE SPIKES AHEAD")]
    session = Session(course(hazard=hazard, signs=signs)).press(".")
    plain = Session(course(hazard=hazard)).press(".")
    assert session.shows("MIND THE")[1] == line
    assert pixels(plain.frame)[row - 2 : row + 3, 66:75].any()
    assert (pixels(session.frame) == pixels(plain.frame))[row - 2 : row + 3, 66:75].all()


@pytest.mark.parametrize(
    ("level", "pointer"),
    [
        (cliff(), "land1"),
        (cliff(lambda x: 200 + x // 2), "land2"),
        (cliff(lambda x: 319 - x // 2), "land3"),
        (cliff(hazards=lambda x, y: (y > 294) & (y < 300) & (x > 60)), "land4"),
        (cliff(lambda x: np.where(x < 300, 999, 300)), "land4"),
    ],
    ids=["level", "falling", "rising", "spikes", "a pit"],
)
def test_the_end_of_a_fall_is_marked_by_its_kind_before_it_is_in_view(level, pointer):
    session = Session(level).press("R*75")
    body = session.scene.body
    assert body.state == AIR
    assert body.y >> 8 < 130
    assert session.sprite(pointer)


def test_the_mark_is_where_the_body_lands():
    session = Session(cliff()).press("R*75")
    lookout, body = session.scene.lookout, session.scene.body
    foretold = lookout.x
    while body.state == AIR:
        session.press("R")
    assert abs(body.x - foretold) < 3 * 256


def test_the_measure_of_sight_tells_a_marked_landing_from_a_skip_that_outruns_the_screen():
    assert [seen for _, seen in sight_of(cliff(), parse_script("R*130")).landings] == [True]
    xs, ys = grid(3000, 1400)
    hill = World(
        ys >= np.minimum(20 + xs / 2, 1370) + 8 * (xs > 2760), marks=[Mark(START, 9, 9, 1, 1)]
    )
    assert sight_of(hill.data, parse_script("D*360")).landings[-1][1] is False


@pytest.mark.parametrize("name", ["[A]", "[GLIDE]", "[DOWN]", "[LEFT]", "[RIGHT]"])
def test_a_sign_that_names_a_button_is_a_post_and_leaves_the_clock_in_view(name):
    plain = Session(course())
    signed = Session(course(signs=[(Mark(SIGN, 0, 10, 80, 40), name)]))
    assert signed.press(".*5").sprite(name) == (35, 34)
    assert signed.frame[:128] == plain.press(".*5").frame[:128]


def test_a_long_level_is_not_taken_for_places_that_were_visited_earlier():
    """One row up and 181 places along, a place shares its bit with the level's first ones."""
    xs, ys = grid(6500, 96)
    marks = [Mark(START, 10, 60, 1, 1), Mark(CHECKPOINT, 5000, 0, 1, 50)]
    session = Session(World(ys >= np.clip(80 - (xs - 4000) / 20, 50, 80), marks=marks).data)
    session.press("R*400").scene.body.place(4950, 20)
    session.press("R*100").scene.body.place(181 * 32 + 10, 20)
    assert not session.press("R*330").shows("STUCK")


@pytest.mark.parametrize("wait", range(4))
def test_thorns_beyond_the_goal_are_not_warned_of_once_it_is_reached(wait):
    xs, ys = grid(900, 240)
    ground = ys >= np.minimum(20 + xs / 2, 200)
    marks = [Mark(START, 9, 9, 1, 1), Mark(GOAL, 600, 199, 1, 1)]
    level = World(ground, marks=marks, hazards=(abs(xs - 720) < 30) & (abs(ys - 198) < 2))
    session = Session(level.data).press("L" + " ." * wait)
    while session.scene.body.x >> 8 < 585:
        session.press("D")
    assert session.sprite("land4")
    while not session.scene.attempt.finished:
        session.press("D")
    assert not session.press(".*20").sprite("land4")
