"""Slides Scenery's block of tiles into a frame."""

from picoslope.runtime import const, micropython, ptr8

_ROWS = const(9)  # bytes in a column of the block


@micropython.viper
def scroll_bytes(block: ptr8, source: int, frame: ptr8, y: int) -> int:
    """Copy the block to the frame, from byte `source` on, leaving out `y` rows of pixels.

    A column goes two bytes at a time, from three. That is written out, as this is the hottest loop.
    """
    for to in range(128):
        bits = block[source] | block[source + 1] << 8 | block[source + 2] << 16
        pair = bits >> y
        frame[to] = pair & 255
        frame[to + 128] = pair >> 8 & 255
        bits = bits >> 16 | block[source + 3] << 8 | block[source + 4] << 16
        pair = bits >> y
        frame[to + 256] = pair & 255
        frame[to + 384] = pair >> 8 & 255
        bits = bits >> 16 | block[source + 5] << 8 | block[source + 6] << 16
        pair = bits >> y
        frame[to + 512] = pair & 255
        frame[to + 640] = pair >> 8 & 255
        bits = bits >> 16 | block[source + 7] << 8 | block[source + 8] << 16
        pair = bits >> y
        frame[to + 768] = pair & 255
        frame[to + 896] = pair >> 8 & 255
        source += _ROWS
    return 0
