"""Makes one-way ground work: a ledge is solid only while the whole disc is above it.

Such a ledge is painted into the body's window. From there on it is ordinary ground, and nothing
else in the engine knows the difference. terrain/ledges.py describes the strips that are read here.
Positions are in 1/256 px.
"""

from picoslope.engine.sensing.below import is_below
from picoslope.engine.terrain.ledges import CHANGED, NEAR, STRIP_HEADER, THICKNESS
from picoslope.runtime import micropython, ptr8


@micropython.viper
def choose_ledges(
    strips: ptr8, chosen: ptr8, chords: ptr8, left: int, top: int, x: int, y: int
) -> int:
    """Set each ledge's byte of `chosen` to 1 if it is solid for a disc at (x, y), or else to 0.

    Only those in the window, whose corner is at (left, top), are chosen.
    """
    left >>= 8
    top >>= 8
    report = 0
    at = 0
    index = 0
    while strips[at + 2] | strips[at + 3]:
        first = strips[at] | strips[at + 1] << 8
        end = first + (strips[at + 2] | strips[at + 3] << 8)
        rows = at + int(STRIP_HEADER) - 2 * first  # column c's row is at rows + 2 * c
        solid = 0
        if end > left and first < left + 64:
            highest = strips[at + 4] | strips[at + 5] << 8
            lowest = strips[at + 6] | strips[at + 7] << 8
            if lowest + int(THICKNESS) > top and highest < top + 64:
                report |= int(NEAR)
                solid = int(is_below(strips, rows, first, end, chords, chords[0] << 4, x, y))
        if chosen[index] != solid:
            chosen[index] = solid
            report |= int(CHANGED)
        at = rows + 2 * end
        index += 1
    return report


@micropython.viper
def paint_ledges(window: ptr8, left: int, top: int, strips: ptr8, chosen: ptr8) -> int:
    """Paint the chosen ledges into a window whose corner is at (left, top)."""
    left >>= 8
    top >>= 8
    at = 0
    index = 0
    while strips[at + 2] | strips[at + 3]:
        first = strips[at] | strips[at + 1] << 8
        end = first + (strips[at + 2] | strips[at + 3] << 8)
        rows = at + int(STRIP_HEADER) - 2 * first
        column = first if first > left else left
        while chosen[index] != 0 and column < end and column < left + 64:
            row = (strips[rows + 2 * column] | strips[rows + 2 * column + 1] << 8) - top
            stop = row + int(THICKNESS)
            while row < stop:
                if row >= 0 and row < 64:
                    byte = (column - left) << 3 | row >> 3
                    window[byte] = window[byte] | 1 << (row & 7)
                row += 1
            column += 1
        at = rows + 2 * end
        index += 1
    return 0
