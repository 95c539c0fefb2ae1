"""Measures the work of painting a map, so that one with too much is refused before any is done."""

import contextlib
from collections.abc import Iterable

import numpy as np
from pytiled_parser import tiled_object

from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes
from picoslope_tools.levels.properties import flag
from picoslope_tools.levels.tiled import limits, objects
from picoslope_tools.levels.tiled.cells import Cells
from picoslope_tools.levels.tiled.classes import BOXED, our_properties
from picoslope_tools.levels.tiled.pieces import Piece
from picoslope_tools.levels.tiled.tiles import Tiles
from picoslope_tools.levels.tiled.view import View, extents


def check_effort(pieces: Iterable[Piece], view: View, tiles: Tiles) -> None:
    painted = [piece for piece in pieces if piece.classes - set(BOXED)]
    limits.TILES.check(sum(len(it.part) for it in pieces if isinstance(it.part, Cells)))
    lines = tiled_object.Polygon | tiled_object.Polyline
    limits.POINTS.check(sum(len(it.part.points) for it in painted if isinstance(it.part, lines)))
    length = area = 0.0
    for piece in painted:
        with contextlib.suppress(UserError):  # which painting it reports
            length += _length(piece, view)
            area += _area(piece, view, tiles)
    limits.LINE.check(length)
    limits.AREA.check(area)


def _length(piece: Piece, view: View) -> float:
    """No more of a straight line counts than could cross the level."""
    is_line = isinstance(piece.part, tiled_object.Polyline)
    if not (is_line or (isinstance(piece.part, tiled_object.Polygon) and _is(piece, "smooth"))):
        return 0
    assert isinstance(piece.part, tiled_object.TiledObject)
    lengths = np.hypot(*np.diff(objects.own_outline(piece.part), axis=0).T) * view.scale
    return float(np.minimum(lengths, max(sum(view.size), shapes.LONGEST_BEND)).sum())


def _area(piece: Piece, view: View, tiles: Tiles) -> float:
    if isinstance(piece.part, Cells):
        boxes = {it: view.tile_box(tiles.picture(it), 0, 0, (0, 0)) for it in piece.tile_meanings}
        return sum(boxes[it][2] * boxes[it][3] * count for it, count in piece.part.counts().items())
    if isinstance(piece.part, tiled_object.Polyline) and not _is(piece, "fill"):
        return 0
    ((left, top, right, bottom),) = extents(view.document, piece)
    width, height = np.minimum(np.multiply((right - left, bottom - top), view.scale), view.size)
    return float(width * height)


def _is(piece: Piece, name: str) -> bool:
    return flag(our_properties(piece.properties), name, piece.place)
