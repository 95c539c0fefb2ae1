"""The game's Board, on the host."""

import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

from picoslope.board.ticker import Ticker

if TYPE_CHECKING:
    from picoslope_sim.window import Window


class HostBoard:
    """Plays `script`, a byte of buttons for each tick, and then stops.

    With a window it runs in real time, and with no script it takes the player's buttons.
    """

    def __init__(
        self,
        files: Mapping[str, bytes],
        script: bytes | None = None,
        window: "Window | None" = None,
        record: bool = False,
    ) -> None:
        self.frames: list[bytes] = []  # one for each tick, if recording
        self._files = files
        self._script = script
        self._window = window
        self._record = record
        self._tick = 0
        self._ticker = Ticker()
        self._waited_us = time.monotonic_ns() // 1000

    def wait(self) -> int:
        ticks = 1
        if self._window:
            ticks = self._sleep()
            if not self._window.poll():
                return 0
        return ticks if self._script is None else min(ticks, len(self._script) - self._tick)

    def buttons(self) -> int:
        self._tick += 1
        if self._script is not None:
            return self._script[self._tick - 1]
        return self._window.buttons() if self._window else 0

    def stuck_buttons(self) -> int:
        return 0

    def present(self, frame: bytearray) -> None:
        if self._record:
            self.frames += [bytes(frame)] * (self._tick - len(self.frames))
        if self._window:
            self._window.show(frame)

    def tidy(self) -> None:
        pass

    def read(self, name: str) -> bytes:
        if name not in self._files:
            raise FileNotFoundError(name)
        return self._files[name]

    def _sleep(self) -> int:
        while True:
            now = time.monotonic_ns() // 1000
            ticks = self._ticker.due(now - self._waited_us)
            self._waited_us = now
            if ticks:
                return ticks
            time.sleep(self._ticker.until_next_us() / 1e6)
