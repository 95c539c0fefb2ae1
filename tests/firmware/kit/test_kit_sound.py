"""The text of sounds, and a tune and effects on one buzzer."""

import struct

import pytest

from picoslope.audio import make_sound
from picoslope.kit.mixer import Mixer
from picoslope.kit.own_game import Kit
from picoslope.kit.save_file import SAVE
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.saves.memory import Memory
from picoslope_tools.build.assets import game_data
from support.saved import save_with


def notes(*arguments):
    return list(struct.iter_unpack("<HB", make_sound(*arguments)))


def test_every_note_has_its_equal_tempered_pitch_to_the_hertz():
    sharps = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]
    flats = ["c", "Db", "d", "Eb", "Fb", "E#", "Gb", "g", "Ab", "a", "bb", "b"]
    for number in range(9 * 12):
        exact = 440 * 2 ** ((number - 57) / 12)
        for names in (sharps, flats):
            [(hertz, _)] = notes(f"{names[number % 12]}{number // 12}")
            assert hertz == pytest.approx(exact, abs=0.51)


def test_lengths_are_in_beats_and_a_repeated_note_is_sounded_twice():
    assert notes("A4*2|.\n 660 660", 10) == [(440, 20), (0, 10), (660, 9), (0, 1), (660, 10)]
    assert notes("A4*300") == [(440, 255), (440, 45)]


def test_a_tune_can_be_the_bytes_of_a_file_and_have_a_web_pages_spaces():
    assert notes("A4\u00a0660\r\n".encode()) == notes("A4\u00a0660") == [(440, 1), (660, 1)]
    with pytest.raises(ValueError, match="is not a note"):  # as on a Pico, where it is no space
        make_sound("A4\u2003660")


@pytest.mark.parametrize("word", ["H4", "C", "C#", "C9", "C44", "5", "C4*", "C4*0", "C4*1.5", "*2"])
def test_a_word_that_is_not_a_note_is_named(word):
    with pytest.raises(ValueError, match=word.replace("*", r"\*")):
        make_sound(f"C4 {word}")


def test_half_a_beat_is_blamed_on_its_length_and_not_its_pitch():
    with pytest.raises(ValueError, match="whole number of beats"):
        make_sound("C4*0.5", beat=8)


class Listener:
    def __init__(self):
        self.hertz = 0
        self.mixer = Mixer(lambda hertz: setattr(self, "hertz", hertz))

    def hears(self, ticks):
        return [self.mixer.update() or self.hertz for _ in range(ticks)]


def test_an_effect_interrupts_a_tune_which_keeps_time_and_loops_without_a_gap():
    listener = Listener()
    listener.mixer.play_tune(make_sound("100 200*2", beat=3))
    assert listener.hears(2) == [100, 100]
    listener.mixer.play(make_sound("900 . 800"))
    assert listener.hears(11) == [900, 0, 800, 200, 200, 200, 200, 100, 100, 100, 200]
    listener.mixer.on = False
    assert listener.hears(5) == [0] * 5
    listener.mixer.on = True
    assert listener.hears(1) == [100]
    listener.mixer.stop_tune()
    assert (listener.hears(20), listener.mixer.tune_is_playing()) == ([0] * 20, False)


def test_a_tune_that_does_not_loop_ends():
    listener = Listener()
    listener.mixer.play_tune(make_sound("100*2"), loop=False)
    assert (listener.hears(2), listener.mixer.tune_is_playing()) == ([100, 100], True)
    assert (listener.hears(2), listener.mixer.tune_is_playing()) == ([0, 0], False)


@pytest.mark.parametrize(
    ("save", "on"), [(save_with("sound 0"), False), (save_with("sound 1"), True), (b"x", True)]
)
def test_a_game_starts_with_the_players_sound_setting_and_leaves_our_save_alone(save, on):
    store = Memory({SAVE: save})
    assert Kit(HostBoard(game_data(), saves=store), pytest.fail).sound.on is on
    assert store.files == {SAVE: save}
