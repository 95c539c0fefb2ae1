"""Checks a level's things, since viper checks no bounds, and finds how far each one ranges."""

import struct

from picoslope.engine.maths.fixed import clamp
from picoslope.engine.maths.trig import HALF, RADIAN, TURN
from picoslope.engine.terrain.thing_records import Thing, Things
from picoslope.engine.terrain.things import (
    BOULDER,
    CORNER_UNIT,
    FARTHEST,
    FASTEST,
    LARGEST,
    LONGEST_PERIOD,
    LONGEST_RADIUS,
    MOST_CORNERS,
    MOVER,
    SEESAW,
    SHORTEST_TURN,
    STEEPEST_TILT,
    STRONGEST_WIND,
    THING_SIZE,
    TURNING,
    WIND,
)
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import BinaryIO


def read_things(file: "BinaryIO", at: int, length: int) -> Things:
    """The records in this part of a file. Raises ValueError at one that is not sound."""
    things = Things(file, at)
    end = at + length
    while at < end:
        _require(at + THING_SIZE <= end)
        try:
            thing = Thing(file, at)
        except UnicodeError:
            raise ValueError("the name of one of its things is damaged")
        at = thing.end
        _require(at <= end and _numbers_are_sound(thing))
        left, top, right, bottom = (_sweep if thing.kind == TURNING else _travel)(thing)
        right += thing.width
        bottom += thing.height
        edges = thing.left + left, thing.top + top, thing.left + right, thing.top + bottom
        if thing.kind == BOULDER:  # it can roll anywhere, so the world keeps track of it
            edges = 65535, 65535, 0, 0
        things.ranges.extend(struct.pack("<4H", *(clamp(edge, 0, 65535) for edge in edges)))
        things.starts.append(at)
        things.kinds |= 1 << thing.kind
        things.flags |= thing.flags
        things.has_paths |= thing.stop_count > 0 and thing.kind != TURNING
    return things


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise ValueError("its moving things are damaged")


def _numbers_are_sound(thing: Thing) -> bool:
    kind, width, height = thing.kind, thing.width, thing.height
    if kind == WIND:
        return width > 0 < height and max(thing.numbers) <= 2 * STRONGEST_WIND
    if kind == BOULDER:
        return width == height and width in (4, 6, 8, 10, 12, 14, 16)
    if kind == SEESAW and (height > 8 or max(thing.numbers) > STEEPEST_TILT):
        return False
    largest = 2 if kind == TURNING else LARGEST
    return MOVER <= kind <= TURNING and 0 < width <= largest >= height > 0


def _travel(thing: Thing) -> tuple[int, int, int, int]:
    """The furthest that it goes from its place: left, up, right and down."""
    before = x = y = left = top = right = bottom = 0
    for tick, to_x, to_y in thing.path():
        _require(before < tick <= LONGEST_PERIOD and max(abs(to_x), abs(to_y)) <= FARTHEST)
        _require(max(abs(to_x - x), abs(to_y - y)) <= FASTEST * (tick - before))
        before, x, y = tick, to_x, to_y
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    _require(x == y == 0)
    tilt = thing.width // 2 if thing.kind == SEESAW else 0
    return left, top - tilt, right, bottom + tilt


def _sweep(thing: Thing) -> tuple[int, int, int, int]:
    """The same, for ground that turns."""
    corners = thing.stop_count - 1
    _require(3 <= corners <= MOST_CORNERS)
    stops = thing.path()
    swing, radius, _ = next(stops)
    _, period = thing.numbers
    _require(swing <= HALF and 0 < radius <= LONGEST_RADIUS and period <= LONGEST_PERIOD)
    if period:
        _require(period >= SHORTEST_TURN and rim_speed(radius, swing, period) <= FASTEST * 256)
    for following, x, y in stops:
        _require(following < corners and max(abs(x), abs(y)) <= radius * CORNER_UNIT)
    return -radius, -radius, radius, radius


def rim_speed(radius: int, swing: int, period: int) -> int:
    """The fastest that any part of turning ground goes, in 1/256 px a tick."""
    return (swing * TURN // RADIAN if swing else TURN) * radius * 64 // (period * (RADIAN >> 2))
