"""The firmware and the flasher on the emulated Pico, and the harness's own additions."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from picoslope.engine import LEFT, RIGHT, A
from picoslope_sim.panel import Panel
from picoslope_sim.pico.emulator import DeviceError, EmulatedPico
from picoslope_sim.pico.serial_port import serving
from picoslope_tools.cli import main
from support.screens import find_sprite

pytestmark = pytest.mark.pico

BUS = """
import time
from machine import I2C, Pin
bus = I2C(1, sda=Pin(14), scl=Pin(15), freq=400_000)
"""


def picoslope(*words):
    return subprocess.run(
        [sys.executable, "-m", "picoslope_tools", *words], capture_output=True, text=True
    )


def shows_title(pico):
    return find_sprite(pico.panel.frame(), "logo") is not None


def test_flash_a_blank_pico_then_play_on_it(firmware):
    pico = EmulatedPico()
    pico.run(0.6)
    with serving(pico) as port:
        result = picoslope("flash", "--port", port)
    assert result.returncode == 0, result.stderr
    assert pico.files() == firmware

    pico.panel.power_on()
    pico.reset()
    pico.run_until(lambda: pico.panel.on, 2)
    assert shows_title(pico)

    pico.hold(A)
    pico.run(0.05)
    pico.hold(0)
    pico.run_until(lambda: find_sprite(pico.panel.frame(), "stand"), 1)
    assert not shows_title(pico)
    x, y = find_sprite(pico.panel.frame(), "stand")

    pico.hold(RIGHT)
    pico.run(0.3)
    pico.hold(0)
    pico.run_until(lambda: find_sprite(pico.panel.frame(), "stand"), 1)
    moved_x, moved_y = find_sprite(pico.panel.frame(), "stand")
    # 18 ticks at 1.125 px: speeding up loses as much as slowing down gains, less one tick's worth.
    assert (moved_x - x, moved_y) == (pytest.approx(19, abs=2), y)


def test_flash_keeps_a_foreign_main_and_then_works_over_the_running_game(firmware):
    theirs = {"main.py": b"print('mine')\n", "main_backup.py": b"older", "notes/a.txt": b"hello"}
    pico = EmulatedPico(firmware | theirs | {"picoslope/data/levels.txt": b"stale"})
    pico.run(0.3)
    with serving(pico) as port:
        first = picoslope("flash", "--port", port)
    assert first.returncode == 0, first.stderr
    assert "kept there as main_backup_2.py" in first.stdout
    expected = theirs | firmware | {"main_backup_2.py": theirs["main.py"]}
    assert pico.files() == expected

    pico.run_until(lambda: shows_title(pico), 3)
    with serving(pico) as port:
        second = picoslope("flash", "--port", port)
    assert second.returncode == 0, second.stderr
    assert "kept" not in second.stdout
    assert pico.files() == expected


def test_game_keeps_sixty_ticks_a_second_on_a_real_time_bus(firmware):
    pico = EmulatedPico(firmware | {"main.py": b""}, bus_time=True)
    pico.hold(RIGHT)
    printed = pico.execute(
        "import time\n"
        "from picoslope.board.pico import PicoBoard\n"
        "board = PicoBoard()\n"
        "frames = [bytearray(1024), bytearray(b'\\xff' * 1024)]\n"
        "board.wait()\n"
        "start, ticks = time.ticks_us(), 0\n"
        "for count in range(12):\n"
        "    board.present(frames[count & 1])\n"
        "    ticks += board.wait()\n"
        "print(ticks, time.ticks_diff(time.ticks_us(), start), board.buttons())"
    )
    ticks, microseconds, buttons = map(int, printed.split())
    assert ticks > 12  # every one of these frames overran its tick
    assert ticks == pytest.approx(microseconds * 60 / 1e6, abs=1)
    assert buttons == RIGHT


def test_firmware_waits_for_a_missing_panel_and_finds_it_at_either_address(firmware):
    pico = EmulatedPico(firmware)
    pico.wire.panel = None
    pico.run_until(lambda: b"check the wiring" in pico.console.output, 2)
    assert b"no display on I2C1 (SDA GP14, SCL GP15)" in pico.console.output
    pico.wire.panel = pico.panel = Panel(address=0x3D)
    pico.run_until(lambda: shows_title(pico), 0.5)


def test_left_and_a_at_power_on_skip_the_game(firmware):
    pico = EmulatedPico(firmware)
    pico.hold(LEFT | A)
    pico.run_until(lambda: b">>> " in pico.console.output, 2)
    assert b"the game was not started" in pico.console.output
    assert any(pico.panel.frame())
    assert not shows_title(pico)


def test_emulate_records_what_the_panel_shows(tmp_path):
    out = tmp_path / "last.png"
    assert main(["emulate", "--keys", ".*2 A*3 .*14", "--record", str(out)]) == 0
    frame = np.packbits(np.asarray(Image.open(out))[::4, ::4], axis=0, bitorder="little").tobytes()
    assert find_sprite(frame, "stand")


def test_usb_host_is_quiet_while_it_has_nothing_to_send():
    pico = EmulatedPico()
    pico.execute("pass")
    packets = []
    usb = pico.mcu.usb_ctrl
    deliver = usb.endpoint_read_done
    usb.endpoint_read_done = lambda *packet: (packets.append(packet), deliver(*packet))
    pico.run(0.05)
    assert packets == []
    assert pico.execute("print(6 * 7)") == "42\n"


def test_a_byte_on_the_bus_takes_nine_clocks():
    printed = EmulatedPico(bus_time=True).execute(
        BUS + "data = b'\\x40' + bytes(199)\nstart = time.ticks_us()\nbus.writeto(0x3C, data)\n"
        "print(time.ticks_diff(time.ticks_us(), start))"
    )
    assert int(printed) == pytest.approx(201 * 9 / 0.4, rel=0.03)


@pytest.mark.parametrize("bus_time", [False, True])
def test_an_absent_address_is_refused_cleanly_and_the_next_write_works(bus_time):
    pico = EmulatedPico(bus_time=bus_time)
    with pytest.raises(DeviceError, match="EIO"):
        pico.execute(BUS + "bus.writeto(0x3D, b'\\x00\\xaf')")
    assert not pico.panel.on
    assert pico.execute("print(bus.writeto(0x3C, b'\\x00\\xaf'))") == "2\n"
    assert pico.panel.on


def test_a_panel_hears_only_the_pins_that_it_is_wired_to():
    with pytest.raises(DeviceError, match="EIO"):
        EmulatedPico().execute(
            BUS.replace("14", "10").replace("15", "11") + "bus.writeto(0x3C, b'\\x00\\xaf')"
        )


def test_dma_feeds_the_bus_as_fast_as_it_drains():
    pico = EmulatedPico(bus_time=True)
    printed = pico.execute(
        BUS + "import array, rp2\n"
        "bus.writeto(0x3C, b'\\x00\\xe3')\n"
        "words = array.array('H', [0x40] + list(range(100)))\n"
        "words[-1] |= 0x200\n"
        "dma = rp2.DMA()\n"
        "control = dma.pack_ctrl(size=1, inc_write=False, treq_sel=34)\n"
        "dma.config(read=words, write=0x40048010, count=len(words), ctrl=control, trigger=True)\n"
        "time.sleep_ms(1)\n"
        "print(dma.active())\n"
        "time.sleep_ms(3)\n"
        "print(dma.active())"
    )
    assert printed.split() == ["True", "False"]
    assert pico.panel.ram[:100] == bytes(range(100))
