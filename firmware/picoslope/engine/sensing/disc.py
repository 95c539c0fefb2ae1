"""The body's shape, a disc, and how it is tested against the pixels of a window.

window.py says how those pixels are laid out. Positions here are in 1/256 px from the window's
corner, and the caller keeps them near its middle.
"""

from picoslope.runtime import const, micropython, ptr8

RADIUS_PX = const(4)  # unless a body is given another
RADIUS = const(RADIUS_PX * 256)
WEDGED = const(96)  # with less room than this beside it, a disc cannot slide off a steep face

# The four ways to look, numbered as the surface found there would be, in right angles.
BELOW = const(0)
RIGHTWARD = const(1)
ABOVE = const(2)
LEFTWARD = const(3)
SIDE_X = (0, 1, 0, -1)  # a step toward each
SIDE_Y = (1, 0, -1, 0)

# The kinds of contact.
ONE_POINT = const(1)
ON_A_SEAM = const(2)  # one point, shared by two tiles
TWO_POINTS = const(3)  # equally in the way, one each side: as good as a wall met head on

EXCESS = const(256)  # where the second part of a table of chords starts
_SPAN = const(64 * 256)  # of the window
_WHICH_TILE = const(0b111000_111000)  # the part of a pixel's bit number that says its tile


@micropython.viper
def side_of(angle: int) -> int:
    """The side on which a surface of this fine angle lies. Diagonals are floors and ceilings."""
    angle = ((angle + 2048) & 4095) - 2048
    steepness = angle if angle > 0 else 0 - angle
    if steepness <= 512:
        return BELOW
    if steepness < 1536:
        return RIGHTWARD if angle > 0 else LEFTWARD
    return ABOVE


_LASTING: dict[int, bytearray] = {}  # the tables of a game's own bodies, which each level needs


def chords_of(radius: int, tables: dict[int, bytearray], lasts: bool = True) -> bytearray:
    """For each distance from the centre, how far a disc reaches up and down.

    That needs more than a byte, and the heap budget has no room for two. So the table starts with
    a rough chord, in sixteens, for every eighth distance. From EXCESS on, it has how much too long
    that is for each distance. The first entry gives the radius, so the table is all that there is
    to know of a disc. Unless it `lasts`, a new one is kept only in a terrain's `tables`.
    """
    if radius in _LASTING or (lasts and radius not in tables):
        tables = _LASTING
    if radius not in tables:
        table = bytearray(EXCESS + radius)
        _fill_chords(table, radius)
        tables[radius] = table
    return tables[radius]


def _fill_chords(table: bytearray, radius: int) -> None:
    chord = radius
    for across in range(radius):
        while (chord - 1) * (chord - 1) + across * across >= radius * radius:
            chord -= 1
        if not across & 7:
            table[across >> 3] = (chord + 15) >> 4
        table[EXCESS + across] = (table[across >> 3] << 4) - chord


@micropython.viper
def measure_gap(window: ptr8, chords: ptr8, x: int, y: int, side: int, reach: int) -> int:
    """How far the disc can move toward `side` before it touches, up to `reach` (at most 8 px).

    If it overlaps any pixel the answer is negative: how far it must back away to clear that pixel.
    """
    if side & 1:
        return int(gap_sideways(window, chords, x, y, side, reach))
    radius = chords[0] << 4
    top = (y - radius - (reach if side else 0)) >> 8
    rows = (2 << (((y + radius + (0 if side else reach)) >> 8) - top)) - 1  # a bit for each
    shift = top & 7
    fourth = rows >> (24 - shift)  # those that are in a fourth byte, as a large disc's can be
    at = (x - radius) >> 8 << 3 | top >> 3
    y -= top << 8
    edge = ((x - radius) >> 8 << 8) - x  # from the centre to the left edge of a column
    while edge < radius:
        bits = (window[at] | window[at + 1] << 8 | window[at + 2] << 16) >> shift & rows
        if fourth:
            bits |= (window[at + 3] & fourth) << (24 - shift)
        if bits:
            # The disc is tallest at the part of this column that is nearest to its centre.
            distance = edge if edge > 0 else -256 - edge if edge < -256 else 0
            chord = (chords[distance >> 3] << 4) - chords[EXCESS + distance]
            if side:  # find the first solid pixel, going up from the bottom of the disc
                row = (y + chord - 1) >> 8
                gap = y - chord - 256 - (row << 8)
                while gap < reach:
                    if bits >> row & 1:
                        reach = gap
                    row -= 1
                    gap += 256
            else:  # or going down from its top
                row = (y - chord) >> 8
                bits >>= row
                if bits:
                    if not bits & 63:
                        bits >>= 6
                        row += 6
                    while not bits & 1:
                        bits >>= 1
                        row += 1
                    gap = (row << 8) - y - chord
                    if gap < reach:
                        reach = gap
        at += 8
        edge += 256
    return reach


