"""Reads the records of a level's things. The `world` package brings them to life.

Only a level that has such things loads this module.
"""

import struct
from array import array

from picoslope.engine.terrain.things import BREAKABLE, STOP_SIZE, THING_SIZE
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

THING = "<BB7HB"  # kind, flags, left, top, width, height, two numbers, stops, length of the name
STOP = "<Hhh"  # of a path: a tick, and how far across and down the thing is then from its place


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
        self.has_paths = False
        self.flags = 0  # all that any of them has

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int) -> Thing:
        return Thing(self.file, self.starts[index])

    def __iter__(self) -> "Iterator[Thing]":
        for index in range(len(self)):
            yield self[index]
