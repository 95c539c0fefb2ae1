"""From a stroke's points to the rows that it covers in each column.

Places here are in 1/256 px, and a pixel belongs to a shape if its centre does.
"""

from picoslope.engine.maths.fixed import isqrt
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator

    from picoslope_sim.sketch.model import Point

PIXEL = 256
_MIDDLE = PIXEL // 2
_STRAY = 16  # how far a straight piece may be from the curve that it stands for


def curve(points: "list[Point]") -> "list[Point]":
    """The ends of its straight pieces. It is a quadratic B-spline, so it has no corners.

    It starts and ends at the first and last points. Each other point pulls on the bend that goes
    from the middle of the step before it to the middle of the step after it.
    """
    given = [(x * PIXEL, y * PIXEL) for x, y in points]
    found = given[:1]
    for at in range(1, len(given) - 1):
        (x0, y0), (x1, y1), (x2, y2) = found[-1], given[at], given[at + 1]
        if at + 2 < len(given):
            x2, y2 = (x1 + x2) >> 1, (y1 + y2) >> 1
        bend_x, bend_y = x0 - 2 * x1 + x2, y0 - 2 * y1 + y2
        count = isqrt((abs(bend_x) + abs(bend_y)) // (4 * _STRAY)) + 1
        for step in range(1, count + 1):
            x = x0 + (2 * (x1 - x0) * count + bend_x * step) * step // (count * count)
            y = y0 + (2 * (y1 - y0) * count + bend_y * step) * step // (count * count)
            found.append((x, y))
    return found + given[-1:] if len(given) < 3 else found


def row_at(y: int) -> int:
    """The first row whose centre is not above a place. It serves for columns too."""
    return (y + _MIDDLE - 1) >> 8


def crossings(start: "Point", end: "Point") -> "list[tuple[int, int]]":
    """Each column whose centre a straight line crosses, and how far down it does so."""
    (x0, y0), (x1, y1) = (start, end) if start[0] < end[0] else (end, start)
    return [
        (x, y0 + (y1 - y0) * (x * PIXEL + _MIDDLE - x0) // (x1 - x0))
        for x in range(row_at(x0), row_at(x1))
    ]


def half_chord(radius: int, aside: int) -> int:
    """Of a circle, so far from its centre."""
    return isqrt(radius * radius - aside * aside)


def brushed(points: "list[Point]", radius: int) -> "Iterator[tuple[int, int, int]]":
    """A column, a top and a bottom, for all that a round brush covers. They overlap."""
    places = curve(points)
    for x, y in places:
        for column in range(row_at(x - radius), row_at(x + radius)):
            half = half_chord(radius, column * PIXEL + _MIDDLE - x)
            yield column, y - half, y + half
    for (x0, y0), (x1, y1) in zip(places, places[1:]):
        if (x0, y0) != (x1, y1):
            yield from _band(x0, y0, x1, y1, radius)


def _band(x0: int, y0: int, x1: int, y1: int, radius: int) -> "list[tuple[int, int, int]]":
    """The rectangle that the brush sweeps between two places."""
    longer = max(abs(x1 - x0), abs(y1 - y0))
    run, rise = ((x1 - x0) << 12) // longer, ((y1 - y0) << 12) // longer
    length = isqrt(run * run + rise * rise)
    dx, dy = rise * radius // length, -run * radius // length
    corners = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
    first: dict[int, int] = {}  # a column crosses exactly two of its sides
    spans = []
    for side in range(4):
        for x, y in crossings(corners[side - 1], corners[side]):
            if x in first:
                spans.append((x, min(y, first[x]), max(y, first[x])))
            first[x] = y
    return spans
