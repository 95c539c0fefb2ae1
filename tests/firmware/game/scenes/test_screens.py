"""The screens between games. None of these tests presses B, which a handheld may lack."""

import itertools

import numpy as np
import pytest

from picoslope.engine.terrain.level import LOOKS
from picoslope.game.routes import Route
from picoslope.game.storage.catalogue import Card, time_text
from picoslope.game.storage.saves import SAVE
from picoslope_sim.desktop.pictures import pixels
from picoslope_sim.saves.memory import Memory
from picoslope_tools.sources import built_in_levels
from support.playing import FINISH, Session, course, proof
from support.saved import progress_in, save_with


def having_finished(*levels):
    cards = {level: Card(Session().files[f"levels/{level}.lvl"]) for level in levels}
    lines = [f"level {card.fingerprint} 9000 1 {level}" for level, card in cards.items()]
    return Memory({SAVE: save_with(*lines)})


def test_title_shows_the_logo_and_moves():
    session = Session()
    assert len(set(session.film(".*60"))) > 20
    assert session.sprite("logo")
    assert session.shows("PRESS A")


def test_a_twice_starts_the_first_level_without_also_jumping():
    session = Session().press("A . A*30")
    assert session.shows("RIGHT: WALK")
    assert session.sprite("stand")


def test_left_alone_the_title_plays_each_worlds_demo_in_silence_and_saves_nothing():
    session = Session()
    looks = set()
    for _ in range(5):
        assert session.press(".*490").shows("DEMO")
        looks.add(bytes(session.game.shared.scenery._motif))
        demo = session.scene
        while session.scene is demo:
            session.press(".")
        assert demo._play.attempt.finished
    assert len(looks) == 5
    assert not any(hertz for tick, hertz in session.tones if tick > 480)
    assert not session.saves.files
    assert session.press(".*500 R").sprite("logo")


def test_finishing_shows_a_medal_and_opens_the_next_two_levels():
    session = Session().tap("AA").finish(gems=True)
    assert session.shows(time_text(len(proof("first-steps", True))).decode())
    assert session.shows("GEMS 3/3")
    session.tap("RA").finish()
    assert session.sprite("star")
    assert session.tap("A").scene.level == "rollers"
    assert session.tap("UUA").shows("1-2 ROLLERS")
    assert session.sprite("star")
    assert session.tap("RRA").shows("FINISH THE ONE BEFORE")
    assert session.tap("LA").scene.attempt
    assert session.scene.level == "the-wall"


@pytest.mark.parametrize(("medal", "late"), [(m, late) for m in range(4) for late in (0, 1)])
def test_a_medal_is_won_at_its_time_and_not_a_tick_after(medal, late):
    session = Session("rollers")
    times, keys = Card(session.files["levels/rollers.lvl"]).times, proof("rollers")
    session.press(bytes([32]) + bytes(times[medal] + late - len(keys) - 1)).finish()
    assert session.sprite(("star", "gold", "silver", "bronze", "done")[medal + late])


def test_the_campaign_opens_at_the_first_level_still_to_do_and_leads_back_to_the_title():
    session = Session(saves=having_finished(*list(built_in_levels())[:9])).tap("A")
    assert session.shows("9/40")
    assert session.tap("A").shows("2-2 ROUND TRIP")
    assert session.tap("UU").shows("MACHINES")
    assert session.tap("RRRRRRRR").shows("1-1 FIRST STEPS")
    assert session.tap("LAL").sprite("logo")


def test_each_world_looks_unlike_the_others_even_on_the_same_ground():
    views = [pixels(Session(course(look=at)).frame) for at in range(len(LOOKS))]
    assert min((one != other).sum() for one, other in itertools.combinations(views, 2)) > 400


def test_progress_follows_a_levels_name_and_not_its_place():
    files = {"campaign.txt": b"new pogo rollers first-steps needle swoop"}
    session = Session(saves=having_finished("first-steps"), files=files).tap("AA")
    assert session.shows("NO TIME YET")
    assert session.tap("R").shows("FINISH THE ONE BEFORE")
    assert session.tap("R").shows("BEST 150.00")


def test_the_owners_levels_are_listed_and_scroll_and_keep_times():
    own = {f"own/level-{number}.lvl": course() for number in range(7)} | {"own/notes.txt": b""}
    session = Session(files=own).tap("ADA")
    assert session.shows("LEVEL 1 OF 7")
    assert session.tap("UU").shows("LEVEL 6")
    assert not session.shows("LEVEL 0")
    assert session.tap("A").press(FINISH).tap("A").shows("LEVEL 7 OF 7")
    assert session.shows("1.36")
    assert session.tap("DA").shows("CAMPAIGN")


def test_a_damaged_level_of_the_owners_is_reported_and_skipped(capsys):
    session = Session(files={"own/a.lvl": b"rubbish", "own/b.lvl": course()}).tap("ADAA")
    assert session.shows("CANNOT PLAY A")
    assert "Cannot play a: it is not a picoslope level" in capsys.readouterr().out
    assert session.tap("A").shows("LEVEL 1 OF 1")
    assert session.tap("A").sprite("stand") == (7, 42)


def test_quit_is_offered_only_to_a_handhelds_own_menu_and_waits_for_the_button_to_come_up():
    assert not Session().tap("A").shows("QUIT")
    session = Session()
    session.board.can_quit = True
    assert session.tap("AU").press("A*30").shows("QUIT")
    with pytest.raises(SystemExit):
        session.press(".")


def test_the_count_of_finished_levels_scrolls_away_with_the_campaign():
    session = Session(files={"own/a.lvl": course()})
    session.board.can_quit = True
    assert session.tap("ADD").shows("CAMPAIGN")
    assert session.shows("0/40")
    assert not session.tap("D").shows("CAMPAIGN")
    assert not session.shows("0/40")


def test_with_the_sound_off_nothing_is_heard_even_after_a_restart():
    session = Session().tap("AUAA")
    assert session.shows("OFF")
    again = Session(course(), session.saves).press("A*40 " + FINISH)
    assert not any(hertz for _, hertz in again.tones)


def test_the_screen_stays_turned_after_a_restart():
    turned = Session(saves=Session().tap("AUADDDA").saves)
    assert np.array_equal(pixels(turned.frame), pixels(Session().frame)[::-1, ::-1])


def test_erasing_asks_first_and_keeps_the_settings():
    saves = Session(course()).press(FINISH).saves
    session = Session(saves=saves).tap("AUAAUUA")
    before = dict(saves.files)
    assert session.shows("ERASE PROGRESS?")
    assert session.tap("A").shows("SETTINGS")
    assert saves.files == before
    assert session.tap("ADA").shows("ERASED")
    assert list(saves.files) == [SAVE]
    progress = progress_in(saves.files[SAVE])
    assert (progress.records, progress.settings["sound"]) == ({}, 0)


def test_a_route_with_no_scene_is_an_error():
    with pytest.raises(ValueError, match="no scene is known for Route"):
        Session(first=Route())
