"""The tunes, and the sounds that share the buzzer with them."""

import itertools
import struct

import pytest

from picoslope.engine.terrain.level import LOOKS
from picoslope.game import sounds
from picoslope.game.storage.saves import SAVE
from picoslope.kit.sound import THEN_REST, Sound
from picoslope_sim.saves.memory import Memory
from picoslope_tools.build.assets import game_data
from picoslope_tools.build.tunes import compile_tune
from picoslope_tools.sources import worlds
from support.playing import Session, course
from support.saved import save_with


def notes(sound):
    return [hertz % THEN_REST for hertz, _ in struct.iter_unpack("<HB", sound) if hertz]


def played(tune):
    """The pitch of each tick, once through."""
    tones, pitches = [0], []
    sound = Sound(tones.append)
    sound.play_tune(tune, False)
    while sound.tune_is_playing():
        sound.update()
        pitches.append(tones[-1])
    return pitches[:-1]


def heard(session):
    return [hertz for _, hertz in session.tones if hertz]


def without_music(level):
    return Session(level, Memory({SAVE: save_with("music 0")}))


def test_a_tune_is_read_from_text_and_each_note_ends_early():
    tune = compile_tune("; A comment\nbeat 10\nA4 . | A5*2  ; and another\n")
    assert [(hertz, len(list(it))) for hertz, it in itertools.groupby(played(tune))] == [
        (440, 7), (0, 13), (880, 17), (0, 3),
    ]  # fmt: skip
    with pytest.raises(ValueError, match="beat 8"):
        compile_tune("A4 B4")


def test_the_title_and_each_world_play_a_tune_of_their_own():
    sessions = {"title": Session()} | {look: Session(worlds()[look][0]) for look in LOOKS}
    openings = set()
    for name, session in sessions.items():
        played = heard(session.press(".*150"))
        assert played == notes(game_data()["tunes/" + name])[: len(played)]
        openings.add(tuple(played[:6]))
    assert len(openings) == 6


@pytest.mark.parametrize("look", LOOKS)
def test_a_worlds_tune_lasts_as_long_as_a_finale_must(look):
    tune = game_data()["tunes/" + look]
    assert len(played(tune)) >= 45 * 60


def test_an_effect_takes_the_buzzer_and_the_tune_keeps_time_under_it():
    still, jumping = (Session(course()).press(keys) for keys in (".*200", ".*20 A*4 .*176"))
    assert [hertz for tick, hertz in jumping.tones if 20 < tick < 25] == notes(sounds.JUMP)
    assert [it for it in jumping.tones if it[0] > 99] == [it for it in still.tones if it[0] > 99]


def test_the_music_has_its_own_setting_which_is_kept():
    saves = Session().tap("AUADA").saves
    assert b"music 0\n" in saves.files[SAVE]
    assert heard(Session(course(), saves).press(".*60 A*4 .*4")) == notes(sounds.JUMP)


def test_rolling_rises_in_pitch_with_speed_after_the_sound_of_tucking():
    played = heard(without_music(course(lambda x: 25 + x * 3 // 10)).press("D*45"))
    assert played[:3] == notes(sounds.TUCK_IN)
    assert len(played) > 6
    assert played[3:] == sorted(played[3:])


def test_gliding_whistles():
    plain, gliding = (heard(without_music(course()).press(it)) for it in ("A*18 .*14", "A*50"))
    assert len(set(gliding) - set(plain)) == 1


def test_each_medal_has_its_fanfare():
    fanfares = set()
    for times in ((90, 99, 120), (9, 99, 120), (9, 19, 120), (9, 19, 29)):
        session = without_music(course(medals=times)).press("R*85 .*45")
        session.tones.clear()
        fanfares.add(tuple(heard(session.press(".*90"))))
    assert len(fanfares) == 4
