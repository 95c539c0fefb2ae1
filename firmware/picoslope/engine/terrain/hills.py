"""Endless hills from a seed, in constant memory.

Each slope is half a cosine wave from a crest to a valley or back. Both ends are level, so they
join without a corner. Only the last 1,024 columns are kept; behind them is a wall.
"""

from picoslope.engine.maths.trig import HALF, QUARTER, UNIT, fine_sin
from picoslope.engine.terrain.heights import Heights
from picoslope.runtime import const

SEEDS = const(1 << 20)
_KEPT = const(1024)  # columns
_AHEAD = const(256)
_HEIGHT = const(256)
_MIDDLE = const(152)  # crests are above this row and valleys below it,
_LEAST_SWING = const(12)  # by 12 to 43 px
_SWINGS = const(32)
_WRAP = const(65536)  # columns; a multiple of _KEPT, so that moving the origin moves no data


class Hills(Heights):
    """Call `extend` once a tick with the leading body's x, and subtract its answer from every x."""

    def __init__(self, seed: int) -> None:
        if not 0 <= seed < SEEDS:
            raise ValueError(f"a seed must be from 0 to {SEEDS - 1}")
        super().__init__(bytes(_KEPT), _HEIGHT)
        self.right = 0
        self._seed = seed
        self._slopes = 0  # how many there have been, modulo 2²⁰
        self._from = self._to = _MIDDLE - _LEAST_SWING - _SWINGS  # level at first, on a high crest
        self._length = 48
        self._done = 0
        self.extend(0)

    def extend(self, x: int) -> int:
        """Make ground ahead of `x`, in 1/256 px. Returns how far the origin has moved to the right.

        That is nearly always 0. It moves now and then so that x never outgrows a small integer.
        """
        while self.right < (x >> 8) + _AHEAD:
            self._store(self.right, self._next_top())
            self.right += 1
        if self.left < self.right - _KEPT:
            self.left = self.right - _KEPT
        if self.left < _WRAP:
            return 0
        self.left -= _WRAP
        self.right -= _WRAP
        self.changes = (self.changes + 1) & 0xFFFFFFF
        return _WRAP << 8

    def _next_top(self) -> int:
        if self._done == self._length:
            self._start_slope()
        self._done += 1
        cosine = fine_sin(QUARTER + HALF * self._done // self._length)
        return self._from + ((self._to - self._from) * (UNIT - cosine) + UNIT) // (2 * UNIT)

    def _start_slope(self) -> None:
        noise = self._noise()
        self._slopes = (self._slopes + 1) & (SEEDS - 1)
        swing = _LEAST_SWING + noise % _SWINGS
        self._from = self._to
        self._to = _MIDDLE + swing if self._from < _MIDDLE else _MIDDLE - swing
        # The steepest part rises π/2 times the average. At least 7 across for 4 up keeps it to 42°.
        self._length = 16 + abs(self._to - self._from) * 7 // 4 + (noise >> 5) % 48
        self._done = 0

    def _noise(self) -> int:
        """20 bits that depend on the seed and the slope's number, with no product over 30 bits."""
        value = self._seed
        for turn in range(6):
            value = (value * 797 + (self._slopes if turn == 3 else 12345)) & (SEEDS - 1)
            value ^= value >> 9
        return value
