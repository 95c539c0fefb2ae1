"""How a compiled level stores the things that move. docs/level-format.md gives the bytes.

Only a level that has such things loads this module. The `world` package brings them to life.
"""

import struct
from array import array

from picoslope.engine.maths.fixed import clamp
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

# The kinds, and what each keeps in its two `numbers`.
MOVER = const(1)  # the tick of its path at which it starts
CRUMBLING = const(2)  # the ticks that it bears a body, and the ticks until it is back (0: never)
BREAKABLE = const(3)  # the least speed that breaks it
SEESAW = const(4)  # how far its left end can go down, and its right end, as fine angles
BOULDER = const(5)  # how near, across and in px, a body must come to release it (0: any distance)
CREATURE = const(6)  # the tick of its path at which it starts
TURNING = const(7)  # the tick of its period at which it starts, and that period (0: it is still)
WIND = const(8)  # its pull to the right and down, each plus STRONGEST_WIND
# Those that are ground, as a set with a bit for each kind.
GROUNDS = const(1 << MOVER | 1 << CRUMBLING | 1 << BREAKABLE | 1 << SEESAW | 1 << TURNING)

# Flags.
ONE_WAY = const(1)  # a mover or crumbling ground that is solid only from above
DEADLY = const(2)  # a boulder that hurts
FLIES = const(4)  # a creature whose path is not along the ground
CLOCKWISE = const(8)  # ground that turns that way, or that swings that way first

THING = "<BB7HB"  # kind, flags, left, top, width, height, two numbers, stops, length of the name
THING_SIZE = const(17)
# Where those are, for code that reads a record in place.
LEFT_AT = const(2)
TOP_AT = const(4)
WIDTH_AT = const(6)
HEIGHT_AT = const(8)
NUMBERS_AT = const(10)
STOPS_AT = const(14)
NAME_AT = const(16)

STOP = "<Hhh"  # of a path: a tick, and how far across and down the thing is then from its place
STOP_SIZE = const(6)
LONGEST_PERIOD = const(32767)  # ticks. With FARTHEST, this keeps a product within ±2³⁰
FARTHEST = const(16383)  # px, along each axis, from a thing's place to any of its stops
FASTEST = const(16)  # px a tick, along each axis
LARGEST = const(255)  # px, across or down
STEEPEST_TILT = const(32 * 16)  # of a see-saw, as a fine angle
STRONGEST_WIND = const(256)

# Ground that turns has its pivot in the middle of its box, which is 1 or 2 px each way. Its first
# stop is how far it swings to each side (a fine angle, or 0 to go round) and its radius, in px.
# Each other is a corner of its outline: the number of the next corner, and its place by the pivot.
CORNER_UNIT = const(16)  # those places are in 1/16 px
LONGEST_RADIUS = const(160)
MOST_CORNERS = const(128)
SHORTEST_TURN = const(8)  # ticks, as a period


class Thing:
    """The record at this place in a file.

    A path starts at the thing's place on tick 0, and its last stop brings it back there. A shape
    is one column of pixels after another, each in whole bytes, with the top pixel in bit 0.
    """

    def __init__(self, file: "BinaryIO", at: int) -> None:
        file.seek(at)
        fields: tuple[int, ...] = struct.unpack(THING, file.read(THING_SIZE))
        self.kind, self.flags, self.left, self.top, self.width, self.height = fields[:6]
        self.numbers = fields[6:8]
        self.stop_count, name_length = fields[8:]
        self.name = str(file.read(name_length), "utf-8")
        self.file = file
        self.stops_at = at + THING_SIZE + name_length
        self.shape_at = self.stops_at + self.stop_count * STOP_SIZE
        shape_size = self.width * ((self.height + 7) >> 3) if self.kind <= BREAKABLE else 0
        self.end = self.shape_at + shape_size

    def path(self) -> "Iterator[tuple[int, ...]]":
        for at in range(self.stops_at, self.shape_at, STOP_SIZE):
            self.file.seek(at)
            yield struct.unpack(STOP, self.file.read(STOP_SIZE))


class Things:
    """A level's things. Their records stay in its file, and thing_checks.py fills in the rest.

    `starts` has where each record is, and then where the last one ends. `ranges` has a box round
    all that each may ever cover: 2 bytes each for a left, a top, a right and a bottom.
    """

    def __init__(self, file: "BinaryIO", start: int) -> None:
        self.file = file
        self.starts = array("i", [start])
        self.ranges = bytearray()
        self.kinds = 0  # a bit for each that there is
        self.flags = 0  # all that any of them has

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int) -> Thing:
        return Thing(self.file, self.starts[index])

    def __iter__(self) -> "Iterator[Thing]":
        return (self[index] for index in range(len(self)))


def pack_range(*edges: int) -> bytes:
    return struct.pack("<4H", *(clamp(edge, 0, 65535) for edge in edges))
