"""Ground that turns about a pivot: round and round, to and fro, or as a game tells it to.

Pixels cannot be turned quickly, so it is kept as an outline, and painted afresh at each angle. In
each column that an edge crosses, the pixel under the crossing is marked. Going down a column, each
mark then switches between air and ground, which leaves holes empty too.
"""

from array import array

from picoslope.engine.maths.fixed import divide, shrink
from picoslope.engine.maths.trig import QUARTER, RADIAN, TURN, fine_sin, turn_between
from picoslope.engine.terrain.base import FULL_SIZE, NO_ANGLE
from picoslope.engine.terrain.things import (
    CLOCKWISE,
    MOST_CORNERS,
    NAME_AT,
    NUMBERS_AT,
    STOP_SIZE,
    STOPS_AT,
    THING_SIZE,
)
from picoslope.engine.world.things.awake import Awake, shape_of
from picoslope.engine.world.things.paths import LAP
from picoslope.engine.world.things.pivots import Pivoted
from picoslope.engine.world.things.rows import (
    ANGLE,
    BOTTOM,
    BOX_HEIGHT,
    BOX_WIDTH,
    BUSY,
    FLAGS,
    GROUND,
    NOT_ITS,
    OWN,
    PRESENT,
    RECORD,
    RIGHT,
    SLINGS,
    SPIN,
    TURNED,
)
from picoslope.engine.world.things.solid import PLAIN
from picoslope.runtime import abs, const, len, micropython, min, ptr8, ptr32

# Its own columns.
_SWING = const(0)
_PERIOD = const(1)
_PHASE = const(2)

# Corners are placed in 1/16 px, from so far up and left of the picture that none is negative.
_MARGIN = const(1024)  # px
_COLUMN = bytearray(8)  # of a picture
_STRIP = const(64)  # columns that are painted at a time
_MARKS = bytearray(_STRIP * 8)  # 8 bytes for each column. They are all 0 between two paintings


