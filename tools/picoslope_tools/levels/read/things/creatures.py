"""Makes the record of a creature, which either flies along a path or patrols the ground."""

import numpy as np

from picoslope.engine.terrain import things
from picoslope.engine.terrain.level import CHECKPOINT, START
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Drawing, Mark
from picoslope_tools.levels.read.properties import whole
from picoslope_tools.levels.read.things import travel
from picoslope_tools.levels.read.things.patrol import Land, find_patrol
from picoslope_tools.levels.read.things.records import Record
from picoslope_tools.levels.read.things.sketch import Sketch
from picoslope_tools.levels.shapes import Points

_SPEED = 96  # in 1/256 px a tick
_LONGEST_NAME = 255  # bytes
_USUAL_SIZE = 8  # px, as are the rest
_LARGEST = 32
_USUAL_RANGE = 2000  # about as far as it can walk both ways in the longest period
_PATROL_ERROR = 0.9  # which leaves a little for the rounding of ticks
_TOO_NEAR = 8  # to where a body appears


def build_creature(sketch: Sketch, land: Land, drawing: Drawing) -> Record:
    place = sketch.place
    map_height, map_width = drawing.ground.shape
    width, height = (round(side) or _USUAL_SIZE for side in (sketch.width, sketch.height))
    if max(width, height) > (largest := min(_LARGEST, map_width, map_height)):
        raise UserError(f"{place} is {width}×{height} px: keep a creature to {largest} a side")
    if len(sketch.name.encode(errors="replace")) > _LONGEST_NAME:
        raise UserError(f"{place} has too long a name: keep it to {_LONGEST_NAME} bytes")
    left, top = sketch.corner_of(width, height)
    left, top = max(0, min(left, map_width - width)), max(0, min(top, map_height - height))
    record = Record(things.CREATURE, left, top, width, height, name=sketch.name)
    if sketch.route is not None or sketch.given.keys() & {"dx", "dy"}:
        record.flags = things.FLIES
        record.stops = travel.follow(sketch, _SPEED)
        return record

    places, start = _patrol(sketch, record, land, _faces_left(sketch, drawing.marks))
    record.left, record.top = map(int, places[start])
    route, start = travel.from_start(places, start, _PATROL_ERROR, False)
    record.stops = travel.timetable(sketch, route, start, _SPEED)
    footprints = places + np.array([width / 2, height])
    for name in _marks_in_the_way(footprints, land, drawing.marks):
        drawing.notes.append(f"{place} walks into {name}: give it a shorter range, or move it")
    return record


def _patrol(sketch: Sketch, record: Record, land: Land, faces_left: bool) -> tuple[Points, int]:
    """One that faces left is worked out in a mirror, so that both ways are exactly alike."""
    reach = whole(sketch.given, "range", sketch.place, _USUAL_RANGE, (0, things.FARTHEST), "px")
    rightmost = land.floors.shape[1] - record.width
    left = rightmost - record.left if faces_left else record.left
    box = left, record.top, record.width, record.height
    places, start = find_patrol(land.mirrored if faces_left else land, box, reach, sketch.place)
    if faces_left:
        places[:, 0] = rightmost - places[:, 0]
    return places, start


def _faces_left(sketch: Sketch, marks: list[Mark]) -> bool:
    """Unless it is told otherwise, a creature sets off towards the level's start."""
    starts = [mark.left + mark.width / 2 for mark in marks if mark.kind == START]
    usual = "right" if starts and starts[0] > sketch.middle[0] else "left"
    facing = str(sketch.given.get("facing", usual)).strip().lower()
    if facing not in ("left", "right"):
        raise UserError(f'{sketch.place} has facing set to "{facing}": give left or right')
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
