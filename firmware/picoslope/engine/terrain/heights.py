"""Terrain that is just the row of the ground in each column. It has no angles: bodies probe it."""

from picoslope.engine.terrain.base import Terrain
from picoslope.runtime import len, micropython, ptr8


@micropython.viper
def _paint(
    out: ptr8,
    length: int,
    size: int,
    tops: ptr8,
    ring: int,
    x: int,
    y: int,
    left: int,
    right: int,
    height: int,
) -> int:
    at = 0
    while at < length:
        top = height
        if x >= left and x < right:
            index = (x & (ring - 1)) * 2
            top = tops[index] | tops[index + 1] << 8
        end = at + size
        edge = at + ((top - y) >> 3)  # the byte that the surface is in
        if at < edge:
            at = edge if edge < end else end
        if at < end and at == edge:
            out[at] = 255 << ((top - y) & 7) & 255
            at += 1
        while at < end:
            out[at] = 255
            at += 1
        below = y + size * 8 - height  # rows that are off the bottom of the map
        while below > 0 and end > at - size:
            end -= 1
            out[end] = out[end] & 255 >> below if below < 8 else 0
            below -= 8
        x += 1
    return 0


class Heights(Terrain):
    """Ground from row `tops[x]` down to row `height`, which can be changed in play."""

    def __init__(self, tops: list[int] | bytes, height: int) -> None:
        if not 0 < height < 65536:
            raise ValueError("height must be from 1 to 65535")
        super().__init__(len(tops), height)
        self._ring = 1  # columns are stored modulo a power of two, so that hills.py can go on
        while self._ring < len(tops):
            self._ring *= 2
        self._tops = bytearray(2 * self._ring)
        for x, top in enumerate(tops):
            self.set_top(x, top)

    def top(self, x: int) -> int:
        """The first solid row of a column."""
        index = (self._on_map(x) & (self._ring - 1)) * 2
        return self._tops[index] | self._tops[index + 1] << 8

    def set_top(self, x: int, top: int) -> None:
        """Move the ground of one column. A `top` of `height` makes a pit."""
        if not 0 <= top <= self.height:
            raise ValueError(f"the top of column {x} must be from 0 to {self.height}")
        self._store(self._on_map(x), top)
        self.changes = (self.changes + 1) & 0xFFFFFFF

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        _paint(
            out, len(out), size, self._tops, self._ring, column * 8, row * 8,
            self.left, self.right, self.height,
        )  # fmt: skip

    def _store(self, x: int, top: int) -> None:
        index = (x & (self._ring - 1)) * 2
        self._tops[index] = top & 255
        self._tops[index + 1] = top >> 8

    def _on_map(self, x: int) -> int:
        if not self.left <= x < self.right:
            raise ValueError(f"column {x} is off the map")
        return x
