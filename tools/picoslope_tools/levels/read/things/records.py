"""A thing as its author drew it, and as the record that engine/terrain/things.py reads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from picoslope.engine.terrain import things
from picoslope.engine.terrain.thing_records import Thing
from picoslope_sim.encoding.sections import pack_thing
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read.properties import THINGS, Properties, number
from picoslope_tools.levels.shapes import Patch, Points

KINDS: dict[str, int] = {
    name: getattr(things, name.removesuffix("_zone").upper()) for name in THINGS
}
# Of these the pixels matter, and of the rest the box.
SHAPED = ("mover", "crumbling", "breakable", "turning")
MAX_THINGS = 500
LONGEST_NAME = 255  # bytes

Stop = tuple[int, int, int]  # a tick, and how far across and down the thing is then


class Route(NamedTuple):
    """A line to follow: round and round if it is `closed`, and otherwise to and fro."""

    points: Points
    closed: bool
    has_ends: bool = True  # whether its author chose its first and last points


@dataclass
class DrawnThing:
    class_: str
    place: str  # how a message names it
    left: float
    top: float
    width: float  # 0 for a point
    height: float
    given: Properties = field(default_factory=dict)
    name: str = ""
    shape: Mask | None = None
    route: Route | None = None

    @classmethod
    def of(
        cls, class_: str, place: str, patch: Patch, given: Properties, name: str = ""
    ) -> "DrawnThing":
        """The patch is the smallest that holds its pixels, as from `merge`."""
        mask, left, top = patch
        return cls(class_, place, left, top, mask.shape[1], mask.shape[0], given, name, mask)

    def whole(self, name: str, usual: int, limits: tuple[int, int], unit: str) -> int:
        """One of its properties."""
        return round(number(self.given, name, self.place, usual, limits, unit))

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def corner_of(self, width: int, height: int) -> tuple[int, int]:
        """The top left pixel of a box of this size that has the same middle."""
        x, y = self.middle
        return math.floor(x - width / 2 + 0.5), math.floor(y - height / 2 + 0.5)


def check_count(count: int) -> None:
    if count > MAX_THINGS:
        raise UserError(
            f"it has more than {MAX_THINGS} things that move, crumble or break: remove some, "
            "or draw one object in place of many tiles"
        )


@dataclass
class Record:
    kind: int
    left: int
    top: int
    width: int
    height: int
    flags: int = 0
    numbers: tuple[int, int] = (0, 0)  # engine/terrain/things.py says what they are to each kind
    name: str = ""
    stops: Sequence[Stop] = ()
    shape: Mask | None = None

    def pack(self) -> bytes:
        fields = self.kind, self.flags, self.left, self.top, self.width, self.height, *self.numbers
        packed = pack_thing(fields, self.stops, self.name.encode(errors="replace"))
        if self.shape is None:
            return packed
        return packed + np.packbits(self.shape.T, axis=1, bitorder="little").tobytes()


def shape_pixels(thing: Thing) -> Mask:
    thing.file.seek(thing.shape_at)
    shape = thing.file.read(thing.end - thing.shape_at)
    columns = np.frombuffer(shape, dtype=np.uint8).reshape(thing.width, -1)
    return np.unpackbits(columns, axis=1, count=thing.height, bitorder="little").T.astype(bool)
