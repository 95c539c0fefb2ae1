"""Measures the work of painting a map, so that one with too much is refused before any is done."""

import contextlib
import math
from collections.abc import Sequence

import numpy as np
from pytiled_parser import tiled_object

from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes
from picoslope_tools.levels.read.properties import flag
from picoslope_tools.levels.read.tiled.interpret.classes import BOXED, our_properties
from picoslope_tools.levels.read.tiled.interpret.pieces import Piece, extents
from picoslope_tools.levels.read.tiled.paint.view import View
from picoslope_tools.levels.read.tiled.parse import limits, outlines
from picoslope_tools.levels.read.tiled.parse.document import Cells
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Tiles

_THIN = 16  # px; a line that is no thicker takes no longer to paint


def refuse_overload(pieces: Sequence[Piece], view: View, tiles: Tiles) -> None:
    painted = [piece for piece in pieces if piece.classes - set(BOXED)]
    limits.TILES.check(sum(len(it.part) for it in pieces if isinstance(it.part, Cells)))
    pictures = _different_tiles(painted, tiles)
    limits.TILE_AREA.check(sum(math.prod(it.size) for it in pictures))
    limits.OBJECTS.check(sum(len(it.shapes) for it in pictures))
    # A tile's collision shapes are painted once, on a canvas of the tile's own size.
    jobs = [(piece, view) for piece in painted] + [
        (Piece(shape, it.name, (0, 0), shape.properties), View(view.document, 1, (0, 0), it.size))
        for it in pictures
        for shape in it.shapes
    ]
    lines = tiled_object.Polygon | tiled_object.Polyline
    limits.POINTS.check(sum(len(it.part.points) for it, _ in jobs if isinstance(it.part, lines)))
    length = area = 0.0
    for piece, canvas in jobs:
        with contextlib.suppress(UserError):  # which painting it reports
            length += _length(piece, canvas)
            area += _area(piece, canvas, tiles)
    limits.LINE.check(length)
    limits.AREA.check(area)


def _different_tiles(pieces: Sequence[Piece], tiles: Tiles) -> list[Picture]:
    """Those that can be read. One that is flipped counts again."""
    numbers = {number for piece in pieces for number in piece.tile_meanings}
    numbers |= {it.part.gid for it in pieces if isinstance(it.part, tiled_object.Tile)}
    pictures = []
    for picture in tiles.readable(sorted(numbers)).values():
        with contextlib.suppress(UserError):
            picture.require()
            pictures.append(picture)
    return pictures


def _length(piece: Piece, view: View) -> float:
    """No more of a straight line counts than could cross the level. A thick one counts for more."""
    thing, thickness = piece.part, float(_THIN)
    if isinstance(thing, tiled_object.Ellipse | outlines.Capsule):
        lengths = np.abs(thing.size) * 1.5
    elif isinstance(thing, tiled_object.Polyline) or (
        isinstance(thing, tiled_object.Polygon) and _is(piece, "smooth")
    ):
        lengths = np.hypot(*np.diff(outlines.own_outline(thing), axis=0).T)
    else:
        return 0
    with contextlib.suppress(UserError):  # a shape that is filled is painted all the same
        thickness = outlines.thickness_of(our_properties(piece.properties), _THIN, piece.place)
    longest = max(sum(view.size), shapes.LONGEST_BEND)
    return float(np.minimum(lengths * view.scale, longest).sum()) * max(1, thickness / _THIN)


def _area(piece: Piece, view: View, tiles: Tiles) -> float:
    if isinstance(piece.part, Cells):
        area = 0
        for number, count in piece.part.counts().items():
            with contextlib.suppress(UserError):  # the other tiles may be painted all the same
                _, _, across, down = view.tile_box(tiles.picture(number), 0, 0, (0, 0))
                area += across * down * count
        return area
    if isinstance(piece.part, tiled_object.Polyline) and not _is(piece, "fill"):
        return 0
    ((left, top, right, bottom),) = extents(view.document, piece)
    width, height = np.minimum(np.multiply((right - left, bottom - top), view.scale), view.size)
    return float(width * height)


def _is(piece: Piece, name: str) -> bool:
    return flag(our_properties(piece.properties), name, piece.place)
