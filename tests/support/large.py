"""Levels that fill a Pico's heap, and an emulated Pico with less heap than it has."""

import struct
import zlib
from bisect import bisect

import numpy as np

from picoslope.engine.terrain import things
from picoslope.engine.terrain.level import SIGN
from picoslope_tools.levels.check.heap import ram_bytes, room_in
from picoslope_tools.levels.drawing import Mark
from picoslope_tools.levels.read.things.records import Record
from support.playing import course

FLIER = Record(things.CREATURE, 30, 2, 9, 9, things.FLIES, stops=[(60, 5, 0), (120, 0, 0)])
BALLAST = """\
import gc
gc.collect()
ballast = bytearray(gc.mem_free() + gc.mem_alloc() - {heap})
"""


def with_heap(heap):
    """A boot.py that takes up the rest."""
    return {"boot.py": BALLAST.format(heap=heap).encode()}


def padded(level, size):
    """To a file of this size, with a section that the game ignores."""
    extra = size - len(level) - 8
    body = level[16:-4] + struct.pack("<4sI", b"PAD ", extra) + bytes(extra)
    data = level[:12] + struct.pack("<I", size) + body
    return data + struct.pack("<I", zlib.crc32(data))


def crowded(kind, count=254):
    """A `course` with marks above its path: by default, as many as a level may have."""
    marks = [Mark(kind, number % 110, number // 110, 1, 1) for number in range(count)]
    if kind == SIGN:
        return course(signs=[(mark, f"THIS IS SIGN NUMBER {at}") for at, mark in enumerate(marks)])
    return course(lambda x: 50, *marks)


def busy(creatures=0, each=4):
    """A `course` with several of each kind of thing of format 2, all above its path."""
    there_and_back = [(60, 5, 0), (120, 0, 0)]
    block = {"shape": np.ones((2, 8), bool)}
    records = [Record(things.SEESAW, 40, 8, 16, 2, numbers=(99, 99))]
    for x in range(30, 30 + 20 * each, 20):
        records += [
            Record(things.MOVER, x, 0, 8, 2, things.ONE_WAY, stops=there_and_back, **block),
            Record(things.CRUMBLING, x, 26, 8, 2, numbers=(9, 0), **block),
            Record(things.BREAKABLE, x + 8, 26, 8, 2, numbers=(9, 0), **block),
            Record(things.CREATURE, x, 2, 9, 9, things.FLIES, stops=there_and_back),
        ]
    records += [FLIER] * creatures
    records += [Record(things.BOULDER, x, 16, size, size) for x, size in ((74, 8), (94, 6))][:each]
    return course(things=b"".join(record.pack() for record in records))


def one_of_each():
    return busy(each=1)


def with_most_creatures(heap):
    """A `course` with as many creatures as `check` allows in a heap of this size."""
    most = bisect(
        range(1, 501), room_in(heap), key=lambda n: ram_bytes(course(things=FLIER.pack() * n))
    )
    return course(things=FLIER.pack() * most)


def creature_and_door():
    door = Record(things.MOVER, 60, 0, 8, 2, name="door", shape=np.ones((2, 8), bool))
    return course(things=FLIER.pack() + door.pack())
