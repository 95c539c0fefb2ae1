"""What a map is taken for: pieces, each with a meaning, for the painter to paint."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from pytiled_parser import ObjectLayer, tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.levels.read.properties import Properties
from picoslope_tools.levels.read.tiled.interpret.classes import IGNORE
from picoslope_tools.levels.read.tiled.parse.document import Cells, Document
from picoslope_tools.levels.read.tiled.parse.outlines import Offset, own_outline, turned
from picoslope_tools.levels.read.tiled.parse.tiles import Picture
from picoslope_tools.levels.shapes import Points

# The body is 8 px across and jumps 23 px. With tiles of 8 to 11 px, it fits a gap of one tile and
# clears a step of two.
SUITABLE = range(8, 12)
_MOST_LISTED = 12


class Meaning(NamedTuple):
    class_: str = IGNORE  # one of CLASSES, as which it is painted
    kind: str = ""  # if it has one, it is also kept under this for the author's own game


class Piece(NamedTuple):
    part: TiledObject | Cells | Picture
    place: str  # how a message names it
    offset: Offset  # in the map's pixels
    properties: Properties  # its own, over those of its tile and layer, as their author spelt them
    meaning: Meaning = Meaning()
    tile_meanings: Mapping[int, Meaning] = {}  # by number, for Cells
    is_marker: bool = False  # its tiles only stand for ground, and are not pictures of it

    @property
    def classes(self) -> set[str]:
        return {it.class_ for it in (self.meaning, *self.tile_meanings.values())} - {IGNORE}

    def with_tiles(self, meanings: Mapping[int, Meaning]) -> "Piece":
        """For a tile layer: only the cells whose tiles have one of these meanings."""
        assert isinstance(self.part, Cells)
        return self._replace(part=self.part.with_tiles(list(meanings)), tile_meanings=meanings)


class Plan(NamedTuple):
    pieces: list[Piece]  # from the bottom up
    notes: list[str]
    choices: dict[str, str]  # as in a Drawing. That for the scale is blank, for the painter to fill
    is_artwork: bool = False  # a tile is solid where it is opaque, and its colours are no code
    unit: float | None = None  # the length in the map that is to suit the body, if it is scaled


def extents(document: Document, piece: Piece) -> Points:
    """Roughly where a piece is in the map: a row of left, top, right and bottom for each part."""
    part = piece.part
    if isinstance(part, Cells):
        grid = document.tile_width, document.tile_height
        firsts = np.stack([part.columns, part.rows], axis=1) * grid
        boxes = np.hstack([firsts, firsts + grid])
    elif isinstance(part, Picture):
        boxes = np.array([[0, 0, *part.size]])
    else:
        points = own_outline(part)
        if isinstance(part, tiled_object.Tile):
            points -= (0, part.size.height)
        points = turned(part, points)
        boxes = np.array([[*points.min(axis=0), *points.max(axis=0)]])
    return np.asarray(boxes + np.tile(piece.offset, 2), dtype=np.float64)


def in_order(layer: ObjectLayer) -> list[TiledObject]:
    """As Tiled draws them."""
    if layer.draw_order == "topdown":
        return sorted(layer.tiled_objects, key=lambda thing: thing.coordinates.y)
    return layer.tiled_objects


def place_of(thing: TiledObject, offset: Offset, layer_place: str) -> str:
    x, y = np.add(thing.coordinates, offset)
    name = f' "{thing.name}"' if thing.name else ""
    return f"object {thing.id}{name} at {x:.0f},{y:.0f} in {layer_place}"


def listed(items: Sequence[str]) -> str:
    """For a message, which has no room for many."""
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]
