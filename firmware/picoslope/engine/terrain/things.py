"""How a compiled level stores the things that move. docs/level-format.md gives the bytes.

Only a level that has such things loads this module. The `world` package brings them to life.
"""

import struct

from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterator

# The kinds, and what each keeps in its two `numbers`.
MOVER = const(1)  # the tick of its path at which it starts
CRUMBLING = const(2)  # the ticks that it bears a body, and the ticks until it is back (0: never)
BREAKABLE = const(3)  # the least speed that breaks it
SEESAW = const(4)  # how far its left end can go down, and its right end, as fine angles
BOULDER = const(5)  # how near, across and in px, a body must come to release it (0: any distance)
CREATURE = const(6)  # the tick of its path at which it starts

# Flags.
ONE_WAY = const(1)  # a mover or crumbling ground that is solid only from above
DEADLY = const(2)  # a boulder that hurts
FLIES = const(4)  # a creature whose path is not along the ground

THING = "<BB7HB"  # kind, flags, left, top, width, height, two numbers, stops, length of the name
STOP = "<Hhh"  # of a path: a tick, and how far across and down the thing is then from its place
STOP_SIZE = const(6)
LONGEST_PERIOD = const(32767)  # ticks. With FARTHEST, this keeps a product within ±2³⁰
FARTHEST = const(16383)  # px, along each axis, from a thing's place to any of its stops
FASTEST = const(16)  # px a tick, along each axis
LARGEST = const(255)  # px, across or down
STEEPEST_TILT = const(32 * 16)  # of a see-saw, as a fine angle

_THING_SIZE = const(17)
_DAMAGED = "its moving things are damaged"


class Thing:
    """One record. `stops` and `shape` are views of the level's own bytes.

    A path starts at the thing's place on tick 0, and its last stop brings it back there. A shape
    is one column of pixels after another, each in whole bytes, with the top pixel in bit 0.
    """

    def __init__(self, section: memoryview, at: int) -> None:
        if at + _THING_SIZE > len(section):
            raise ValueError(_DAMAGED)
        fields: tuple[int, ...] = struct.unpack_from(THING, section, at)
        self.kind, self.flags, self.left, self.top, self.width, self.height = fields[:6]
        self.numbers = fields[6:8]
        stops, name_length = fields[8:]
        name_at = at + _THING_SIZE
        stops_at = name_at + name_length
        shape_at = stops_at + stops * STOP_SIZE
        shape_size = self.width * ((self.height + 7) >> 3) if self.kind <= BREAKABLE else 0
        self.end = shape_at + shape_size
        if self.end > len(section) or not (0 < self.width <= LARGEST >= self.height > 0):
            raise ValueError(_DAMAGED)
        self.name = str(bytes(section[name_at:stops_at]), "utf-8")
        self.stops = section[stops_at:shape_at]
        self.shape = section[shape_at : self.end]

    def path(self) -> "Iterator[tuple[int, ...]]":
        for at in range(0, len(self.stops), STOP_SIZE):
            yield struct.unpack_from(STOP, self.stops, at)


def read_things(section: memoryview) -> "Iterator[Thing]":
    """The section must have passed `check_things`."""
    at = 0
    while at < len(section):
        thing = Thing(section, at)
        yield thing
        at = thing.end


def check_things(section: memoryview) -> None:
    """Raises ValueError at a record that viper, which checks no bounds, could not safely read."""
    for thing in read_things(section):
        if not (_path_is_sound(thing) and _numbers_are_sound(thing)):
            raise ValueError(_DAMAGED)


def _path_is_sound(thing: Thing) -> bool:
    before = x = y = 0
    for tick, to_x, to_y in thing.path():
        if not before < tick <= LONGEST_PERIOD or max(abs(to_x), abs(to_y)) > FARTHEST:
            return False
        if max(abs(to_x - x), abs(to_y - y)) > FASTEST * (tick - before):
            return False
        before, x, y = tick, to_x, to_y
    return x == y == 0


def _numbers_are_sound(thing: Thing) -> bool:
    if thing.kind == BOULDER:
        return thing.width == thing.height and thing.width in (4, 6, 8, 10, 12, 14, 16)
    if thing.kind == SEESAW:
        return thing.height <= 8 and max(thing.numbers) <= STEEPEST_TILT
    return MOVER <= thing.kind <= CREATURE