class Turning(Pivoted):
    def __init__(self, awake: Awake) -> None:
        Pivoted.__init__(self, awake)
        corners = min(len(awake.records) // STOP_SIZE, MOST_CORNERS + 1)
        self._places = array("i", range(2 * corners))

    def wake(self, at: int) -> None:
        awake = self.awake
        rows = self.rows
        while len(self._places) < 2 * awake.field(at, STOPS_AT):  # only for one that a game adds
            self._places.append(0)
        first_stop = THING_SIZE + self.records[rows[at + RECORD] + NAME_AT]
        radius = awake.field(at, first_stop + 2)
        rows[at + RIGHT] += radius
        rows[at + BOTTOM] += radius
        rows[at + BOX_WIDTH] += 2 * radius
        rows[at + BOX_HEIGHT] += 2 * radius
        rows[at + OWN + _SWING] = awake.field(at, first_stop)
        rows[at + OWN + _PHASE] = awake.field(at, NUMBERS_AT)
        rows[at + OWN + _PERIOD] = period = awake.field(at, NUMBERS_AT + 2)
        rows[at + FLAGS] = rows[at + FLAGS] & CLOCKWISE | GROUND | PRESENT | SLINGS
        if period:
            rows[at + FLAGS] |= BUSY
            self.advance(at)

    def advance(self, at: int) -> int:
        rows = self.rows
        awake = self.awake
        period = rows[at + OWN + _PERIOD]
        swing = rows[at + OWN + _SWING]
        tick = (awake.tick + rows[at + OWN + _PHASE] + LAP % period * awake.laps) % period
        angle = (tick * TURN + (period >> 1)) // period
        spin = (TURN << 8) // period
        if swing:  # as a pendulum does. 201/32 is 2π
            spin = divide(shrink(swing * fine_sin(angle + QUARTER), 11) * 201, period)
            angle = shrink(swing * fine_sin(angle), 14)
        if rows[at + FLAGS] & CLOCKWISE:
            return self.turn_to(at, -angle, -spin)
        return self.turn_to(at, angle, spin)

    def turn_to(self, at: int, angle: int, spin: int) -> int:
        """Returns the most px that any of it has gone."""
        rows = self.rows
        rows[at + TURNED] = turned = turn_between(rows[at + ANGLE], angle)
        rows[at + ANGLE] = angle
        rows[at + SPIN] = spin
        return (abs(turned) * (rows[at + BOX_WIDTH] >> 1) + RADIAN - 1) // RADIAN

    def feel(self, at: int, column: int, row: int, x: int, from_above: bool) -> int:
        _COLUMN[0] = 0
        self.paint(_COLUMN, at, column, row, 1, 8, 1, PLAIN, FULL_SIZE)
        return NO_ANGLE if _COLUMN[0] & 1 else NOT_ITS

    @micropython.viper
    def paint(
        self,
        out: ptr8,
        at: int,
        left: int,
        top: int,
        columns: int,
        across: int,
        down: int,
        pattern: ptr8,
        zoom: int,
    ) -> int:
        rows = ptr32(self.rows)
        x = rows[at + int(RIGHT)] - left
        y = rows[at + int(BOTTOM)] - top
        width = rows[at + int(BOX_WIDTH)]
        height = rows[at + int(BOX_HEIGHT)]
        if x <= 0 or (x - width) * zoom >> 5 >= columns or y <= 0 or (y - height) * zoom >> 5 >= 64:
            return 0
        records = ptr8(self.records)
        count = records[rows[at + int(RECORD)] + int(STOPS_AT)] - 1
        corners = int(shape_of(rows, at, records)) - count * int(STOP_SIZE)
        x = 16 * _MARGIN + ((2 * x - width) * zoom >> 2)
        y = 16 * _MARGIN + ((2 * y - height) * zoom >> 2)
        places = self._places
        _place_corners(places, records, corners, count, x, y, rows[at + int(ANGLE)] & 4095, zoom)
        while columns > 0:
            span = int(_mark_edges(_MARKS, places, records, corners, count, columns))
            _fill(_MARKS, out, span >> 8, span & 255, across, down, pattern)
            columns -= _STRIP
        return 0


@micropython.viper
def _place_corners(
    places: ptr32, records: ptr8, at: int, count: int, x: int, y: int, angle: int, zoom: int
) -> int:
    """Turn them about a pivot at (x, y)."""
    sine = int(fine_sin(angle)) * zoom >> 5
    cosine = int(fine_sin(angle + int(QUARTER))) * zoom >> 5
    for corner in range(count):
        across = ((records[at + 2] | records[at + 3] << 8) ^ 32768) - 32768
        down = ((records[at + 4] | records[at + 5] << 8) ^ 32768) - 32768
        places[2 * corner + 1] = y + ((down * cosine - across * sine + 8192) >> 14)
        across = across * cosine + down * sine
        across = (across + (8192 if across > 0 else 8191)) >> 14
        if (x + across) & 15 == 8 and across != 0:  # on a column's middle, it would favour one side
            across += -1 if across > 0 else 1
        places[2 * corner] = x + across
        at += int(STOP_SIZE)
    return 0


@micropython.viper
def _mark_edges(
    marks: ptr8, places: ptr32, records: ptr8, at: int, count: int, columns: int
) -> int:
    """In the strip that ends at `columns`. Returns the first column that has marks, times 256, plus
    the one after the last.
    """
    first = columns - _STRIP if columns > _STRIP else 0
    leftmost = columns
    rightmost = 0
    for corner in range(count):
        upper = corner
        lower = records[at + corner * int(STOP_SIZE)]
        if places[2 * upper + 1] > places[2 * lower + 1]:  # from the same end in a mirror image
            upper, lower = lower, upper
        x = places[2 * upper]
        run = places[2 * lower] - x
        column = ((x + (run if run < 0 else 0) + 7) >> 4) - _MARGIN
        end = ((x + (run if run > 0 else 0) + 7) >> 4) - _MARGIN
        column = column if column > first else first
        end = end if end < columns else columns
        if column < end and places[2 * upper + 1] < 16 * (_MARGIN + 65):  # or it is below
            leftmost = column if column < leftmost else leftmost
            rightmost = end if end > rightmost else rightmost
            slope = ((places[2 * lower + 1] - places[2 * upper + 1]) << 12) // (
                run if run > 0 else 0 - run
            )
            slope = slope if run > 0 else 0 - slope
            y = (places[2 * upper + 1] + 7 - 16 * _MARGIN << 12) + (
                16 * (column + _MARGIN) + 8 - x
            ) * slope
            while column < end:
                row = y >> 16 if y > 0 else 0
                if row < 64:
                    marks[(column & _STRIP - 1) << 3 | row >> 3] ^= 1 << (row & 7)
                y += slope << 4
                column += 1
    return leftmost << 8 | rightmost


@micropython.viper
def _fill(
    marks: object, out: ptr8, column: int, end: int, across: int, down: int, pattern: ptr8
) -> int:
    """Paint from each odd mark down to the next, and clear the marks. It takes 32 rows at once."""
    words = ptr32(marks)
    inside = 0
    for half in range(2 * column, 2 * end):
        bits = words[half & 2 * _STRIP - 1]
        if bits | inside:
            words[half & 2 * _STRIP - 1] = 0
            bits ^= inside
            bits ^= bits << 1  # each bit becomes the parity of those up to it
            bits ^= bits << 2
            bits ^= bits << 4
            bits ^= bits << 8
            bits ^= bits << 16
            inside = bits >> 31 & 1 & (half ^ 1)
            lit = pattern[half >> 1 & 7]
            at = (half >> 1) * across + (half & 1) * 4 * down
            out[at] |= bits & lit
            out[at + down] |= bits >> 8 & lit
            out[at + 2 * down] |= bits >> 16 & lit
            out[at + 3 * down] |= bits >> 24 & lit
    return 0
