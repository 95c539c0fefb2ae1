"""The body's shape, a disc, tested against a 64×64 window of pixels.

The window is 512 bytes, one column after another, so pixel (x, y) is bit number x * 64 + y.
A step right is +64 and a step down is +1: one loop can then look in any of the four directions.
Positions here are in 1/256 px from the window's corner. The caller keeps them near its middle.
"""

from picoslope.engine.native import const, micropython, ptr8

RADIUS = const(1024)  # 4 px

# The four ways to look, numbered as the surface found there would be, in right angles.
BELOW = const(0)
RIGHTWARD = const(1)
ABOVE = const(2)
LEFTWARD = const(3)
SIDE_X = (0, 1, 0, -1)  # a step toward each
SIDE_Y = (1, 0, -1, 0)

# What `find_contact` finds.
NOTHING = const(0)
ONE_POINT = const(1)
ON_A_SEAM = const(2)  # one point, shared by two tiles
TWO_POINTS = const(3)  # equally in the way, one each side: as good as a wall met head on

_SPAN = const(64 * 256)


def _half_chords() -> bytearray:
    """For each distance from the centre, how far the disc reaches up and down (two bytes)."""
    table = bytearray(2 * RADIUS)
    chord = RADIUS
    for across in range(RADIUS):
        while (chord - 1) * (chord - 1) + across * across >= RADIUS * RADIUS:
            chord -= 1
        table[2 * across] = chord & 255
        table[2 * across + 1] = chord >> 8
    return table


CHORDS = _half_chords()


@micropython.viper
def measure_gap(window: ptr8, chords: ptr8, x: int, y: int, side: int, reach: int) -> int:
    """How far the disc can move toward `side` before it touches, up to `reach`.

    If it overlaps any pixel the answer is negative: how far it must back away to clear that pixel.
    The comments speak of looking down. The other sides are the same picture, turned.
    """
    first = 0
    across = 64
    down = 1
    if side & 1:
        x, y = y, x
        across = 1
        down = 64
    if side & 2:
        y = _SPAN - y
        first = 63 * down
        down = 0 - down
    column = (x - RADIUS) >> 8
    while column << 8 < x + RADIUS:
        distance = (column << 8) - x  # from the centre to the nearest part of this column
        if distance < 0:
            distance = -256 - distance
            if distance < 0:
                distance = 0
        chord = chords[distance * 2] | chords[distance * 2 + 1] << 8
        row = (y - chord) >> 8
        gap = (row << 8) - y - chord
        bit = first + column * across + row * down
        if down == 1:  # the usual case, where a column's pixels come three bytes at a time
            at = bit >> 3
            bits = (window[at] | window[at + 1] << 8 | window[at + 2] << 16) >> (bit & 7)
            bits &= (1 << ((reach - gap + 255) >> 8)) - 1 if gap < reach else 0
            if bits:
                while bits & 1 == 0:
                    bits >>= 1
                    gap += 256
                reach = gap
        else:
            while gap < reach:
                if window[bit >> 3] >> (bit & 7) & 1:
                    reach = gap
                gap += 256
                bit += down
        column += 1
    return reach


@micropython.viper
def find_contact(
    window: ptr8, x: int, y: int, way_x: int, way_y: int, slack: int, out: ptr8
) -> int:
    """Of the pixels within `slack` of the disc, find the one that lies most along a direction.

    Its column and row go to `out[0]` and `out[1]`.
    """
    found = NOTHING
    reach = RADIUS + slack
    best = 0
    best_distance = 0
    best_x = 0
    best_y = 0
    bottom = (y + reach) >> 8
    column = (x - reach - 1) >> 8
    while column << 8 <= x + reach:
        to_x = (column << 8) - x  # from the centre to the nearest point of the pixel
        if to_x < 0:
            to_x += 256
            if to_x > 0:
                to_x = 0
        row = (y - reach - 1) >> 8
        while row <= bottom:
            bits = window[column << 3 | row >> 3] >> (row & 7)
            if bits == 0:
                row |= 7  # the rest of this byte is air
            elif bits & 1:
                to_y = (row << 8) - y
                if to_y < 0:
                    to_y += 256
                    if to_y > 0:
                        to_y = 0
                distance = to_x * to_x + to_y * to_y
                if distance <= reach * reach:
                    along = to_x * way_x + to_y * way_y
                    if found == NOTHING or along > best or (
                        along == best and distance < best_distance
                    ):  # fmt: skip
                        found = ONE_POINT
                        best = along
                        best_distance = distance
                        best_x = to_x
                        best_y = to_y
                        out[0] = column
                        out[1] = row
                    elif along == best and distance == best_distance:
                        if to_x != best_x or to_y != best_y:
                            found = TWO_POINTS
                        elif found == ONE_POINT and ((out[0] ^ column) | (out[1] ^ row)) >> 3 != 0:
                            found = ON_A_SEAM
                elif to_y > 0:
                    row = bottom  # the rest of this column is further still
            row += 1
        column += 1
    return found
