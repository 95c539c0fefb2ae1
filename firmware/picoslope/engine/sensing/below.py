"""The rule of all one-way ground, still or moving: it is solid only while it is below the disc."""

from picoslope.engine.sensing.disc import EXCESS
from picoslope.runtime import const, micropython, ptr8

_STEP_UP = const(256)  # from beside, a ledge's end counts when it is at most 1 px above the feet


@micropython.viper
def is_below(
    strips: ptr8, rows: int, first: int, end: int, chords: ptr8, radius: int, x: int, y: int
) -> int:
    """1 if a ledge is below the disc in every column that they share, or else at its nearer end."""
    column = (x - radius) >> 8
    stop = (x + radius + 255) >> 8
    if column >= end:
        column = end - 1
    if column < first:
        column = first
    if stop <= first:
        stop = first + 1
    if stop > end:
        stop = end
    while column < stop:
        distance = (column << 8) - x  # from the centre to the nearest part of this column
        if distance < 0:
            distance = -256 - distance
            if distance < 0:
                distance = 0
        feet = y + radius - _STEP_UP
        if distance < radius:
            feet = y + (chords[distance >> 3] << 4) - chords[int(EXCESS) + distance]
        if (strips[rows + 2 * column] | strips[rows + 2 * column + 1] << 8) << 8 < feet:
            return 0
        column += 1
    return 1