@micropython.viper
def gap_sideways(window: ptr8, chords: ptr8, x: int, y: int, side: int, reach: int) -> int:
    """`measure_gap`, to the right or the left. The left is the same picture in a mirror."""
    radius = chords[0] << 4
    top = (y - radius) >> 8
    rows = (2 << (((y + radius - 1) >> 8) - top)) - 1
    shift = top & 7
    if side == LEFTWARD:
        x = _SPAN - x
    column = (x - radius) >> 8
    at = (63 - column if side == LEFTWARD else column) << 3 | top >> 3
    onward = -8 if side == LEFTWARD else 8
    edge = (column << 8) - x  # from the centre to the near edge of a column
    while edge - radius < reach:
        bits = (window[at] | window[at + 1] << 8 | window[at + 2] << 16) >> shift & rows
        if bits:
            # The solid pixel nearest to the centre's height meets the widest part of the disc.
            distance = radius
            down = (top << 8) - y
            while down < distance:
                if bits & 1:
                    distance = down if down > 0 else -256 - down if down < -256 else 0
                bits >>= 1
                down += 256
            chord = (chords[distance >> 3] << 4) - chords[EXCESS + distance]
            if edge + 256 + chord > 0 and edge - chord < reach:
                reach = edge - chord
        at += onward
        edge += 256
    return reach


@micropython.viper
def find_contact(window: ptr8, x: int, y: int, way_x: int, way_y: int, reach: int) -> int:
    """Of the pixels within `reach` of (x, y), find the one that lies most along a direction.

    Returns 0 if there is none. Otherwise the low 12 bits are the pixel's bit number, and the
    rest are the kind of contact: ONE_POINT, ON_A_SEAM or TWO_POINTS.
    """
    kind = 0
    best = 0
    best_along = 0
    best_distance = 0
    best_x = 0
    best_y = 0
    top = (y - reach - 1) >> 8
    rows = (2 << (((y + reach) >> 8) - top)) - 1  # a bit for each row that is within reach
    shift = top & 7
    fourth = rows >> (24 - shift)
    column = (x - reach - 1) >> 8
    last_column = (x + reach) >> 8
    while column <= last_column:
        at = column << 3 | top >> 3
        bits = (window[at] | window[at + 1] << 8 | window[at + 2] << 16) >> shift & rows
        if fourth:
            bits |= (window[at + 3] & fourth) << (24 - shift)
        row = top
        while bits:
            while not bits & 15:
                bits >>= 4
                row += 4
            if bits & 1:
                # From the centre to the nearest point of the pixel.
                to_x = (column << 8) - x
                if to_x < 0:
                    to_x = to_x + 256 if to_x < -256 else 0
                to_y = (row << 8) - y
                if to_y < 0:
                    to_y = to_y + 256 if to_y < -256 else 0
                distance = to_x * to_x + to_y * to_y
                if distance <= reach * reach:
                    along = to_x * way_x + to_y * way_y
                    tied = along == best_along
                    if kind == 0 or along > best_along or (tied and distance < best_distance):
                        kind = ONE_POINT
                        best = column << 6 | row
                        best_along = along
                        best_distance = distance
                        best_x = to_x
                        best_y = to_y
                    elif tied and distance == best_distance:
                        if to_x != best_x or to_y != best_y:
                            kind = TWO_POINTS
                        elif kind == ONE_POINT and (best ^ (column << 6 | row)) & _WHICH_TILE != 0:
                            kind = ON_A_SEAM
                elif to_y > 0:
                    break  # the rest of this column is further still
            bits >>= 1
            row += 1
        column += 1
    return kind << 12 | best
