"""Draws the terrain: paint the tiles that the screen overlaps, then slide them into place."""

from picoslope.engine.native import const, micropython, ptr8
from picoslope.engine.terrain import PICTURE, Terrain
from picoslope.gfx.frame import check_frame

_COLUMNS = const(17)  # a screen that is not aligned to the tiles overlaps one more each way
_ROWS = const(9)
_PEBBLE = b"\x00\x00\x00\x20\x00\x00\x00\x00"


@micropython.viper
def _scatter(block: ptr8, motif: ptr8, column: int, row: int) -> int:
    """Cut the motif into some tiles of solid ground, so that speed shows even where it is level.

    Every changed byte costs time on the panel's bus, which is why there is no richer texture.
    """
    for across in range(_COLUMNS):
        for down in range(_ROWS):
            noise = ((column + across) & 1023) * 389 + ((row + down) & 1023) * 661
            noise = (noise & 4095) * (noise & 2047) >> 6
            if noise & 15 == 0:
                tile = across * 8 * _ROWS + down
                if block[tile] & block[tile + 4 * _ROWS] & block[tile + 7 * _ROWS] == 255:
                    for x in range(8):
                        block[tile + x * _ROWS] &= motif[x] ^ 255
    return 0


@micropython.viper
def _scroll(frame: ptr8, block: ptr8, x: int, y: int) -> int:
    """Copy the block to the frame, leaving out its first `x` columns and `y` rows of pixels."""
    source = x * _ROWS
    to = 0
    while to < 128:
        pair = block[source]
        while to < 1024:
            source += 1
            pair |= block[source] << 8
            frame[to] = pair >> y & 255
            pair >>= 8
            to += 128
        source += 1
        to -= 1023
    return 0


class Scenery:
    def __init__(self) -> None:
        self._block = bytearray(_COLUMNS * 8 * _ROWS)
        self.motif = _PEBBLE  # a tile: 8 bytes

    def draw(self, frame: bytearray, terrain: Terrain, left: int, top: int) -> None:
        """Fill the whole frame with the view whose top left is pixel (left, top)."""
        check_frame(frame)
        left += terrain.inset
        terrain.paint(self._block, PICTURE, left >> 3, top >> 3, _ROWS)
        _scatter(self._block, self.motif, left >> 3, top >> 3)
        _scroll(frame, self._block, left & 7, top & 7)
