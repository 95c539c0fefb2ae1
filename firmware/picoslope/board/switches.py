"""Reads the buttons, each of which joins its pin to ground."""

from machine import Pin

from picoslope.board.clock import ticks_diff, ticks_ms
from picoslope.board.wiring import NO_PIN
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import Any

SETTLE_MS = const(20)  # small switches bounce for up to about 10

_QUIET_MS = const(10)  # an edge that follows another sooner than this is the switch ringing


class Debouncer:
    """Believes a change at once, so that a press is not delayed, then ignores it while it rings."""

    def __init__(self, count: int) -> None:
        self._state = 0
        self.settling = 0  # not 0 while any button is being ignored
        self._deaf = bytearray(count)  # ms left for each button

    def update(self, raw: int, elapsed_ms: int) -> int:
        """The buttons that are down, given the bits just read and the time since the last call."""
        if raw == self._state and self.settling == 0:
            return raw
        deaf = self._deaf
        self.settling = 0
        for button in range(len(deaf)):
            if deaf[button] > elapsed_ms:
                deaf[button] -= elapsed_ms
            elif (raw ^ self._state) >> button & 1:
                self._state ^= 1 << button
                deaf[button] = SETTLE_MS
            else:
                deaf[button] = 0
            self.settling |= deaf[button]
        return self._state


class _Switch:
    """An interrupt notes each press, so that a tap between two polls is not lost.

    At any edge it also sets the byte in `stirred`, which all the switches share.
    """

    def __init__(self, number: int, bit: int, stirred: bytearray) -> None:
        self._stirred = stirred
        self.bit = bit
        self.fell = False
        self._edge_ms = ticks_ms()
        self.pin = Pin(number, Pin.IN, Pin.PULL_UP)
        self.is_open = self.pin.value  # looked up once, as it is called in every tick
        self._irq: Any = self.pin.irq()
        self.pin.irq(self._on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _on_edge(self, pin: Pin) -> None:
        now = ticks_ms()
        ringing = 0 <= ticks_diff(now, self._edge_ms) < _QUIET_MS
        if not ringing and self._irq.flags() & Pin.IRQ_FALLING:
            self.fell = True
        self._edge_ms = now
        self._stirred[0] = 1


class Switches:
    def __init__(self, pins: list[int]) -> None:
        self._stirred = stirred = bytearray(b"\x01")
        self._switches = [
            _Switch(pin, 1 << bit, stirred) for bit, pin in enumerate(pins) if pin != NO_PIN
        ]
        self._debouncer = Debouncer(len(pins))
        self._polled_ms = ticks_ms()
        self._down = 0

    def poll(self) -> int:
        """The buttons that are down, or have been since the last call."""
        if not self._stirred[0]:  # as on most ticks, and the pins take time to read
            return self._down
        self._stirred[0] = raw = 0
        for switch in self._switches:
            if switch.fell:
                switch.fell = False
                raw |= switch.bit & ~self._down
            if not switch.is_open():
                raw |= switch.bit
        now = ticks_ms()
        self._down = self._debouncer.update(raw, ticks_diff(now, self._polled_ms))
        self._polled_ms = now
        if self._debouncer.settling:
            self._stirred[0] = 1
        return self._down

    def close(self) -> None:
        for switch in self._switches:
            switch.pin.irq(None)
