"""Ground that moves or crumbles, and is solid only from above."""

from picoslope.engine.maths.fixed import clamp
from picoslope.engine.sensing.below import is_below
from picoslope.engine.sensing.sensors import Sensors
from picoslope.engine.world.things.awake import shape_of
from picoslope.engine.world.things.rows import BOTTOM, BOX_HEIGHT, BOX_WIDTH, RIGHT
from picoslope.runtime import TYPE_CHECKING, const, micropython, ptr8

if TYPE_CHECKING:
    from array import array

_NO_TOP = const(32767)  # the top row of an empty column
_TOPS = bytearray(2 * 17)  # of the columns under a disc, as a strip of terrain/ledges.py has them


def is_beneath(
    rows: "array[int]", at: int, records: bytearray, sensors: Sensors, x: int, y: int
) -> int:
    """1 if the thing is below a disc at (x, y), by the rule of all one-way ground."""
    width = rows[at + BOX_WIDTH]
    height = rows[at + BOX_HEIGHT]
    x -= rows[at + RIGHT] - width << 8
    y -= rows[at + BOTTOM] - height << 8
    radius = sensors.radius
    first = clamp(x - radius >> 8, 0, width - 1)
    end = clamp(x + radius + 255 >> 8, first + 1, width)
    pages = height + 7 >> 3
    _find_tops(_TOPS, records, shape_of(rows, at, records) + first * pages, end - first, pages)
    return is_below(_TOPS, -2 * first, first, end, sensors.chords, radius, x, y)


@micropython.viper
def _find_tops(tops: ptr8, records: ptr8, at: int, columns: int, pages: int) -> int:
    for column in range(columns):
        row = 0
        while row >> 3 < pages and not records[at + (row >> 3)] >> (row & 7) & 1:
            row += 1
        if row >> 3 == pages:
            row = _NO_TOP
        tops[2 * column] = row & 255
        tops[2 * column + 1] = row >> 8
        at += pages
    return 0
