"""The game's Board, on the host."""

import io
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from PIL import Image

from picoslope.board.ticker import Ticker
from picoslope.kit.board import Store
from picoslope_sim.desktop.overlay import draw_overlay
from picoslope_sim.desktop.pictures import turn
from picoslope_sim.saves.memory import Memory

if TYPE_CHECKING:
    from picoslope_sim.desktop.window import Window


class HostBoard:
    """Plays `script`, a byte of buttons for each tick, and then stops.

    With a window it runs in real time, and with no script it takes the player's buttons.
    """

    can_quit = False  # Esc does that

    def __init__(
        self,
        files: Mapping[str, bytes],
        script: bytes | None = None,
        window: "Window | None" = None,
        saves: Store | None = None,
    ) -> None:
        self.overlay = False
        # For whoever runs the game to set.
        self.scene: Callable[[], object] = lambda: None  # what the overlay describes
        self.mirror: Callable[[bytes], None] = lambda frame: None  # gets every frame too
        self.record: Callable[[bytes | Image.Image], None] = lambda picture: None  # each tick's
        self.has_reloaded: Callable[[], bool] = lambda: False  # asked before each frame
        self.speaker: Callable[[int], None] = lambda hertz: None
        self._saves = saves or Memory()
        self._turned = False
        self._files = files
        self._script = script
        self._window = window
        self._frame = bytes(1024)
        self.tick = self._recorded = 0
        self._ticker = Ticker()
        self._waited_us = time.monotonic_ns() // 1000

    def wait(self) -> int:
        ticks = self._wait_for(self._window) if self._window else 1
        return ticks if self._script is None else min(ticks, len(self._script) - self.tick)

    def buttons(self) -> int:
        self.tick += 1
        if self._script is not None:
            return self._script[self.tick - 1]
        return self._window.buttons() if self._window else 0

    def stuck_buttons(self) -> int:
        return 0

    def present(self, frame: bytearray) -> None:
        self._frame = turn(frame) if self._turned else bytes(frame)
        self.mirror(self._frame)
        picture = self._picture()
        for _ in range(self._recorded, self.tick):
            self.record(picture)
        self._recorded = self.tick
        if self._window:
            self._window.show(picture)

    def tone(self, hertz: int) -> None:
        self.speaker(hertz)

    def adjust(self, brightness: int, turned: bool) -> None:
        self._turned = turned
        if self._window:
            self._window.brightness = brightness

    def before_loading(self) -> None:
        pass

    def saves(self) -> Store:
        return self._saves

    def after_loading(self) -> None:
        pass

    def names(self, folder: str) -> list[str]:
        places = (name.rpartition("/") for name in self._files)
        return [name for within, _, name in places if within == folder]

    def read(self, name: str, most: int = 0) -> bytes:
        if name not in self._files:
            raise FileNotFoundError(name)
        return self._files[name][: most or None]

    def open_level(self, name: str) -> io.BytesIO:
        return io.BytesIO(self.read(name))

    def _picture(self) -> bytes | Image.Image:
        return draw_overlay(self._frame, self.scene()) if self.overlay else self._frame

    def _wait_for(self, window: "Window") -> int:
        while True:
            ticks = self._sleep()
            if not window.poll():
                return 0
            self.overlay ^= window.take("overlay")
            if window.take("step") | self.has_reloaded():
                return 1
            if not window.paused:
                return ticks
            self.speaker(0)
            window.show(self._picture())

    def _sleep(self) -> int:
        while True:
            now = time.monotonic_ns() // 1000
            ticks = self._ticker.due(now - self._waited_us)
            self._waited_us = now
            if ticks:
                return ticks
            time.sleep(self._ticker.until_next_us() / 1e6)
