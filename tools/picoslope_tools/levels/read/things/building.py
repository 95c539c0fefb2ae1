"""Makes a record of each drawn thing, once the fixed ground that it must fit is known."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property

import numpy as np

from picoslope.engine.maths.trig import TURN
from picoslope.engine.terrain import things
from picoslope_tools.errors import UserError
from picoslope_tools.levels.angles import Ints
from picoslope_tools.levels.drawing import Drawing, Mask, union
from picoslope_tools.levels.read.properties import flag, number
from picoslope_tools.levels.read.things import travel
from picoslope_tools.levels.read.things.creatures import Land, build_creature
from picoslope_tools.levels.read.things.records import KINDS, LONGEST_NAME, DrawnThing, Record
from picoslope_tools.levels.read.things.turning import build_turning
from picoslope_tools.levels.shapes import from_above

_PLACED_LAST = ("boulder", "creature")  # since the others may be in their way
_MOST_STOPS = 16_000  # of all the things together, at 6 bytes each
_TICKS = (0, things.LONGEST_PERIOD)
_SPEEDS = (0, things.FASTEST * 256)
_MOVER_SPEED = 128  # in 1/256 px a tick, as is the next
_BREAKING_SPEED = 640
_CRUMBLING_DELAY = 30  # ticks
_CRUMBLING_BACK = 180
_TILT = 20  # degrees
_SHORTEST_PLANK = 16  # px, as are the rest
_THICKEST_PLANK = 8
_BOULDER_RADIUS = 6
_RADII = (2, 8)
_PULL_UNIT = "(where gravity is 32)"

# Each thing is built inside one. If it swallows an error, the level does without that thing.
Guard = Callable[[], AbstractContextManager[None]]


def add_things(drawing: Drawing, found: list[DrawnThing], guard: Guard = nullcontext) -> None:
    """Sets the drawing's things, and adds to its notes."""
    if not found:
        return
    builder = _Builder(drawing)
    built = {}
    for index in sorted(range(len(found)), key=lambda at: found[at].class_ in _PLACED_LAST):
        with guard():
            built[index] = builder.build(found[index])
        if sum(len(record.stops) for record in built.values()) > _MOST_STOPS:
            raise UserError(
                f"the paths of its movers and creatures have over {_MOST_STOPS:,} bends, which no "
                "Pico can hold: use fewer of them, or give them a shorter path or range"
            )
    records = [built[index] for index in sorted(built)]
    drawing.things = b"".join(record.pack() for record in records)
    drawing.unnamed_things = b"".join(replace(record, name="").pack() for record in records)


