"""What users meet, with the whole game on the real board code. See also test_emulated_faults.py."""

import itertools

import numpy as np
import pytest

from picoslope.engine import DOWN, LEFT, RIGHT, A, B
from picoslope.game.app import Game, run
from picoslope_sim.desktop.pictures import pixels
from picoslope_sim.emulator.panel import SH1106, SSD1306
from picoslope_tools.build.assets import game_data
from support.handheld import Handheld, Pin
from support.screens import find_sprite, find_text

DATA = game_data()


class Playing(Handheld):
    """`ticks` gets the buttons of every tick. Set up faults, then `play`."""

    game = None

    def play(self, seconds, draw=True):
        if not self.game:
            self.pico = self.board(DATA)
            self.game = Game(self.pico)
            self.ticks = []
            update = self.game.update
            self.game.update = lambda buttons: (self.ticks.append(buttons), update(buttons))
        if not draw:
            self.game.scene.draw = self.game.scene.update = lambda *_: None
        self.run(seconds, lambda: run(self.game, self.pico))
        return self

    def start_level(self):
        for buttons in (A, 0, A, RIGHT):
            self.play(0.1).hold(buttons)
        return self.play(0.3)

    def shows_title(self):
        return bool(find_sprite(self.panel.frame(), "logo"))


def test_a_panel_at_the_other_address_is_found():
    handheld = Playing()
    handheld.panel = SSD1306(address=0x3D)
    assert handheld.play(0.1).shows_title()


def test_with_no_panel_the_led_blinks_the_console_names_the_pins_and_it_keeps_trying(capsys):
    handheld = Playing(sda=8, scl=21)
    handheld.plugged = False
    handheld.play(10)
    said = capsys.readouterr().out.splitlines()
    assert set(said) == {
        "picoslope: no display on I2C0 (SDA GP8, SCL GP21) at 0x3C or 0x3D: "
        "check the wiring, or run picoslope doctor"
    }
    assert len(said) == 4  # again for a console that is opened late, but no flood
    assert np.diff([*handheld.attempts, handheld.now]).max() < 0.5
    assert [lit for _, lit in handheld.led[:30]] == [True, False] * 15

    handheld.plugged = True
    assert handheld.play(0.5).shows_title()
    assert handheld.led[-1][1] is False


@pytest.mark.parametrize(("reset", "works"), [(13, True), (None, False)])
def test_a_panel_that_needs_its_reset_pin_gets_it_if_the_board_file_names_one(reset, works):
    handheld = Playing(reset=reset)
    handheld.panel.reset_pin(False)
    assert handheld.play(0.2).shows_title() == works


def test_an_sh1106_sold_as_an_ssd1306_has_a_stripe_until_the_setting_is_changed():
    wrong = Playing()
    wrong.panel = SH1106()
    seen, meant = pixels(wrong.play(0.108).panel.frame()), pixels(wrong.game.frame)
    assert np.array_equal(seen[:, :126], meant[:, 2:])
    assert seen[:16, 126:].any()  # in the sky
    right = Playing(panel="sh1106").play(0.108)
    assert right.panel.frame() == right.game.frame


@pytest.mark.parametrize(("khz", "stretch"), [(1000, 1), (400, 1), (100, 1), (50, 1), (400, 10)])
def test_physics_keeps_sixty_ticks_a_second_on_any_bus_and_nothing_times_out(khz, stretch, capsys):
    handheld = Playing(khz=khz)
    handheld.stretch = stretch
    handheld.play(0.5)
    noise = np.random.default_rng(1)
    handheld.game.scene.draw = lambda frame: frame.__setitem__(slice(None), noise.bytes(1024))
    handheld.play(1)
    before = len(handheld.ticks)
    handheld.play(20)
    assert len(handheld.ticks) - before == pytest.approx(1200, abs=16)  # those of the last frame
    assert "no display" not in capsys.readouterr().out


def test_a_write_that_times_out_is_reported_and_tried_again(capsys):
    handheld = Playing().start_level()
    handheld.stretch = 1000
    handheld.play(1)
    assert "where a write timed out" in capsys.readouterr().out
    handheld.stretch = 1
    handheld.hold(0)
    assert find_sprite(handheld.play(1).panel.frame(), "stand")


@pytest.mark.parametrize("acknowledged", [1, 2, 5, 7, 9, 30])
def test_a_nack_in_the_data_is_noticed_and_everything_is_redrawn(acknowledged):
    handheld = Playing().play(0.3)
    handheld.game.scene.update = lambda *_: None
    handheld.acknowledges = acknowledged
    handheld.panel.ram[:] = bytes(1024)
    handheld.play(0.15)  # far too soon for the rolling strip to have done it
    assert len(handheld.attempts) == 2
    assert handheld.panel.frame() == handheld.game.frame


