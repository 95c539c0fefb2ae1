"""Turns the chatter of a switch into one press and one release."""

from picoslope.runtime import const

SETTLE_MS = const(20)  # small switches bounce for up to about 10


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
