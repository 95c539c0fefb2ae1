"""The panel model, judged by Adafruit's driver, and our driver, judged by the model."""

import adafruit_ssd1306
import numpy as np
import pytest

from picoslope.board.ssd1306 import SSD1306
from picoslope_sim.panel import Panel, PanelBus
from picoslope_sim.pictures import pixels


def pictures():
    ys, xs = np.mgrid[:64, :128]
    letter_f = (xs < 9) & (ys < 50) | (ys < 5) & (xs < 60) | (abs(ys - 22) < 3) & (xs < 31)
    noise = np.random.default_rng(1).random((64, 128)) < 0.5
    corners = np.zeros((64, 128), dtype=bool)
    corners[0, 0] = corners[63, 127] = corners[62, 1] = True
    return [letter_f, noise, corners, xs < 0, xs >= 0, letter_f]


def packed(picture):
    return bytearray(np.packbits(picture, axis=0, bitorder="little").tobytes())


def lit_panel():
    panel = Panel()
    driver = SSD1306(PanelBus(panel))
    driver.show(packed(pictures()[0]))
    return panel, driver


def test_adafruits_driver_and_ours_show_the_same_pictures():
    theirs, ours = Panel(), Panel()
    reference = adafruit_ssd1306.SSD1306_I2C(128, 64, PanelBus(theirs))
    driver = SSD1306(PanelBus(ours))
    for picture in pictures():
        reference.fill(0)
        for y, x in zip(*np.nonzero(picture), strict=True):
            reference.pixel(int(x), int(y), 1)
        reference.show()
        driver.show(packed(picture))
        assert np.array_equal(pixels(theirs.frame()), picture)
        assert np.array_equal(pixels(ours.frame()), picture)


def test_model_follows_adafruits_other_commands():
    panel, picture = Panel(), pictures()[0]
    reference = adafruit_ssd1306.SSD1306_I2C(128, 64, PanelBus(panel))
    reference.buffer[1:] = packed(picture)
    reference.rotate(False)
    reference.show()
    assert np.array_equal(pixels(panel.frame()), picture[::-1, ::-1])
    reference.invert(True)
    reference.contrast(9)
    assert np.array_equal(pixels(panel.frame()), ~picture[::-1, ::-1])
    assert panel.contrast == 9
    reference.poweroff()
    assert not any(panel.frame())


@pytest.mark.parametrize(
    "command", [(0x8D, 0x10), (0xDA, 0x02), (0xA8, 31), (0xD3, 5), (0x47,), (0xC0,), (0xA5,)]
)
def test_a_wrong_setting_spoils_the_picture(command):
    panel, _ = lit_panel()
    PanelBus(panel).writeto(0x3C, bytes((0, *command)))
    assert panel.frame() != packed(pictures()[0])


def test_model_refuses_a_command_that_it_does_not_know():
    with pytest.raises(ValueError, match="0x26"):
        PanelBus(Panel()).writeto(0x3C, b"\x00\x26")


def test_panel_equals_the_frame_after_every_random_change():
    panel, driver = lit_panel()
    random = np.random.default_rng(2)
    frame = packed(pictures()[0])
    for _ in range(300):
        for at in random.integers(0, 1024, random.integers(0, 12)):
            frame[at] = random.integers(256)
        driver.show(frame)
        assert panel.frame() == frame


def test_driver_sends_only_what_changed():
    panel, driver = lit_panel()
    frame = packed(pictures()[0])
    before = panel.bytes_received
    driver.show(frame)
    assert panel.bytes_received == before
    frame[700] ^= 1
    driver.show(frame)
    assert panel.bytes_received - before == 1 + 6 + 1 + 1  # address, place, control byte, pixels


def test_driver_starts_again_after_a_short_write():
    class Flaky(PanelBus):
        fail = False

        def writeto(self, address, data):
            return super().writeto(address, data[:3] if self.fail else data)

    panel = Panel(address=0x3D)
    bus = Flaky(panel)
    driver = SSD1306(bus)
    first, second, *_ = map(packed, pictures())
    driver.show(first)
    bus.fail = True
    with pytest.raises(OSError, match="5"):
        driver.show(second)
    bus.fail = False
    panel.power_on()
    driver.show(second)
    assert panel.frame() == second
