"""After a run, a player may go on pressing for a while. Those presses are not meant for a menu."""

from picoslope.engine.buttons import A, B
from picoslope.runtime import const

_QUIET_TICKS = const(41)  # a little longer than a jump lasts


class Settling:
    """Leaves out every press until A and B have had a rest, if the player `was_pressing` them."""

    def __init__(self, was_pressing: bool) -> None:
        self.ticks_left = _QUIET_TICKS if was_pressing else 0

    def meant(self, pressed: int) -> int:
        """Call it once a tick. Returns the presses that count."""
        if self.ticks_left:
            self.ticks_left -= 1
        if not self.ticks_left:
            return pressed
        if pressed & (A | B):
            self.ticks_left = _QUIET_TICKS
        return 0
