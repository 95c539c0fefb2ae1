"""What users meet, on the emulated Pico, where the panel is written by DMA."""

import numpy as np
import pytest
from rp2040py.gpio_pin import GPIOPinState

from picoslope.engine import DOWN, LEFT, RIGHT, A
from picoslope.game.storage.saves import SAVE
from picoslope_sim.emulator.panel import SSD1306
from picoslope_sim.emulator.pico import EmulatedPico
from support.builds import with_modules
from support.emulated import (
    press,
    read_text,
    shows_title,
    standing_at,
    start_level,
    without_physics,
)
from support.saved import save_with

pytestmark = pytest.mark.pico

FUNCTION_PWM = 4
NOISE = """
import machine, os, time
from picoslope.board.boot import boot

def play(board):
    machine.PWM(machine.Pin(18), freq=440, duty_u16=30000)
    board.after_loading()
    print("sounding")
    for frames in range({frames}):
        board.wait()
        board.present(bytearray(bytes([frames & 255]) * 1024))
    board.no_such_thing

boot(play)
"""


@pytest.fixture(scope="module")
def booted(firmware):
    pico = EmulatedPico(firmware, bus_time=True)
    start_level(pico)
    return pico


@pytest.fixture
def pico(booted):
    """In a level, standing still. A boot is slow, so the tests share one and leave it so."""
    booted.run_until(lambda: standing_at(booted), 2)
    booted.run(0.05)
    booted.console.take()
    return booted


def ground(frame):
    """The picture below the clock."""
    return frame[256:]


def assert_quiet(pico):
    """The REPL is free, and nothing is left running."""
    pico.run_until(lambda: pico.console.output.endswith(b">>> "), 2)
    assert not any(channel.active for channel in pico.mcu.dma.channels)
    assert pico.mcu.gpio[18].function_select != FUNCTION_PWM
    assert pico.wire.idle


def test_a_loose_wire_pauses_the_game_and_everything_comes_back(pico):
    before, (x, _) = pico.panel.frame(), standing_at(pico)
    pico.run_until(lambda: not pico.wire.idle, 1)
    pico.wire.panel = None
    pico.panel.power_on()
    pico.run(0.06)
    pico.hold(RIGHT)
    pico.run(1)
    pico.hold(0)
    assert b"no display on I2C1 (SDA GP14, SCL GP15)" in pico.console.output

    pico.wire.panel = pico.panel
    pico.run_until(lambda: ground(pico.panel.frame()) == ground(before), 0.5)
    pico.run(0.3)
    assert standing_at(pico)[0] - x <= 1  # a second of walking would be 60
    assert not pico.led


def test_sda_held_low_in_play_is_clocked_free(pico):
    before = pico.panel.frame()
    pico.panel.power_on()
    pico.wire.hold_sda(9)
    pico.run_until(lambda: ground(pico.panel.frame()) == ground(before), 0.4)


def test_a_transfer_that_stalls_is_given_up_and_tried_again(pico):
    before = pico.panel.frame()
    pico.wire.stretch = 10
    pico.run(0.5)
    pico.wire.stretch = 0
    assert b"a write timed out" in pico.console.output
    pico.panel.power_on()
    pico.run_until(lambda: ground(pico.panel.frame()) == ground(before), 0.6)


def test_a_panel_that_loses_power_unnoticed_heals_within_two_seconds(pico):
    before = pico.panel.frame()
    pico.run_until(lambda: pico.wire.idle, 1)
    pico.panel.power_on()
    pico.run_until(lambda: ground(pico.panel.frame()) == ground(before), 2)
    assert b"no display" not in pico.console.output


def test_a_press_of_a_third_of_a_millisecond_is_seen_wherever_it_falls(pico):
    for _ in range(5):
        pico.run_until(lambda: standing_at(pico), 0.5)
        pico.run(0.037)
        pico.hold(DOWN)
        pico.run(0.0003)
        pico.hold(0)
        pico.run_until(lambda: not standing_at(pico), 0.05)


def test_a_jump_sounds_its_notes_on_the_buzzers_pin_and_then_leaves_it_low(firmware):
    pico = EmulatedPico(firmware | {"picoslope/saves/" + SAVE: save_with("music 0")})
    start_level(pico)
    rises = []
    buzzer = pico.mcu.gpio[18]
    buzzer.add_listener(lambda state, _: state == GPIOPinState.HIGH and rises.append(pico.now))
    press(pico, "A*12")
    hertz = 1 / np.diff(rises)
    for pitch in (400, 520, 660):
        assert np.isclose(hertz, pitch, rtol=0.02).sum() >= 3
    assert rises[-1] - rises[0] == pytest.approx(4 / 60, abs=0.01)
    assert buzzer.value == GPIOPinState.LOW


