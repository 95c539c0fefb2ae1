"""Works out where a creature can walk. In play it only follows the result, which costs little."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Drawing, Mask, union
from picoslope_tools.levels.shapes import Points
from picoslope_tools.levels.things.records import Record

_STEP = 2  # px up or down from one column to the next, as for a body
_SLOPE_SPAN = 12  # columns over which a slope is measured


@dataclass
class Land:
    floors: Mask  # the top pixels of what can be walked on
    walls: Mask
    hazards: Mask

    def mirrored(self) -> "Land":
        return Land(self.floors[:, ::-1], self.walls[:, ::-1], self.hazards[:, ::-1])


def survey(drawing: Drawing, solid: Mask, obstacles: Iterable[Record]) -> Land:
    """The obstacles are in a creature's way, but are not for it to walk on."""
    walls = solid.copy()
    for each in obstacles:
        area = walls[each.top : each.top + each.height, each.left : each.left + each.width]
        area |= True if each.shape is None else each.shape
    nothing = np.zeros_like(solid)
    ledges = union(nothing, drawing.one_way)
    floors = (solid | ledges & ~_from_above(ledges)) & ~_from_above(solid)
    return Land(floors, walls, union(nothing, drawing.hazards))


def _from_above(mask: Mask) -> Mask:
    return np.pad(mask, ((1, 0), (0, 0)))[:-1]


def find_patrol(
    land: Land, box: tuple[int, int, int, int], reach: int, place: str
) -> tuple[Points, int]:
    """Each place of the box's top left from left to right, and the index of the one it starts at.

    The bottom middle of the box is on the ground, and all of its width is over the ground.
    """
    left, top, width, height = box
    middle = (width - 1) // 2, width // 2  # one column twice, or the two beside the middle
    column, row = _lower(land, [left + it for it in middle], top + height // 2, height, place)
    to_left, to_right = (_surface(land, column, row, way, reach + 2 * width) for way in (-1, 1))
    rows = np.array(to_left[:0:-1] + to_right)
    first = column - len(to_left) + 1

    def top_at(x: int) -> int:
        return int(min(rows[x - first + middle[0]], rows[x - first + middle[1]])) - height

    def fits(x: int) -> bool:
        if not first <= x <= first + len(rows) - width or top_at(x) < 0:
            return False
        ground = rows[x - first : x - first + width]
        area = np.s_[top_at(x) : ground.max() + 1, x : x + width]
        ys = np.arange(top_at(x), ground.max() + 1)[:, np.newaxis]
        return not (land.walls[area] & (ys < ground) | land.hazards[area] & (ys <= ground)).any()

    start = next(filter(fits, sorted(range(left - width, left + width + 1), key=_from(left))), None)
    if start is None:
        raise UserError(
            f"{place} has no room to stand: move it to ground that is at least "
            f"{width} px wide, no steeper than 45°, and clear of hazards and low ceilings"
        )
    low = high = start
    while low > start - reach and fits(low - 1):
        low -= 1
    while high < start + reach and fits(high + 1):
        high += 1
    return np.array([(x, top_at(x)) for x in range(low, high + 1)], dtype=np.float64), start - low


def _lower(land: Land, columns: list[int], row: int, height: int, place: str) -> tuple[int, int]:
    """The first floor below a pixel, or just above it if the pixel is a little way underground."""
    found = []
    for column in columns:
        sunk = land.walls[row, column]
        highest = max(0, row - height) if sunk else row
        below = np.flatnonzero(land.floors[highest : row + 1 if sunk else None, column])
        found += [(highest + int(it), column) for it in (below[-1:] if sunk else below[:1])]
    if found:
        return min(found)[::-1]
    if land.walls[row, columns].any():
        raise UserError(f"{place} is inside the ground: move it to above the ground")
    raise UserError(
        f"{place} has no fixed ground below it: move it, or give it a path along which to fly"
    )


def _surface(land: Land, column: int, row: int, way: int, most: int) -> list[int]:
    """The floor's row in each column one way from here, up to a ledge, a wall or a steep face."""
    rows = [row]
    while len(rows) <= most and 0 <= (column := column + way) < land.floors.shape[1]:
        near = range(max(0, row - _STEP), min(row + _STEP + 1, len(land.floors)))
        floors = [y for y in near if land.floors[y, column]]
        if not floors:
            break
        row = min(floors, key=_from(row))
        for span in range(2, min(_SLOPE_SPAN, len(rows)) + 1):
            if abs(row - rows[-span]) >= span + _STEP:  # more than 45°, and a step
                return rows[: len(rows) - span + 1]
        rows.append(row)
    return rows


def _from(origin: int) -> Callable[[int], int]:
    return lambda value: abs(value - origin)
