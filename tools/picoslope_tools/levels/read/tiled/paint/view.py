"""Where a map's parts are: in the map's own pixels, and in the level's once cropped and scaled."""

import copy
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from pytiled_parser import OrderedPair, Size, tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope.gfx.frame import HEIGHT
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import SCALED_PIXELS, TOO_LARGE, fits
from picoslope_tools.levels.read.properties import number
from picoslope_tools.levels.read.tiled.interpret.pieces import SUITABLE, Piece, Plan, extents
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.read.tiled.parse.document import Document
from picoslope_tools.levels.read.tiled.parse.outlines import Offset
from picoslope_tools.levels.read.tiled.parse.tiles import Picture
from picoslope_tools.levels.shapes import Points

Box = tuple[int, int, int, int]  # left, top, width and height
SCALE = "pixels_per_tile"
_PREFERRED = (10, 9, 8)  # the later ones are for a map that would otherwise be too large
_FINEST_GRID = 4  # px; a grid that is finer says nothing of the size of things


@dataclass(frozen=True)
class View:
    document: Document
    scale: float  # px of the level for each of the map's
    corner: Offset  # the place in the map of the level's top left
    size: tuple[int, int]  # of the level
    is_cropped: bool = False

    def enlarged(self, times: int) -> "View":
        size = (self.size[0] * times, self.size[1] * times)
        return replace(self, scale=self.scale * times, size=size)

    def offset(self, offset: Offset) -> Offset:
        return (offset[0] - self.corner[0]) * self.scale, (offset[1] - self.corner[1]) * self.scale

    def object(self, thing: TiledObject) -> TiledObject:
        """A copy in the level's pixels. No side is left too thin to cover one."""
        if self.scale == 1:
            return thing
        thing = copy.copy(thing)
        thing.coordinates = OrderedPair(*(at * self.scale for at in thing.coordinates))
        thing.size = Size(*(max(side * self.scale, float(side > 0)) for side in thing.size))
        if isinstance(thing, tiled_object.Polygon | tiled_object.Polyline):
            thing.points = [OrderedPair(x * self.scale, y * self.scale) for x, y in thing.points]
        return thing

    def tile_box(self, picture: Picture, column: int, row: int, offset: Offset) -> Box:
        """A tile that is larger than the grid stands on the bottom left of its cell."""
        grid = self.document.tile_width, self.document.tile_height
        width, height = grid if picture.fills_its_cell else picture.size
        left = _nearest(offset[0]) + column * grid[0] + picture.offset[0]
        top = _nearest(offset[1]) + (row + 1) * grid[1] - height + picture.offset[1]
        return self._box(left, top, width, height)

    def image_box(self, picture: Picture, offset: Offset) -> Box:
        return self._box(_nearest(offset[0]), _nearest(offset[1]), *picture.size)

    def corners(self, thing: TiledObject, picture: Picture, offset: Offset, place: str) -> Points:
        """Of a tile object, clockwise from its picture's top left. It is given in the map's px."""
        thing = self.object(thing)
        size, shift = np.array(thing.size, dtype=np.float64), np.zeros(2)
        if any(picture.offset) or not (size > 0).all():  # or else its image need not be opened
            size = np.where(size > 0, size, np.multiply(picture.size, self.scale))
            shift = np.divide(picture.offset, picture.size)
        words = picture.alignment
        across = 0 if "left" in words else 1 if "right" in words else 0.5
        down = 0 if "top" in words else 1 if "bottom" in words else 0.5
        box = outlines.box(*size) + (shift - (across, down)) * size
        return outlines.place_points(thing, box, self.offset(offset), place)

    def _box(self, left: int, top: int, width: int, height: int) -> Box:
        """Each edge is rounded by itself, so that tiles which touch still do."""
        x0, y0 = map(_nearest, self.offset((left, top)))
        x1, y1 = map(_nearest, self.offset((left + width, top + height)))
        return x0, y0, max(1, x1 - x0), max(1, y1 - y0)


def _nearest(number: float) -> int:
    return math.floor(number + 0.5)


def choose_view(document: Document, plan: Plan) -> View:
    """The first that fits, of those that suit the body."""
    if SCALE in document.properties:
        size = number(document.properties, SCALE, "it", 0, (1, 256), "px")
        tries = [(size / document.tile_height, False)]
    elif plan.unit is None or plan.unit < _FINEST_GRID:
        tries = [(1, False)]
    else:
        sizes = (plan.unit, SUITABLE[0]) if plan.unit in SUITABLE else _PREFERRED
        tries = [(size / plan.unit, crop) for crop in (False, True) for size in sizes]
    for scale, crop in tries:
        if fits(*(view := _view(document, plan.pieces, scale, crop)).size, SCALED_PIXELS):
            return view
    if fits(*view.size):
        return view
    raise UserError(
        f"it is {view.size[0]}×{view.size[1]}{' when scaled' * (scale != 1)}, and {TOO_LARGE}: "
        f"crop it, or set the map's property {SCALE} lower"
    )


def _view(document: Document, pieces: Iterable[Piece], scale: float, crop: bool) -> View:
    """An infinite map is always cropped to what is painted, with a screen of sky above it."""
    grid = np.array([document.tile_width, document.tile_height])
    first, end = np.zeros(2), grid * (document.columns, document.rows)
    if crop := crop or document.infinite:
        boxes = [extents(document, piece) for piece in pieces if piece.classes]
        every = np.vstack([np.empty((0, 4)), *boxes])
        if not len(every):
            raise UserError("it has nothing in it: paint some ground")
        if not document.infinite:
            every = np.clip(every, 0, np.tile(end, 2))
        first, end = every[:, :2].min(axis=0) // grid * grid, every[:, 2:].max(axis=0)
        end = np.maximum(np.ceil(end / grid) * grid, first + grid)
        sky = math.ceil(HEIGHT / scale / grid[1]) * grid[1]
        is_near_the_top = (sky / 2 if document.infinite else 0) <= first[1] < sky
        first[1] -= first[1] if is_near_the_top else sky
    width, height = (max(1, _nearest(side * scale)) for side in (end - first).tolist())
    return View(document, scale, (float(first[0]), float(first[1])), (width, height), crop)


def describe_scale(view: View) -> str:
    size = view.document.tile_height
    change = "stay as they are" if view.scale == 1 else f"become {size * view.scale:.3g} px"
    if view.is_cropped:
        change += ", and the map is cropped to what is painted"
    return f"tiles of {size} px {change}. To change that, set the map's property {SCALE}"
