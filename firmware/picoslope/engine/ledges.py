"""One-way ground: ledges that hold a body up, and let it through from below or the side.

A ledge is a strip of columns, each with the row of its top. It is painted into a body's window
only while the whole disc is above it. From there on it is ordinary ground, and nothing else in
the engine knows the difference.

A strip is 16-bit numbers: left column, width, highest row, lowest row, then a row for each column.
"""

from picoslope.engine.native import const, micropython, ptr8

STRIP_HEADER = const(8)  # bytes
THICKNESS = const(3)  # px; columns whose tops differ by less than this belong to one strip
_RADIUS = const(1024)  # disc.RADIUS again, because viper folds only a module's own constants
_STEP_ON = const(768)  # from beside, an end counts when it is at most 1 px above the feet


def ledges_are_sound(strips: memoryview | bytes) -> bool:
    """Whether the strips fill their bytes exactly."""
    at = 0
    while at + STRIP_HEADER <= len(strips):
        width = strips[at + 2] | strips[at + 3] << 8
        if width == 0:
            return False
        at += STRIP_HEADER + 2 * width
    return at == len(strips)


@micropython.viper
def paint_ledges(
    window: ptr8, left: int, top: int, strips: ptr8, size: int, chords: ptr8, x: int, y: int
) -> int:
    """Paint the ledges below a disc at (x, y) into a window whose corner is pixel (left, top).

    Returns 1 if any ledge is in the window, painted or not.
    """
    at = 0
    near = 0
    while at < size:
        first = strips[at] | strips[at + 1] << 8
        end = first + (strips[at + 2] | strips[at + 3] << 8)
        highest = strips[at + 4] | strips[at + 5] << 8
        lowest = strips[at + 6] | strips[at + 7] << 8
        rows = at + STRIP_HEADER - 2 * first  # column c's row is at rows + 2 * c
        at = rows + 2 * end
        if end <= left or first >= left + 64 or lowest + THICKNESS <= top or highest >= top + 64:
            continue
        near = 1

        # Is it below the disc in every column that they share, or else at its nearer end?
        column = (x - _RADIUS) >> 8
        stop = (x + _RADIUS + 255) >> 8
        if column >= end:
            column = end - 1
        if column < first:
            column = first
        if stop <= first:
            stop = first + 1
        if stop > end:
            stop = end
        below = 1
        while column < stop:
            distance = (column << 8) - x
            if distance < 0:
                distance = -256 - distance
                if distance < 0:
                    distance = 0
            feet = y + _STEP_ON
            if distance < _RADIUS:
                feet = y + (chords[distance * 2] | chords[distance * 2 + 1] << 8)
            if (strips[rows + 2 * column] | strips[rows + 2 * column + 1] << 8) << 8 < feet:
                below = 0
            column += 1

        column = first if first > left else left
        while below != 0 and column < end and column < left + 64:
            row = (strips[rows + 2 * column] | strips[rows + 2 * column + 1] << 8) - top
            stop = row + THICKNESS
            while row < stop:
                if row >= 0 and row < 64:
                    byte = (column - left) << 3 | row >> 3
                    window[byte] = window[byte] | 1 << (row & 7)
                row += 1
            column += 1
    return near
