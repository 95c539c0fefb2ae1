"""Makes the record of a creature, which either flies along a path or patrols the ground.

Where it can walk is worked out here. In play it only follows the result, which costs little.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from picoslope.engine.terrain import things
from picoslope.engine.terrain.level import CHECKPOINT, START
from picoslope_tools.errors import UserError
from picoslope_tools.levels.angles import Ints
from picoslope_tools.levels.drawing import Drawing, Mark, Mask
from picoslope_tools.levels.read.things import travel
from picoslope_tools.levels.read.things.records import LONGEST_NAME, DrawnThing, Record
from picoslope_tools.levels.shapes import Points, from_above

_SPEED = 96  # in 1/256 px a tick
_USUAL_SIZE = 8  # px, as are the rest
_LARGEST = 32
_USUAL_RANGE = 2000  # about as far as it can walk both ways in the longest period
_PATROL_ERROR = 0.9  # which leaves a little for the rounding of ticks
_TOO_NEAR = 8  # to where a body appears
_STEP = 2  # px up or down from one column to the next, as for a body
_STEPS = sorted(range(-_STEP, _STEP + 1), key=abs)  # the least first
_SLOPE_SPAN = 12  # columns over which a slope is measured


@dataclass
class Land:
    floors: Mask  # the top pixels of what can be walked on
    walls: Mask
    hazards: Mask

    @cached_property
    def mirrored(self) -> "Land":
        return Land(self.floors[:, ::-1], self.walls[:, ::-1], self.hazards[:, ::-1])

    @cached_property
    def overhead(self) -> NDArray[np.int32]:
        """For each pixel, the row of the nearest wall above it or hazard at or above it, or -1."""
        rows = np.arange(len(self.walls), dtype=np.int32)[:, np.newaxis]
        walls = from_above(self.walls)
        return np.maximum.accumulate(np.where(self.hazards, rows, np.where(walls, rows - 1, -1)))

    @cached_property
    def columns(self) -> list[bytes]:
        """The floors, in a form that is quick to step along. Each has _STEP px more at its ends."""
        return [column.tobytes() for column in np.pad(self.floors.T, ((0, 0), (_STEP, _STEP)))]


def build_creature(drawn: DrawnThing, land: Land, drawing: Drawing) -> Record:
    place = drawn.place
    map_height, map_width = drawing.ground.shape
    width, height = (round(side) or _USUAL_SIZE for side in (drawn.width, drawn.height))
    if max(width, height) > (largest := min(_LARGEST, map_width, map_height)):
        raise UserError(f"{place} is {width}×{height} px: keep a creature to {largest} a side")
    if len(drawn.name.encode(errors="replace")) > LONGEST_NAME:
        raise UserError(f"{place} has too long a name: keep it to {LONGEST_NAME} bytes")
    left, top = drawn.corner_of(width, height)
    left, top = max(0, min(left, map_width - width)), max(0, min(top, map_height - height))
    record = Record(things.CREATURE, left, top, width, height, name=drawn.name)
    if drawn.route is not None or drawn.given.keys() & {"dx", "dy"}:
        record.flags = things.FLIES
        record.stops = travel.follow(drawn, _SPEED)
        return record

    places, start = _patrol(drawn, record, land, _faces_left(drawn, drawing.marks))
    record.left, record.top = map(int, places[start])
    route, start = travel.from_start(places, start, _PATROL_ERROR, False)
    record.stops = travel.timetable(drawn, route, start, _SPEED)
    footprints = places + np.array([width / 2, height])
    for name in _marks_in_the_way(footprints, land, drawing.marks):
        drawing.notes.append(f"{place} walks into {name}: give it a shorter range, or move it")
    return record


def _patrol(drawn: DrawnThing, record: Record, land: Land, faces_left: bool) -> tuple[Points, int]:
    """One that faces left is worked out in a mirror, so that both ways are exactly alike."""
    reach = drawn.whole("range", _USUAL_RANGE, (0, things.FARTHEST), "px")
    rightmost = land.floors.shape[1] - record.width
    left = rightmost - record.left if faces_left else record.left
    box = left, record.top, record.width, record.height
    places, start = _find_patrol(land.mirrored if faces_left else land, box, reach, drawn.place)
    if faces_left:
        places[:, 0] = rightmost - places[:, 0]
    return places, start


def _faces_left(drawn: DrawnThing, marks: list[Mark]) -> bool:
    """Unless it is told otherwise, a creature sets off towards the level's start."""
    starts = [mark.left + mark.width / 2 for mark in marks if mark.kind == START]
    usual = "right" if starts and starts[0] > drawn.middle[0] else "left"
    facing = str(drawn.given.get("facing", usual)).strip().lower()
    if facing not in ("left", "right"):
        raise UserError(f'{drawn.place} has facing set to "{facing}": give left or right')
    return facing == "left"


