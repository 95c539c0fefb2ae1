"""What the harness adds to rp2040py, and `picoslope emulate`."""

import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from picoslope_sim.emulator.pico import DeviceError
from picoslope_tools.cli import main
from support.emulated import blank
from support.large import padded
from support.playing import course
from support.screens import find_sprite, find_text

pytestmark = pytest.mark.pico

BUS = """
import time
from machine import I2C, Pin
bus = I2C(1, sda=Pin(14), scl=Pin(15), freq=400_000)
"""


@pytest.mark.parametrize(
    ("keys", "find", "shown"),
    [(".*2", find_sprite, "logo"), (".*2 A*3 .*40", find_text, "CAMPAIGN")],
)
def test_emulate_records_what_the_panel_shows(tmp_path, keys, find, shown):
    out = tmp_path / "last.png"
    assert main(["emulate", "--board", "picoboy", "--keys", keys, "--record", str(out)]) == 0
    frame = np.packbits(np.asarray(Image.open(out))[::4, ::4], axis=0, bitorder="little").tobytes()
    assert find(frame, shown)


def test_more_levels_than_the_flash_holds_are_refused_in_a_line(tmp_path, capsys):
    for number in range(30):
        (tmp_path / f"big{number}.lvl").write_bytes(padded(course(), 60_000))
    assert main(["emulate", "--levels", str(tmp_path), "--keys", "."]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "has more levels than a Pico's flash holds" in line


@pytest.mark.parametrize("options", [["--blank"], ["--blank", "--keys", "R*9"]])
def test_a_serving_emulator_ends_when_it_is_told_to(options):
    command = [sys.executable, "-m", "picoslope_tools", "emulate", "--serve", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any(line.startswith("Booting") for line in process.stdout)
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(1)
            process.send_signal(signal.SIGTERM)
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_usb_host_is_quiet_while_it_has_nothing_to_send():
    pico = blank()
    pico.execute("pass")
    packets = []
    usb = pico.mcu.usb_ctrl
    deliver = usb.endpoint_read_done
    usb.endpoint_read_done = lambda *packet: (packets.append(packet), deliver(*packet))
    pico.run(0.05)
    assert packets == []
    assert pico.execute("print(6 * 7)") == "42\n"


def test_a_byte_on_the_bus_takes_nine_clocks_at_a_real_picos_357_khz():
    printed = blank(bus_time=True).execute(
        BUS + "data = b'\\x40' + bytes(199)\nstart = time.ticks_us()\nbus.writeto(0x3C, data)\n"
        "print(time.ticks_diff(time.ticks_us(), start))"
    )
    assert int(printed) == pytest.approx(201 * 9 / 0.357, rel=0.03)


@pytest.mark.parametrize("bus_time", [False, True])
def test_an_absent_address_is_refused_cleanly_and_the_next_write_works(bus_time):
    pico = blank(bus_time=bus_time)
    with pytest.raises(DeviceError, match="EIO"):
        pico.execute(BUS + "bus.writeto(0x3D, b'\\x00\\xaf')")
    assert not pico.panel.on
    assert pico.execute("print(bus.writeto(0x3C, b'\\x00\\xaf'))") == "2\n"
    assert pico.panel.on


def test_a_panel_hears_only_the_pins_that_it_is_wired_to():
    with pytest.raises(DeviceError, match="EIO"):
        blank().execute(
            BUS.replace("14", "10").replace("15", "11") + "bus.writeto(0x3C, b'\\x00\\xaf')"
        )


def test_dma_feeds_the_bus_as_fast_as_it_drains():
    pico = blank(bus_time=True)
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


def test_pio_runs_once_it_is_started():
    pico = blank()
    pico.execute(
        "import machine, rp2\n"
        "@rp2.asm_pio(set_init=rp2.PIO.OUT_LOW)\n"
        "def light(): set(pins, 1)\n"
        "lighter = rp2.StateMachine(0, light, freq=2000, set_base=machine.Pin(25))"
    )
    assert not pico.led
    pico.execute("lighter.active(1)")
    pico.run_until(lambda: pico.led, 0.1)


def test_the_first_instruction_of_a_run_may_reset_the_chip():
    """That resets the idle PIO blocks too, which the harness keeps out of a run's way."""
    pico = blank()
    pico.execute("left_over = 1")
    core, ram = pico.mcu.core, 0x20000000
    pico.mcu.write_uint32(0x40010008, 0x1FFFC)  # the watchdog resets all but the oscillators
    pico.mcu.write_uint16(ram, 0x6001)  # str r1, [r0]
    core.registers[0], core.registers[1] = 0x40058000, 1 << 31  # the watchdog's trigger
    core.pc, core.waiting = ram, False
    pico.run(0.1)
    assert pico.execute("print('left_over' in globals())") == "False\n"
