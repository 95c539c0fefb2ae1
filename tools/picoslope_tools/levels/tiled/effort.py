"""Measures the work of painting a map, so that one with too much is refused before any is done."""

import contextlib
from collections.abc import Sequence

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

_THIN = 16  # px; a line that is no thicker takes no longer to paint


def check_effort(pieces: Sequence[Piece], view: View, tiles: Tiles) -> None:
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
    """No more of a straight line counts than could cross the level. A thick one counts for more."""
    thing, thickness = piece.part, float(_THIN)
    if isinstance(thing, tiled_object.Ellipse):
        lengths = np.abs(thing.size) * 1.5
    elif isinstance(thing, tiled_object.Polyline) or (
        isinstance(thing, tiled_object.Polygon) and _is(piece, "smooth")
    ):
        lengths = np.hypot(*np.diff(objects.own_outline(thing), axis=0).T)
    else:
        return 0
    with contextlib.suppress(UserError):  # a shape that is filled is painted all the same
        thickness = objects.thickness_of(our_properties(piece.properties), _THIN, piece.place)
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