def _marks_in_the_way(footprints: Points, land: Land, marks: list[Mark]) -> list[str]:
    """A body that appears at one of these could be hurt before it can move."""
    names = []
    for kind, left, top, width, height in marks:
        x, y = left + width // 2, top + height // 2
        if kind in (START, CHECKPOINT) and len(below := np.flatnonzero(land.floors[y:, x])):
            apart = np.hypot(*(footprints - (x, y + below[0])).T)
            if apart.min() < _TOO_NEAR:
                names.append(f"the {'start' if kind == START else 'checkpoint'} at {x},{y}")
    return names


def _find_patrol(
    land: Land, box: tuple[int, int, int, int], reach: int, place: str
) -> tuple[Points, int]:
    """Each place of the box's top left from left to right, and the index of the one it starts at.

    The bottom middle of the box is on the ground, and all of its width is over the ground.
    """
    left, top, width, height = box
    middle = (width - 1) // 2, width // 2  # one column twice, or the two beside the middle
    column, row = _lower(land, [left + it for it in middle], top + height // 2, height, place)
    to_left, to_right = (_surface(land, column, row, way, reach + 2 * width) for way in (-1, 1))
    rows = np.concatenate([to_left[:0:-1], to_right])
    xs = np.arange(len(rows)) + column - len(to_left) + 1
    tops, fits = _stances(land.overhead[rows, xs], rows, width, height)

    near = np.flatnonzero(fits & (np.abs(xs - left) <= width))
    if not len(near):
        raise UserError(
            f"{place} has no room to stand: move it to ground that is at least "
            f"{width} px wide, no steeper than 45°, and clear of hazards and low ceilings"
        )
    start = int(near[np.abs(xs[near] - left).argmin()])
    blocked = np.append(np.flatnonzero(~fits), (-1, len(fits)))
    low = max(start - reach, int(blocked[blocked < start].max()) + 1)
    end = min(start + reach + 1, int(blocked[blocked > start].min()))
    return np.stack([xs, tops], axis=1)[low:end].astype(np.float64), start - low


def _stances(overhead: NDArray[np.int32], rows: Ints, width: int, height: int) -> tuple[Ints, Mask]:
    """With the box's left at each column of a floor: the row of its top, and whether it fits."""
    under = sliding_window_view(np.pad(rows, (0, width - 1)), width)
    tops = np.minimum(under[:, (width - 1) // 2], under[:, width // 2]) - height
    fits = np.arange(len(rows)) <= len(rows) - width
    beyond = np.pad(overhead, (0, width - 1))
    for across in range(width):
        fits &= beyond[across : across + len(rows)] < tops
    return tops, fits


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


def _surface(land: Land, column: int, row: int, way: int, most: int) -> Ints:
    """The floor's row in each column one way from here, up to a ledge, a wall or a steep face."""
    walked = [row]
    for floors in land.columns[column::way][1 : most + 1]:
        for step in _STEPS:
            if floors[_STEP + row + step]:
                break
        else:
            break
        row += step
        walked.append(row)
    rows = np.array(walked)
    faces = []  # the last column and the span of each that is more than 45°, and a step
    for span in range(2, _SLOPE_SPAN + 1):
        too_steep = np.flatnonzero(np.abs(rows[span:] - rows[:-span]) >= span + _STEP)
        faces += [(int(first) + span, span) for first in too_steep[:1]]
    last, span = min(faces, default=(len(rows), 0))
    return rows[: last - span + 1]
