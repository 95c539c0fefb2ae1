"""Shares out a tick's gravity: half before the move, and the rest after it."""

from picoslope.engine.maths.fixed import shrink


class Gravity:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.strength = 0  # in this tick, in 1/256 px a tick²
        self.applied = 0  # how much of that is due so far
        self._spare = 0  # the halves take turns to have the spare unit of an odd strength

    def catch_up(self, time: int) -> int:
        """What to add to a fall, to have its true speed at `time` (in 1/256 tick) into the tick.

        A collision needs that speed. Early in the tick the answer is negative.
        """
        before = self.applied
        self.applied = shrink(self.strength * time, 8)
        return self.applied - before


def first_half(gravity: Gravity, strength: int) -> int:
    """Start a tick with gravity of this strength. Returns the part to apply before the move."""
    gravity.strength = strength
    if strength & 1:
        gravity._spare ^= 1
        strength += gravity._spare
    gravity.applied = half = strength >> 1
    return half
