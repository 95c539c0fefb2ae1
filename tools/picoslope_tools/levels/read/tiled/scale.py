"""Chooses how large a map's tiles are in the level."""

from collections.abc import Sequence

from picoslope_tools.levels.drawing import fits
from picoslope_tools.levels.read.properties import number
from picoslope_tools.levels.read.tiled.document import Document
from picoslope_tools.levels.read.tiled.pieces import Piece
from picoslope_tools.levels.read.tiled.view import View

PROPERTY = "pixels_per_tile"
# The body is 8 px across and jumps 23 px. With tiles of 8 to 11 px, it fits a gap of one tile and
# clears a step of two.
SUITABLE = range(8, 12)
_PREFERRED = (10, 9, 8)  # the later ones are for a map that would otherwise be too large
_FINEST_GRID = 4  # px; a grid that is finer says nothing of the size of things


def choose_view(document: Document, pieces: Sequence[Piece], unit: float | None) -> View:
    """`unit` is the length in the map that is to suit the body, or None to keep the map's size."""
    if PROPERTY in document.properties:
        size = number(document.properties, PROPERTY, "it", 0, (1, 256), "px")
        return View.of(document, pieces, size / document.tile_height)
    if unit is None or unit < _FINEST_GRID:
        return View.of(document, pieces, 1)
    sizes = (unit, SUITABLE[0]) if unit in SUITABLE else _PREFERRED
    views = (View.of(document, pieces, it / unit, crop) for crop in (False, True) for it in sizes)
    for view in views:
        if fits(*view.size):
            break
    return view


def describe_scale(view: View) -> str:
    size = view.document.tile_height
    change = "stay as they are" if view.scale == 1 else f"become {size * view.scale:.3g} px"
    if view.is_cropped:
        change += ", and the map is cropped to what is painted"
    return f"tiles of {size} px {change}. To change that, set the map's property {PROPERTY}"
