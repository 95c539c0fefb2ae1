"""The ground of Endless: hills like the engine's, and now and then a great one to launch from."""

from picoslope.engine.terrain.hills import SEEDS, Hills
from picoslope.runtime import const, micropython, ptr8

GREAT_HEIGHT = const(104)  # only a great hill rises to this row

_MIDDLE = const(152)  # crests are above this row, and valleys below it
_GREAT = const(10)  # of so many slopes, the last two go into a deep valley and up a tall hill
_SWING = const(14)  # the least px from the middle, for a common hill and for a great one
_GREAT_SWING = const(56)
_SWINGS = const(32)  # how much more it may be


class GreatHills(Hills):
    def _start_slope(self) -> None:
        noise = self._noise()
        is_great = self._slopes % _GREAT >= _GREAT - 2
        self._slopes = (self._slopes + 1) % (SEEDS - SEEDS % _GREAT)
        swing = (_GREAT_SWING if is_great else _SWING) + noise % _SWINGS
        self._from = self._to
        self._to = _MIDDLE + swing if self._from < _MIDDLE else _MIDDLE - swing
        self._length = 24 + abs(self._to - self._from) * 7 // 4 + (noise >> 5) % 40
        self._done = 0

    @micropython.viper
    def sample(self, rows: ptr8, count: int, x: int, step: int) -> int:
        """Fill `rows` with the top of the ground at x, x + `step`, and so on, in 1/256 px."""
        tops = ptr8(self._tops)
        last = int(self._ring) - 1
        first = int(self.left)
        for at in range(count):
            column = x >> 8 if x >> 8 > first else first
            rows[at] = tops[(column & last) * 2]  # none is so low as to need the second byte
            x += step
        return 0