def test_with_no_panel_it_blinks_and_says_so_until_one_answers_at_either_address(firmware):
    pico = EmulatedPico(firmware)
    pico.wire.panel = None
    pico.run_until(lambda: b"check the wiring" in pico.console.output, 2)
    assert b"no display on I2C1 (SDA GP14, SCL GP15) at 0x3C or 0x3D" in pico.console.output
    for lit in (True, False, True, False):
        pico.run_until(lambda lit=lit: pico.led == lit, 0.4)
    pico.run(3)
    pico.wire.panel = pico.panel = SSD1306(address=0x3D)
    pico.run_until(lambda: shows_title(pico), 0.5)


def test_a_reset_in_mid_transfer_that_leaves_sda_low(firmware):
    noise = {"main.py": NOISE.format(frames=999).encode()}
    pico = EmulatedPico(without_physics(firmware) | noise, bus_time=True)
    pico.run_until(lambda: pico.panel.on and not pico.wire.idle, 2)
    pico.reset()
    pico.wire.hold_sda(9)
    pico.panel.power_on()
    pico.run_until(lambda: pico.panel.on, 1)
    assert b"no display" not in pico.console.output


@pytest.mark.parametrize("plugged", [True, False])
def test_ctrl_c_stops_dma_and_sound_and_gives_the_repl(firmware, plugged):
    noise = {"main.py": NOISE.format(frames=999).encode()}
    pico = EmulatedPico(without_physics(firmware) | noise, bus_time=True)
    pico.wire.panel = pico.panel if plugged else None
    pico.run_until(lambda: b"sounding" in pico.console.output, 2)
    pico.run(0.1)
    assert pico.mcu.gpio[18].function_select == FUNCTION_PWM
    assert any(channel.active for channel in pico.mcu.dma.channels) == plugged
    pico.console.send(b"\x03")
    assert_quiet(pico)
    assert not pico.led
    assert "picoslope/crash.txt" not in pico.files()
    assert read_text(pico) == (["Stopped.", "Reset to play."] if plugged else [])


def test_a_crash_stops_dma_and_sound_is_shown_and_is_kept(firmware):
    noise = {"main.py": NOISE.format(frames=4).encode()}
    pico = EmulatedPico(without_physics(firmware) | noise, bus_time=True)
    assert_quiet(pico)
    kept = pico.files()["picoslope/crash.txt"].decode()
    assert 'File "main.py", line 12, in play\nAttributeError' in kept
    assert kept.replace("\n", "\r\n") in pico.console.output.decode()
    assert pico.panel.contrast < 16
    lines = read_text(pico)
    assert lines[:2] == ["Game crashed:", "AttributeError"]
    assert lines[-1] == "picoslope doctor"


def test_a_damaged_file_of_the_game_is_a_crash_like_any_other(firmware):
    pico = EmulatedPico(firmware | with_modules({"game/app.mpy": b"rubbish"}))
    assert_quiet(pico)
    assert read_text(pico)[:2] == ["Game crashed:", "ValueError"]


def test_left_and_a_at_power_on_skip_the_game_and_the_panel_says_so(firmware):
    pico = EmulatedPico(without_physics(firmware))
    pico.hold(LEFT | A)
    assert_quiet(pico)
    assert b"the game was not started" in pico.console.output
    assert read_text(pico)[:3] == ["Game skipped:", "Left and A", "are held."]


IMPORTING = """
import sys
import picoslope.runtime
for _ in range(25):
    try:
        print("importing")
        while True:
            import picoslope.board.ticker
            del sys.modules["picoslope.board.ticker"]
    except BaseException as error:
        print(type(error).__name__)
"""


def test_ctrl_c_is_never_lost_while_modules_are_being_imported(firmware):
    pico = EmulatedPico(firmware | {"main.py": IMPORTING.encode()})
    for turn in range(25):
        pico.run_until(lambda turn=turn: pico.console.output.count(b"importing") > turn, 1)
        pico.run(0.01 + 0.00037 * turn)
        pico.console.send(b"\x03")
    pico.run(0.1)
    assert pico.console.output.count(b"KeyboardInterrupt") == 25


LISTING = """
import os, picoslope
def walk(folder):
    os.statvfs(folder or "/")
    for name, kind, *_ in os.ilistdir(folder or "/"):
        os.stat(f"{folder}/{name}")
        if kind == 0x4000:
            walk(f"{folder}/{name}")
        else:
            print(f"{folder}/{name}"[1:])
walk("")
"""


def test_a_tool_can_list_every_file_while_the_packs_are_mounted(firmware):
    printed = EmulatedPico(firmware | {"main.py": b""}).execute(LISTING)
    assert sorted(printed.split()) == sorted(firmware)
