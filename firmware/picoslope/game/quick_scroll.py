"""Moves Scenery's tiles a word at a time, which the CPU budget needs.

It cannot take the place of gfx/scrolling.py: it needs a frame that starts on a whole word, and some
boards' own compilers get `ptr32` wrong. Our game is always compiled on the host.
"""

from picoslope.runtime import const, micropython, ptr8, ptr32

_ROWS = const(9)  # bytes in a column of Scenery's block
_B = const(_ROWS)  # from the first of four columns to each of the others
_C = const(2 * _ROWS)
_D = const(3 * _ROWS)
_PAGE = const(32)  # words in a page of the frame
_STRIP = const(2 * _ROWS)  # words in a column of tiles
_KEPT = const(16 * _STRIP)  # and in all but one of the block's columns


@micropython.viper
def scroll_words(block: ptr8, at: int, frame: object, y: int) -> int:
    """It takes four columns at a time, as the four bytes of a word."""
    words = ptr32(frame)
    kept = (255 >> y) * 0x01010101  # the bits of each byte that come from its own page
    gained = (255 >> (8 - y)) * 0x01010101  # and those of the page below that move up into it
    rise = 8 - y
    for across in range(_PAGE):
        upper = ((block[at + _D] << 8 | block[at + _C]) << 8 | block[at + _B]) << 8 | block[at]
        to = across
        while to < 8 * _PAGE:
            at += 1
            lower = ((block[at + _D] << 8 | block[at + _C]) << 8 | block[at + _B]) << 8 | block[at]
            words[to] = upper >> y & kept | (lower & gained) << rise
            upper = lower
            to += _PAGE
        at += 3 * _ROWS + 1
    return 0


@micropython.viper
def shunt_words(words: ptr32, way: int) -> int:
    """Move the tiles one column to the left if `way` is 1, or to the right if it is -1."""
    words = ptr32(words)
    gap = way * _STRIP
    at = 0 if way > 0 else _KEPT + _STRIP - 3
    end = at + way * _KEPT
    while at != end:  # three at a time, because the loop costs as much as its work
        source = at + gap
        words[at] = words[source]
        words[at + 1] = words[source + 1]
        words[at + 2] = words[source + 2]
        at += 3 * way
    return 0