class _Builder:
    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self._notes = drawing.notes
        self._height, self._width = drawing.ground.shape
        self._solid = union(drawing.ground, drawing.layer_0, drawing.layer_1)
        self._grounds: list[Record] = []  # the things that a body can stand on

    @cached_property
    def _land(self) -> Land:
        """Things that stay put are in a creature's way, but are not for it to walk on."""
        solid, walls = self._solid, self._solid.copy()
        for it in self._grounds:
            if it.kind != things.MOVER and not it.flags & things.ONE_WAY:
                area = walls[it.top : it.top + it.height, it.left : it.left + it.width]
                area |= True if it.shape is None else it.shape
        nothing = np.zeros_like(solid)
        ledges = union(nothing, self._drawing.one_way)
        floors = (solid | ledges & ~from_above(ledges)) & ~from_above(solid)
        return Land(floors, walls, union(nothing, self._drawing.hazards))

    def build(self, drawn: DrawnThing) -> Record:
        x, y = drawn.middle
        if not (0 <= x <= self._width and 0 <= y <= self._height):
            raise UserError(f"{drawn.place} is outside the map: move it, or resize the map")
        builders = {
            "seesaw": self._seesaw,
            "boulder": self._boulder,
            "creature": self._creature,
            "turning": self._turning,
            "wind_zone": self._wind,
        }
        record = builders.get(drawn.class_, _shaped)(drawn)
        if 1 << record.kind & things.GROUNDS:
            record.name = drawn.name.encode(errors="replace")[:LONGEST_NAME].decode(errors="ignore")
        if record.kind in (things.TURNING, things.WIND):
            return record
        if min(record.left, record.top) < 0 or record.left + record.width > self._width:
            raise UserError(f"{drawn.place} is over the edge of the map: move it in")
        if drawn.class_ not in _PLACED_LAST:
            self._grounds.append(record)
        if record.stops:
            phases = (-things.LONGEST_PERIOD, things.LONGEST_PERIOD)
            phase = drawn.whole("phase", 0, phases, "ticks")
            record.numbers = phase % record.stops[-1][0], 0
            self._check_path(drawn, record)
        return record

    def _turning(self, drawn: DrawnThing) -> Record:
        record = build_turning(drawn)
        if not (0 <= record.left < self._width and 0 <= record.top < self._height):
            raise UserError(f"{drawn.place} has its pivot outside the map: move it in")
        return record

    def _wind(self, drawn: DrawnThing) -> Record:
        most = things.STRONGEST_WIND
        x, y = (drawn.whole(it, 0, (-most, most), _PULL_UNIT) for it in ("pull_x", "pull_y"))
        left, top = max(round(drawn.left), 0), max(round(drawn.top), 0)
        width = min(round(drawn.left + drawn.width), self._width) - left
        height = min(round(drawn.top + drawn.height), self._height) - top
        if width < 1 or height < 1:
            raise UserError(f"{drawn.place} is a wind_zone, so draw it as a rectangle")
        if not (x or y):
            self._notes.append(f"{drawn.place} does not blow: give it a pull_x or a pull_y")
        return Record(things.WIND, left, top, width, height, numbers=(x + most, y + most))

    def _seesaw(self, drawn: DrawnThing) -> Record:
        width, height = round(drawn.width), round(drawn.height)
        if not (_SHORTEST_PLANK <= width <= things.LARGEST and 1 <= height <= _THICKEST_PLANK):
            raise UserError(
                f"{drawn.place} is {width}×{height} px: make a see-saw's plank {_SHORTEST_PLANK} "
                f"to {things.LARGEST} px long, and 1 to {_THICKEST_PLANK} px thick"
            )
        record = Record(things.SEESAW, *drawn.corner_of(width, height), width, height)
        tilt = number(drawn.given, "tilt", drawn.place, _TILT, (0, 45), "degrees")
        most = round(tilt * TURN / 360)
        from_right = self._width - record.left - width
        left_tilt = _swing(self._solid[:, ::-1], from_right, record.top, width, most)
        right_tilt = _swing(self._solid, record.left, record.top, width, most)
        record.numbers = left_tilt, right_tilt
        if not left_tilt and not right_tilt:
            self._notes.append(f"{drawn.place} cannot tip: leave room under its ends")
        return record

    def _boulder(self, drawn: DrawnThing) -> Record:
        given, place = drawn.given, drawn.place
        if abs(drawn.width - drawn.height) > 2 and "radius" not in given:
            raise UserError(f"{place} is a boulder, so make it as wide as it is tall")
        measured = math.floor((drawn.width + drawn.height) / 4 + 0.5)
        radius = drawn.whole("radius", measured if drawn.width else _BOULDER_RADIUS, _RADII, "px")
        if not _RADII[0] <= radius <= _RADII[1]:
            raise UserError(f"{place} is {drawn.width:g} px across: make a boulder 4 to 16 px")
        left, top = drawn.corner_of(2 * radius, 2 * radius)
        apart = np.abs(np.arange(0.5 - radius, radius)) - 0.5  # from the centre to a pixel's edge
        ys, xs = np.nonzero(np.hypot(apart, apart[:, np.newaxis]) < radius)
        for lift in range(3 * radius // 2 + 1):  # enough for a point that is on a slope
            if not _at(self._land.walls, left + xs, top - lift + ys).any():
                break
        else:
            raise UserError(f"{place} is inside the ground: move it to where it has room")
        record = Record(things.BOULDER, left, top - lift, 2 * radius, 2 * radius)
        record.flags = things.DEADLY * flag(given, "deadly", place)
        record.numbers = drawn.whole("trigger", 0, (0, things.FARTHEST), "px"), 0
        return record

    def _creature(self, drawn: DrawnThing) -> Record:
        record = build_creature(drawn, self._land, self._drawing)
        x, y = drawn.middle
        if any(
            it.left <= x < it.left + it.width and y <= it.top < record.top + record.height
            for it in self._grounds
            if not record.flags & things.FLIES
        ):
            self._notes.append(
                f"{drawn.place} stands only on fixed ground, so it drops past the thing under it"
            )
        return record

    def _check_path(self, drawn: DrawnThing, record: Record) -> None:
        place, given = drawn.place, drawn.given
        if record.stops == travel.STILL and "range" not in given:
            walks = record.kind == things.CREATURE and not record.flags & things.FLIES
            cure = "it has no room to walk" if walks else "give it dx and dy, or a path"
            self._notes.append(f"{place} goes nowhere: {cure}")
        if drawn.route is not None and given.keys() & {"dx", "dy"}:
            self._notes.append(f"{place} has a path, so its dx and dy are not used")
        if given.keys() >= {"period", "speed"}:
            self._notes.append(f"{place} has a period, so its speed is not used")
        corners = [(record.left + x, record.top + y) for _, x, y in record.stops]
        for x, y in corners:
            if not (-record.width < x < self._width and -record.height < y < self._height):
                raise UserError(f"{place} leaves the map, to {x},{y}: shorten its path")
        if any(not 0 <= x <= self._width - record.width for x, _ in corners):
            self._notes.append(f"{place} goes partly through the side of the map")


def _shaped(drawn: DrawnThing) -> Record:
    """Ground that moves, crumbles or breaks."""
    assert drawn.shape is not None
    height, width = drawn.shape.shape
    if max(width, height) > things.LARGEST:
        raise UserError(
            f"{drawn.place} is {width}×{height} px, and the most is {things.LARGEST} a side: "
            "draw it as several pieces"
        )
    kind = KINDS[drawn.class_]
    record = Record(kind, int(drawn.left), int(drawn.top), width, height, shape=drawn.shape)
    if kind == things.BREAKABLE:
        record.numbers = drawn.whole("speed", _BREAKING_SPEED, _SPEEDS, travel.SPEED_UNIT), 0
        return record
    record.flags = things.ONE_WAY * flag(drawn.given, "one_way", drawn.place)
    if kind == things.MOVER:
        record.stops = travel.follow(drawn, _MOVER_SPEED)
    else:
        delay = drawn.whole("delay", _CRUMBLING_DELAY, _TICKS, "ticks")
        record.numbers = delay, drawn.whole("back", _CRUMBLING_BACK, _TICKS, "ticks")
    return record


def _swing(solid: Mask, left: int, top: int, width: int, most: int) -> int:
    """The fine angle, up to `most`, at which the top of a plank's right end meets the ground.

    The plank's thickness sinks in, so that it leaves no step for a body to stop at.
    """
    radians = np.arange(1, most + 1) * math.tau / TURN
    xs = left + width / 2 + (width / 2 - 0.5) * np.cos(radians)
    ys = top + width / 2 * np.sin(radians)
    touching = np.flatnonzero(_at(solid, np.floor(xs).astype(int), np.floor(ys).astype(int)))
    return int(touching[0]) if len(touching) else most


def _at(mask: Mask, xs: Ints, ys: Ints) -> Mask:
    """The mask's pixels at these places. There are none outside it."""
    inside = (xs >= 0) & (xs < mask.shape[1]) & (ys >= 0) & (ys < mask.shape[0])
    return np.asarray(inside & mask[ys * inside, xs * inside])
