"""Leaves a crust round the ground in a frame, and fills the inside with a pattern.

The pattern stays still on the screen. One that scrolled would change every byte, and the bus has
no time for that.
"""

from picoslope.gfx.frame import WIDTH
from picoslope.runtime import const, micropython, ptr32

_ROW = const(32)  # words in a page. Each is four columns
_WORDS = const(8 * _ROW)


class Hollow:
    """`filling` is the four columns of the pattern."""

    def __init__(self, filling: bytes) -> None:
        self._filling = bytearray(filling)
        self._above = bytearray(WIDTH)

    @micropython.viper
    def apply(self, frame: object) -> int:
        """A pixel is in the crust if there is air 4 px above it, 2 px below, or to either side."""
        words = ptr32(frame)  # type: ignore[arg-type]
        above = ptr32(self._above)  # the air in the last 4 rows of the page above
        filling = ptr32(self._filling)[0]
        before = 0  # the air in the column to the left
        for at in range(_WORDS):
            column = at & (_ROW - 1)
            ground = words[at]
            air = ground ^ -1
            if ground:
                crust = (air & 0x0F0F0F0F) << 4 | air >> 2 & 0x3F3F3F3F
                crust |= air << 8 | air >> 8 & 0xFFFFFF
                if at >= _ROW:
                    crust |= above[column]
                if at < _WORDS - _ROW:
                    crust |= ((words[at + _ROW] ^ -1) & 0x03030303) << 6
                if column:
                    crust |= before
                if column < _ROW - 1:
                    crust |= (words[at + 1] ^ -1) << 24
                words[at] = ground & (crust | filling)
            above[column] = air >> 4 & 0x0F0F0F0F
            before = air >> 24 & 255
        return 0
