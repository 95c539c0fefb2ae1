"""Does the work of gfx/scrolling.py in three quarters of the time, which the CPU budget needs.

It cannot take that one's place in gfx: it needs a frame that starts on a whole word, and some
boards' own compilers get `ptr32` wrong. Our game is always compiled on the host.
"""

from picoslope.runtime import const, micropython, ptr8, ptr32

_ROWS = const(9)  # bytes in a column of Scenery's block
_B = const(_ROWS)  # from the first of four columns to each of the others
_C = const(2 * _ROWS)
_D = const(3 * _ROWS)
_PAGE = const(32)  # words in a page of the frame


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
