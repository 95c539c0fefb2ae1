"""A thing as its author drew it, in a map or a picture, before it is fitted to the ground."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read.properties import Properties
from picoslope_tools.levels.shapes import Patch, Points

PATH = "path"  # the class of a line to follow, and the property that names one
_TRAVEL = ("dx", "dy", PATH, "period", "speed", "wait", "phase")
# Each class of thing, and the properties that it has.
PROPERTIES: Mapping[str, tuple[str, ...]] = {
    "mover": (*_TRAVEL, "one_way"),
    "seesaw": ("tilt",),
    "crumbling": ("delay", "back", "one_way"),
    "breakable": ("speed",),
    "boulder": ("radius", "trigger", "deadly"),
    "creature": (*_TRAVEL, "facing", "range"),
}
SHAPED = ("mover", "crumbling", "breakable")  # of these the pixels matter, and of the rest the box
MAX_THINGS = 255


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

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def corner_of(self, width: int, height: int) -> tuple[int, int]:
        """The top left pixel of a box of this size that has the same middle."""
        x, y = self.middle
        return math.floor(x - width / 2 + 0.5), math.floor(y - height / 2 + 0.5)


def from_patch(class_: str, place: str, patch: Patch, given: Properties) -> DrawnThing:
    """Its box is the smallest that holds the patch's pixels."""
    mask, left, top = patch
    ys, xs = np.nonzero(mask)
    shape = mask[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    height, width = shape.shape
    corner = left + int(xs.min()), top + int(ys.min())
    return DrawnThing(class_, place, *corner, width, height, given, shape=shape)


def check_count(count: int) -> None:
    if count > MAX_THINGS:
        raise UserError(
            f"it has more than {MAX_THINGS} things that move, crumble or break: remove some, "
            "or draw one object in place of many tiles"
        )
