"""Where a level is painted, from a picture or a map: a bit for each kind of pixel."""

from enum import IntFlag, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

from picoslope.engine.terrain.level import CHECKPOINT, GEM, GOAL, START
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import MAX_MARKS, Drawing, Mark, Mask
from picoslope_tools.levels.shapes import blobs, find_runs

Pixels = NDArray[np.uint16]  # the bits of Kind, indexed [y, x]


class Kind(IntFlag):
    """In lower case, these are the names of a picture's colours and of a map's classes."""

    GROUND = auto()
    AIR = auto()  # hides what is under it, where no bits at all would let that through
    ONE_WAY = auto()
    ICE = auto()
    SPRING = auto()
    BOOST = auto()
    HAZARD = auto()
    LAYER_0 = auto()
    LAYER_1 = auto()
    GATE = auto()
    START = auto()
    GOAL = auto()
    GEM = auto()
    CHECKPOINT = auto()


MARKS = {Kind.START: START, Kind.GOAL: GOAL, Kind.GEM: GEM, Kind.CHECKPOINT: CHECKPOINT}
MARK_NAMES = {number: str(kind.name).lower() for kind, number in MARKS.items()}
_FIELDS = ("gates", "layer_0", "layer_1", "one_way", "hazards", "ice", "springs", "boosts")
MASKS = {name: Kind[name.removesuffix("s").upper()] for name in _FIELDS}  # of a Drawing
SOLID = Kind.GROUND | Kind.ICE | Kind.SPRING | Kind.BOOST
TOO_MANY_MARKS = f"it has more than {MAX_MARKS} marks (goals, gems and checkpoints): remove some"
_BODY = 8  # px across
_WIDEST_MARK = 32


def where(pixels: Pixels, kinds: Kind) -> Mask:
    return np.asarray(pixels & int(kinds) != 0)


def stamp(canvas: Pixels, patch: Pixels, left: int, top: int) -> bool:
    """Paint a patch with its top left at a place. Returns whether any of it was on the canvas."""
    height, width = canvas.shape
    x, y = max(0, -left), max(0, -top)
    patch = patch[y : max(0, height - top), x : max(0, width - left)]
    under = canvas[top + y : top + y + patch.shape[0], left + x : left + x + patch.shape[1]]
    under[where(patch, Kind.AIR)] = 0
    under |= patch
    return bool(patch.any())


def to_drawing(name: str, canvas: Pixels, marks: list[Mark]) -> Drawing:
    """`marks` are in addition to those that are painted."""
    used = int(np.bitwise_or.reduce(canvas, axis=None))
    ground = where(canvas, SOLID)
    marks = [lift(mark, ground) for mark in marks]
    painted = {kind: where(canvas, kind) for kind in MARKS if used & kind}
    if painted or used & Kind.GATE:
        mend(ground, where(canvas, Kind.GATE | Kind(sum(MARKS))))
    for kind, pixels in painted.items():
        for blob, left, top in blobs(pixels):
            marks.append(lift(Mark(MARKS[kind], left, top, *blob.shape[::-1]), ground))
    if len(marks) > MAX_MARKS:
        raise UserError(TOO_MANY_MARKS)
    starts = sorted(mark for mark in marks if mark.kind == START)
    if len(starts) > 1:
        places = " and ".join(f"{mark.left},{mark.top}" for mark in starts[:2])
        raise UserError(
            f"there are starts at {places}: keep one (in a picture, any strong green is a start)"
        )
    masks: dict[str, Any] = {it: where(canvas, kind) for it, kind in MASKS.items() if used & kind}
    return Drawing(name, ground, marks=sorted(marks), **masks)


def mend(ground: Mask, covered: Mask) -> None:
    """A mark that is painted over the ground must not leave a hole in it.

    One that is drawn across a shaft must not plug it, so a gap that a body fits is filled only
    where there is ground beneath.
    """
    height, width = ground.shape
    for y, first, end in reversed(find_runs(covered)):
        between = ground[y, max(0, first - 1)] and ground[y, min(end, width - 1)]
        sunk = end - first <= _WIDEST_MARK and (y + 1 == height or ground[y + 1, first:end].all())
        if between and (sunk or end - first < _BODY):
            ground[y, first:end] = True


def lift(mark: Mark, ground: Mask) -> Mark:
    """Cut off the part of a mark that is sunk in the ground, unless that is all of it."""
    middle = ground[mark.top : mark.top + mark.height, mark.left + mark.width // 2]
    air = np.flatnonzero(~middle)
    return mark._replace(height=int(air[-1]) + 1) if len(air) else mark
