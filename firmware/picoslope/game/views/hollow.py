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

    def apply(self, frame: bytearray) -> None:
        _carve(frame, 0, self._above, self._filling)


@micropython.viper
def _carve(words: ptr32, at: int, above: ptr32, pattern: object) -> int:
    """A pixel is in the crust if there is air 4 px above it, 2 px below, or to either side.

    Pass 0 as `at`. It is an argument because viper keeps only the first two in registers.
    """
    words = ptr32(words)
    above = ptr32(above)  # the air in the last 4 rows of the page above
    filling = ptr32(pattern)[0]
    every = 0xFFFF
    every |= every << 16
    while at < _WORDS:
        down = _ROW if at < _WORDS - _ROW else 0  # to the page below, if there is one
        before = 0  # the air in the column to the left
        column = 0
        while column < _ROW:
            ground = words[at]
            if ground:
                beside = words[at + 1] if column < _ROW - 1 else every
                below = words[at + down]
                if (ground & beside & below ^ every) | above[column] | before:
                    air = ground ^ every
                    crust = (air & 0x0F0F0F0F) << 4 | air >> 2 & 0x3F3F3F3F | above[column]
                    crust |= air << 8 | air >> 8 & 0xFFFFFF | before | (beside ^ every) << 24
                    if down:
                        crust |= ((below ^ every) & 0x03030303) << 6
                    words[at] = ground & (crust | filling)
                    above[column] = air >> 4 & 0x0F0F0F0F
                    before = air >> 24 & 255
                else:  # deep in the ground, as most are
                    words[at] = filling
            else:
                above[column] = 0x0F0F0F0F
                before = 255
            at += 1
            column += 1
    for column in range(_ROW):  # for the next frame, which has no page above its first
        above[column] = 0
    return 0
