"""The outlines of a map's objects, and the pixels that they cover."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes
from picoslope_tools.levels.drawing import MAX_SIDE, Mask
from picoslope_tools.levels.read.canvas import Kind, Pixels, stamp
from picoslope_tools.levels.read.properties import Properties, flag, number
from picoslope_tools.levels.shapes import Patch, Points, Size

PROPERTIES = ("smooth", "fill", "thickness")
_LINE = 2  # px thick, unless a property says otherwise
_RING = 4
_GATE_APART = 6  # from the ring, so that a body is through the gate before it meets the ring
_SMALLEST_LOOP = 16
_FARTHEST = 2 * MAX_SIDE

Offset = tuple[float, float]


class Capsule(tiled_object.Rectangle):
    """One with round ends, which pytiled-parser does not know."""


def turned(thing: TiledObject, points: Points) -> Points:
    """From an object's own coordinates to its layer's."""
    sine, cosine = (round(of(math.radians(thing.rotation)), 12) for of in (math.sin, math.cos))
    return np.asarray(points @ np.array([[cosine, sine], [-sine, cosine]]) + thing.coordinates)


def place_points(thing: TiledObject, points: Points, offset: Offset, place: str) -> Points:
    """From an object's own coordinates to the map's."""
    placed = turned(thing, points) + offset
    if not (np.abs(placed) < _FARTHEST).all():
        raise UserError(f"{place} reaches far outside the map: move it, or delete it")
    return np.asarray(placed, dtype=np.float64)


def box(width: float, height: float) -> Points:
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], dtype=np.float64)


def own_outline(thing: TiledObject) -> Points:
    """Its points, or else the corners of its box, in its own coordinates."""
    if isinstance(thing, tiled_object.Polygon | tiled_object.Polyline):
        return np.array(thing.points, dtype=np.float64)
    return box(*thing.size)


def has_extent(thing: TiledObject) -> bool:
    """Whether it is something that could be painted, as a point or a text is not."""
    if isinstance(thing, tiled_object.Polyline | tiled_object.Tile | tiled_object.Text):
        return not isinstance(thing, tiled_object.Text)
    return bool(np.ptp(own_outline(thing), axis=0).any())


class Shape(NamedTuple):
    """An object, with all that it takes to draw it on a canvas of some `size`."""

    thing: TiledObject
    size: Size
    offset: Offset
    given: Properties
    place: str

    def outline(self) -> Points:
        thing = self.thing
        points = place_points(thing, own_outline(thing), self.offset, self.place)
        if isinstance(thing, tiled_object.Ellipse | Capsule):
            rounded = shapes.capsule if isinstance(thing, Capsule) else shapes.ellipse
            return place_points(thing, rounded(*thing.size), self.offset, self.place)
        return points

    def curve(self) -> Points:
        """Its outline, made smooth if it asks to be."""
        points, thing = self.outline(), self.thing
        if flag(self.given, "smooth", self.place) and not isinstance(thing, tiled_object.Ellipse):
            at_the_edge = np.asarray(((points <= 0) | (points >= self.size)).any(axis=1))
            return shapes.smooth(points, not isinstance(thing, tiled_object.Polyline), at_the_edge)
        return points

    def patches(self) -> Iterator[Patch]:
        if not has_extent(self.thing):
            raise UserError(
                f"{self.place} has no size: give it one, or a class such as start or gem"
            )
        if not len(points := self.curve()):
            return iter(())
        if isinstance(self.thing, tiled_object.Polyline):
            if not flag(self.given, "fill", self.place):
                return shapes.stroke(points, thickness_of(self.given, _LINE, self.place), self.size)
            bottom = max(self.size[1], points[:, 1].max())
            points = np.vstack([points, (points[-1, 0], bottom), (points[0, 0], bottom)])
        return shapes.fill(points, self.size)


def paint_loop(canvas: Pixels, loop: Shape) -> bool:
    """A ring round an ellipse, with the layers and gates that docs/levels.md describes."""
    thing, size, _, given, place = loop
    if not isinstance(thing, tiled_object.Ellipse) or min(thing.size) < _SMALLEST_LOOP:
        raise UserError(f"{place} is a loop, so it must be an ellipse at least 16 px across")
    if thing.rotation % 360:
        raise UserError(f"{place} is a loop, which cannot be rotated: set its rotation to 0")
    inside = loop.outline()
    thickness = thickness_of(given, _RING, place)
    outside = shapes.ellipse(*np.add(thing.size, 2 * thickness)) + inside.min(axis=0) - thickness
    (left, top), (right, bottom) = outside.min(axis=0), outside.max(axis=0)
    middle_x, middle_y = (left + right) / 2, (top + bottom) / 2

    shown = False
    ring = np.vstack([outside, outside[:1], inside, inside[:1]])
    for mask, x, y in shapes.fill(ring, size):
        ys, xs = np.ogrid[y + 0.5 : y + mask.shape[0], x + 0.5 : x + mask.shape[1]]
        lower = np.where(xs > middle_x, int(Kind.LAYER_0), int(Kind.LAYER_1))
        kinds = np.where(ys < middle_y, int(Kind.GROUND), lower)
        shown |= stamp(canvas, (mask * kinds).astype(np.uint16), x, y)
    for gate_x, start, end in (
        (left - _GATE_APART, top, bottom - thickness),
        (right + _GATE_APART - 1, top, bottom - thickness),
        (middle_x, top + thickness, (top + middle_y) / 2 + thickness),
    ):
        gate = box(1, end - start) + np.array([math.floor(gate_x), start])
        paint(canvas, shapes.fill(gate, size), Kind.GATE)
    return shown


def rests_on_ground(inside: Points, ground: Mask) -> bool:
    """Whether there is a surface within 2 px of the bottom of a loop."""
    x, y = round(float(inside[:, 0].mean())), round(float(inside[:, 1].max()))
    column = ground[max(0, y - 3) : y + 3, max(0, x) : x + 1]
    return bool(column.any() and not column[0].any())


def paint(canvas: Pixels, patches: Iterator[Patch], kind: Kind) -> bool:
    """Returns whether any of them is on the canvas."""
    shown = False
    for mask, left, top in patches:
        shown |= stamp(canvas, mask.astype(np.uint16) * int(kind), left, top)
    return shown


def thickness_of(given: Properties, usual: int, place: str) -> float:
    return number(given, "thickness", place, usual, (1, 64), "px")
