"""Draws the terrain: paint the tiles that the screen overlaps, then slide them into place."""

from struct import pack_into

from picoslope.engine.terrain.base import PICTURE, Terrain
from picoslope.gfx.frame import FRAME_SIZE, check_frame
from picoslope.runtime import const, micropython, ptr8, ptr32

_COLUMNS = const(17)  # a screen that is not aligned to the tiles overlaps one more each way
_ROWS = const(9)
_PAGE = const(32)  # words in a page of the frame
_EVERY = const(24)  # one tile in so many of a column has the motif
_WHOLE_BLOCK = f"{_COLUMNS * 8 * _ROWS}s"  # for `struct`
_PEBBLE = b"\x00\x00\x00\x20\x00\x00\x00\x00"


@micropython.viper
def _scatter(block: ptr8, motif: ptr8, column: int, row: int, every: int) -> int:
    """Cut the motif into some tiles of solid ground, so that speed shows even where it is level.

    Every changed byte costs time on the panel's bus, which is why there is no richer texture.
    """
    for across in range(_COLUMNS):
        noise = ((column + across) & 1023) * 389
        down = (((noise & 4095) * (noise & 2047) >> 6) - row) % every
        if down < _ROWS:
            tile = across * 8 * _ROWS + down
            if block[tile] & block[tile + 4 * _ROWS] & block[tile + 7 * _ROWS] == 255:
                for x in range(8):
                    block[tile + x * _ROWS] &= motif[x] ^ 255
    return 0


@micropython.viper
def _scroll(block: ptr8, at: int, frame: object, y: int) -> int:
    """Copy the block to the frame, from byte `at` on, leaving out `y` rows of pixels.

    This is the hottest loop, so it takes four columns at a time, as the four bytes of a word.
    """
    words = ptr32(frame)  # type: ignore[arg-type]
    kept = (255 >> y) * 0x01010101  # the bits of each byte that come from its own page
    gained = (255 >> (8 - y)) * 0x01010101  # and those of the page below that move up into it
    rise = 8 - y
    for across in range(_PAGE):
        upper = block[at] | block[at + _ROWS] << 8
        upper |= block[at + 2 * _ROWS] << 16 | block[at + 3 * _ROWS] << 24
        to = across
        while to < 8 * _PAGE:
            at += 1
            lower = block[at] | block[at + _ROWS] << 8
            lower |= block[at + 2 * _ROWS] << 16 | block[at + 3 * _ROWS] << 24
            words[to] = upper >> y & kept | (lower & gained) << rise
            upper = lower
            to += _PAGE
        at += 3 * _ROWS + 1
    return 0


class Scenery:
    """It outlasts the levels that it draws, so it keeps no object of theirs: one would be left in
    the middle of the heap, where the next level needs an unbroken block.
    """

    def __init__(self) -> None:
        self._motif = bytearray(_PEBBLE)
        self._every = _EVERY
        self._aligned = bytearray()
        self._block = bytearray(_COLUMNS * 8 * _ROWS)
        # What the block was painted from, so that a view of the same tiles can use it again.
        self._column = self._row = self._serial = 0

    def set_motif(self, motif: bytes, sparse: bool = False) -> None:
        """Choose the marks in the ground: a tile, of 8 bytes. `sparse` leaves out half of them."""
        self._every = 2 * _EVERY if sparse else _EVERY
        self._motif[:] = motif
        self._serial = 0

    def draw(self, frame: bytearray, terrain: Terrain, left: int, top: int) -> None:
        """Fill the whole frame with the view whose top left is pixel (left, top)."""
        check_frame(frame)
        left += terrain.inset
        serial = terrain.serial
        if left >> 3 != self._column or top >> 3 != self._row or not 0 < serial == self._serial:
            self._column = left >> 3
            self._row = top >> 3
            self._serial = serial
            self._paint(terrain)
        if type(frame) is bytearray:
            _scroll(self._block, (left & 7) * _ROWS, frame, top & 7)
        else:  # a view may start between two words, and to write a word there would halt a Pico
            self._aligned = self._aligned or bytearray(FRAME_SIZE)
            _scroll(self._block, (left & 7) * _ROWS, self._aligned, top & 7)
            pack_into("1024s", frame, 0, self._aligned)

    def _paint(self, terrain: Terrain) -> None:
        block = self._block
        pack_into(_WHOLE_BLOCK, block, 0, b"")  # pads it with zeros: the quickest way to clear it
        terrain.paint(block, PICTURE, self._column, self._row, _ROWS)
        _scatter(block, self._motif, self._column, self._row, self._every)
