"""A picture at half size, for a terrain that was not compiled with one. It is slower to draw."""

from struct import pack_into

from picoslope.engine.terrain.base import Terrain
from picoslope.runtime import const, len, micropython, ptr8

_ROWS = const(18)  # tiles: twice as many as Scenery asks for
_SIZE = const(24 * _ROWS)  # bytes. Three tiles across hold two, whatever the terrain's inset
_WHOLE = f"{_SIZE}s"  # for `struct`


class Halved(Terrain):
    def __init__(self, whole: Terrain) -> None:
        super().__init__((whole.right + 1) >> 1, (whole.height + 1) >> 1)
        self.serial = whole.serial and whole.serial | 1 << 29  # which no other has
        self._whole = whole
        self._strip = bytearray(_SIZE)

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        strip = self._strip
        for across in range(len(out) // (8 * size)):
            pack_into(_WHOLE, strip, 0, b"")
            self._whole.paint(strip, plane, 2 * (column + across), 2 * row, _ROWS)
            _shrink(out, 8 * size * across, size, strip, self._whole.inset * _ROWS)


@micropython.viper
def _shrink(out: ptr8, to: int, size: int, strip: ptr8, at: int) -> int:
    """A pixel is lit if either of its upper two is, or both of its lower two."""
    for _ in range(8):
        for row in range(size):
            left = strip[at + 2 * row] | strip[at + 2 * row + 1] << 8
            right = strip[at + 2 * row + _ROWS] | strip[at + 2 * row + _ROWS + 1] << 8
            bits = (left | right | (left & right) >> 1) & 0x5555
            bits = (bits | bits >> 1) & 0x3333  # close up the gaps between them
            bits = (bits | bits >> 2) & 0x0F0F
            out[to + row] = (bits | bits >> 4) & 255
        to += size
        at += 2 * _ROWS
    return 0
