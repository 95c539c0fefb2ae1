"""A Raspberry Pi Pico, wired as its profile says."""

import os
from time import sleep_ms, ticks_diff, ticks_ms, ticks_us  # type: ignore[attr-defined]

from machine import I2C, Pin

from picoslope.board import retro as wiring
from picoslope.board.debounce import Debouncer
from picoslope.board.ssd1306 import SSD1306
from picoslope.board.ticker import Ticker
from picoslope.engine.buttons import LEFT, A
from picoslope.engine.native import const
from picoslope.gfx.frame import FRAME_SIZE
from picoslope.gfx.sprites import load_sprites
from picoslope.gfx.text import Font

_DATA = "/picoslope/data/"
_RATED_HZ = const(400_000)


class PicoBoard:
    """The game's Board: see game/board.py."""

    def __init__(self) -> None:
        numbers = (wiring.LEFT, wiring.RIGHT, wiring.UP, wiring.DOWN, wiring.A, wiring.B)
        self._pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number in numbers]
        self._debouncer = Debouncer(len(numbers))
        self._panel = SSD1306(
            I2C(wiring.I2C, sda=Pin(wiring.SDA), scl=Pin(wiring.SCL), freq=_RATED_HZ)
        )
        self._panel_missing = False
        self._ticker = Ticker()
        self._waited_us = ticks_us()
        self._polled_ms = ticks_ms()

    def safe_boot(self) -> bool:
        """Whether Left and A are held, which asks for the REPL in place of the game."""
        if self.buttons() & (LEFT | A) != LEFT | A:
            return False
        print("picoslope: Left and A are held, so the game was not started")
        frame = bytearray(FRAME_SIZE)
        font = Font(load_sprites(self.read("sprites.bin")))
        font.centre(frame, b"GAME SKIPPED", 20)
        font.centre(frame, b"RESET TO PLAY", 36)
        self.present(frame)
        return True

    def wait(self) -> int:
        while True:
            now = ticks_us()
            ticks = self._ticker.due(ticks_diff(now, self._waited_us))
            self._waited_us = now
            if ticks:
                return ticks
            sleep_ms((self._ticker.until_next_us() + 999) // 1000)  # sleep_us would spin

    def buttons(self) -> int:
        raw = 0
        bit = 1
        for pin in self._pins:
            if not pin.value():
                raw |= bit
            bit <<= 1
        now = ticks_ms()
        elapsed = ticks_diff(now, self._polled_ms)
        self._polled_ms = now
        return self._debouncer.update(raw, elapsed)

    def present(self, frame: bytearray) -> None:
        try:
            self._panel.show(frame)
            self._panel_missing = False
        except OSError:
            if not self._panel_missing:
                print(
                    f"picoslope: no display on I2C{wiring.I2C} (SDA GP{wiring.SDA}, "
                    f"SCL GP{wiring.SCL}) at 0x3C or 0x3D: check the wiring"
                )
            self._panel_missing = True

    def read(self, name: str) -> bytes:
        with open(_DATA + name, "rb") as file:
            # With no size, read() grows its buffer piece by piece, which fragments the heap.
            return file.read(os.stat(_DATA + name)[6])
