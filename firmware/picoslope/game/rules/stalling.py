"""Notices a player who is stuck: one who has come to no new place for some seconds."""

from struct import pack_into

from picoslope.runtime import const

PATIENCE = const(5 * 60)  # ticks

_CELL = const(13)  # a place is a square of 2¹³ / 256 = 32 px
_PLACES = const(1024)  # that are told apart. A larger level shares them, which only hastens a hint
_ALL = "128s"  # their bits, for `struct`
_ROW = const(181)  # places from one row to the next


class Stalling:
    """`ticks` is how long it is since the body came to a new place."""

    def __init__(self) -> None:
        self._visited = bytearray(_PLACES // 8)
        self.ticks = 0

    def reset(self) -> None:
        pack_into(_ALL, self._visited, 0, b"")  # pads it with zeros
        self.ticks = 0

    def visit(self, x: int, y: int, ticks: int) -> None:
        """The body is at (x, y), in 1/256 px, and so many ticks have gone by."""
        place = ((x >> _CELL) + _ROW * (y >> _CELL)) % _PLACES
        bit = 1 << (place & 7)
        self.ticks = self.ticks + ticks if self._visited[place >> 3] & bit else 0
        self._visited[place >> 3] |= bit
