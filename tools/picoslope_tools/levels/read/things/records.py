"""The records that engine/terrain/things.py reads."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from picoslope.engine.terrain.things import STOP, THING, Thing
from picoslope_tools.levels.drawing import Mask

Stop = tuple[int, int, int]  # a tick, and how far across and down the thing is then


@dataclass
class Record:
    kind: int
    left: int
    top: int
    width: int
    height: int
    flags: int = 0
    first: int = 0
    second: int = 0
    name: str = ""
    stops: Sequence[Stop] = ()
    shape: Mask | None = None

    def pack(self) -> bytes:
        name = self.name.encode(errors="replace")
        box = self.left, self.top, self.width, self.height
        numbers = self.first, self.second, len(self.stops), len(name)
        parts = [struct.pack(THING, self.kind, self.flags, *box, *numbers), name]
        parts += [struct.pack(STOP, *stop) for stop in self.stops]
        if self.shape is not None:
            parts.append(np.packbits(self.shape.T, axis=1, bitorder="little").tobytes())
        return b"".join(parts)


def shape_pixels(thing: Thing) -> Mask:
    columns = np.frombuffer(thing.shape, dtype=np.uint8).reshape(thing.width, -1)
    return np.unpackbits(columns, axis=1, count=thing.height, bitorder="little").T.astype(bool)