@pytest.mark.parametrize("clocks", range(1, 10))
def test_sda_held_low_at_power_on_is_clocked_free_and_stopped(clocks):
    handheld = Playing()
    handheld.sda_held_for = clocks
    assert handheld.play(0.1).shows_title()
    assert handheld.stops == 1


def test_a_line_shorted_to_ground_is_reported(capsys):
    handheld = Playing()
    handheld.ground(15, True)
    handheld.play(1)
    assert "a line is held low" in capsys.readouterr().out


def test_a_loose_wire_pauses_the_game_which_goes_on_from_where_it_was():
    handheld = Playing().start_level()
    handheld.plugged = False
    scene = handheld.play(0.05).game.scene
    paused_at = (scene.attempt.time, scene.body.x)
    handheld.panel.power_on()
    handheld.play(5)
    assert (scene.attempt.time, scene.body.x) == paused_at

    handheld.plugged = True
    while scene.attempt.time == paused_at[0]:
        handheld.play(0.04)
    assert scene.attempt.time - paused_at[0] <= 3  # the pause is not made up for
    handheld.hold(0)
    assert handheld.play(0.3).panel.frame() == handheld.game.frame


@pytest.mark.parametrize("after_ms", range(0, 17, 2))
def test_a_press_much_shorter_than_a_frame_counts_once(after_ms):
    handheld = Playing().play(0.2)
    handheld.at(after_ms / 1000, lambda: handheld.hold(DOWN))
    handheld.at(after_ms / 1000 + 0.0005, lambda: handheld.hold(0))
    handheld.play(0.2)
    assert [buttons for buttons, _ in itertools.groupby(handheld.ticks)] == [0, DOWN, 0]


@pytest.mark.parametrize("khz", [400, 100])
@pytest.mark.parametrize("after_ms", range(0, 17, 2))
def test_a_switch_that_rings_both_ways_gives_one_press(after_ms, khz):
    handheld = Playing(khz=khz).play(0.3)
    for start, levels in ((0, (1, 0, 1, 0, 1)), (150, (0, 1, 0, 1, 0))):
        for edge, level in enumerate(levels):
            when = (after_ms + start + 2 * edge) / 1000
            handheld.at(when, lambda level=level: handheld.hold(DOWN * level))
    handheld.play(0.4)
    assert [buttons for buttons, _ in itertools.groupby(handheld.ticks)] == [0, DOWN, 0]


def test_the_title_names_each_button_that_has_been_down_since_power_on():
    handheld = Playing()
    handheld.hold(LEFT | B)
    assert find_text(handheld.play(0.5).panel.frame(), "STUCK BUTTON: LEFT")
    assert find_text(handheld.play(1).panel.frame(), "STUCK BUTTON: B")
    assert set(handheld.ticks) == {0}  # so that the game can be played with the rest

    handheld.hold(0)
    handheld.play(0.1).hold(B)
    assert not find_text(handheld.play(0.1).panel.frame(), "STUCK")
    assert handheld.ticks[-1] == B


def test_left_alone_the_panel_dims_then_goes_off_and_a_press_only_wakes_it():
    handheld = Playing().play(0.1).play(55, draw=False)
    bright = handheld.panel.contrast
    assert handheld.play(10).panel.contrast < bright / 10
    assert handheld.shows_title()
    handheld.hold(LEFT)
    assert handheld.play(0.1).panel.contrast == bright
    assert handheld.ticks[-1] == LEFT

    handheld.hold(0)
    assert handheld.play(295).panel.on
    assert not handheld.play(10).panel.on
    handheld.ticks.clear()
    assert handheld.play(600).ticks == []

    handheld.hold(A)
    assert handheld.play(0.2).shows_title()
    assert (handheld.panel.contrast, set(handheld.ticks)) == (bright, {0})


def test_closing_the_board_silences_the_buzzer_and_the_interrupts():
    handheld = Playing().play(0.1)
    handheld.pico.close()
    assert (Pin(18).mode, Pin(18).level) == (Pin.OUT, 0)
    assert [pin for pin in handheld.pins.values() if pin.handler] == []


def test_a_tone_does_not_drone_on_while_the_panel_is_lost():
    handheld = Playing().start_level()
    handheld.hold(A)
    handheld.play(0.02)
    assert handheld.tones[-1][1]
    handheld.plugged = False
    assert handheld.play(0.1).tones[-1][1] == 0


def test_a_board_with_no_buzzer_plays_in_silence():
    handheld = Playing(buzzer=None).start_level()
    handheld.hold(A)
    assert handheld.play(0.2).game.scene.body.vy < 0
    assert not handheld.tones


@pytest.mark.parametrize("board", ["retro", "picoboy"])
def test_the_screen_turns_and_turns_back_on_each_controller(board):
    handheld = Playing(board).play(0.1)
    for turned in (True, False):
        handheld.pico.adjust(2, turned)
        shown = pixels(handheld.play(0.1, draw=False).panel.frame())
        assert np.array_equal(shown[::-1, ::-1] if turned else shown, pixels(handheld.game.frame))
