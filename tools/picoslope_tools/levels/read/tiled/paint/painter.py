"""Paints a map's pieces in order, from the bottom up, and makes a Drawing of them."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes
from picoslope_tools.levels.drawing import Drawing, Mask, clue
from picoslope_tools.levels.read.canvas import SOLID, Kind, Pixels, stamp, to_drawing, where
from picoslope_tools.levels.read.pictures import inversion_note
from picoslope_tools.levels.read.properties import Properties
from picoslope_tools.levels.read.things import drawn
from picoslope_tools.levels.read.things.building import add_things
from picoslope_tools.levels.read.tiled.interpret import classes
from picoslope_tools.levels.read.tiled.interpret.classes import (
    IGNORE,
    KINDS,
    LOOP,
    MARK_CLASSES,
    SIGN,
)
from picoslope_tools.levels.read.tiled.interpret.pieces import Meaning, Piece
from picoslope_tools.levels.read.tiled.paint.marks import Marks, sign_words
from picoslope_tools.levels.read.tiled.paint.moving_things import Things
from picoslope_tools.levels.read.tiled.paint.overload import check_workload
from picoslope_tools.levels.read.tiled.paint.own_objects import OwnObjects
from picoslope_tools.levels.read.tiled.paint.silhouettes import resized, silhouette
from picoslope_tools.levels.read.tiled.paint.view import Box, View
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.read.tiled.parse.cells import Cells
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Tiles
from picoslope_tools.levels.shapes import Points, Size

_SHAPES = {LOOP: "an ellipse", SIGN: "a rectangle", drawn.PATH: "a polyline or a polygon"}
_POINT_HAZARD = 8  # px across
_MOST_NOTED = 3  # of the pieces that had to be left out


class _Item(NamedTuple):
    """One object, tile or image."""

    meaning: Meaning
    place: str
    properties: Properties
    is_marker: bool


_ANYTHING = _Item(Meaning(), "", {}, False)


class Painter:
    """With `is_artwork`, a tile is solid where it is opaque. Otherwise its colours are a code."""

    def __init__(self, view: View, tiles: Tiles, is_artwork: bool, notes: list[str]) -> None:
        self._view = view
        self._tiles = tiles
        self._is_artwork = is_artwork
        self._notes = notes
        self._canvas: Pixels = np.zeros(view.size[::-1], dtype=np.uint16)
        self._marks = Marks(view.size, notes)
        self._things = Things(view.size, notes)
        self._own = OwnObjects(notes, is_artwork)
        self._loops: dict[str, Points] = {}  # the inside of each, by its place
        self._left_out: list[str] = []  # the reason for each
        self._silhouettes: dict[tuple[Picture, Size, bool, bool], Pixels] = {}

    def paint(self, pieces: Sequence[Piece]) -> Drawing:
        check_workload(pieces, self._view, self._tiles)
        for piece in pieces:
            item = _Item(piece.meaning, piece.place, piece.properties, piece.is_marker)
            if isinstance(piece.part, Cells):
                self._paint_cells(piece.part, piece)
            elif isinstance(piece.part, Picture):
                with self._forgiving(item):
                    self._paint_picture(
                        piece.part, self._view.image_box(piece.part, piece.offset), item
                    )
            else:
                with self._forgiving(item):
                    self._paint_object(piece.part, piece.offset, item)
            with self._forgiving():
                self._things.end_tile_layer(piece.place)
        return self._finish()

    def _finish(self) -> Drawing:
        if self._is_artwork:  # lava is often painted on behind the ground
            self._canvas[where(self._canvas, SOLID)] &= np.uint16(~Kind.HAZARD & 0xFFFF)
        elif self._view.document.tilesets:
            self._notes += inversion_note(self._canvas, self._tiles.invert)
        drawing = to_drawing(self._view.document.path.stem, self._canvas, self._marks.certain)
        self._marks.add_spares(drawing)
        for place, inside in self._loops.items():
            if not outlines.rests_on_ground(inside, drawing.ground):
                self._notes.append(f"{place} is a loop, so rest its lowest point on level ground")
        drawing.notes = self._notes
        add_things(drawing, self._things.with_paths(self._forgiving), self._forgiving)
        reasons = list(dict.fromkeys(self._left_out))
        self._notes += [clue(f"{reason}. It is left out") for reason in reasons[:_MOST_NOTED]]
        if len(reasons) > _MOST_NOTED:
            self._notes.append(
                clue(f"{len(reasons) - _MOST_NOTED} more are left out for such reasons")
            )
        self._own.add_notes()
        return replace(drawing, signs=self._marks.signs, objects=self._own.found)

    def _is_spare(self, item: _Item) -> bool:
        """Whether it may have been drawn for another game, and so must not refuse the map."""
        return self._is_artwork or bool(item.meaning.kind)

    @contextlib.contextmanager
    def _forgiving(self, item: _Item = _ANYTHING) -> Iterator[None]:
        try:
            with self._tiles.used_by(item.place):
                yield
        except UserError as error:
            if not self._is_spare(item):
                raise
            self._left_out.append(str(error))

    def _paint_cells(self, cells: Cells, piece: Piece) -> None:
        for column, row, number in cells:
            place = f"{piece.place}, at column {column} and row {row},"
            item = _Item(piece.tile_meanings[number], place, piece.properties, piece.is_marker)
            with self._forgiving(item):
                picture = self._tiles.picture(number)
                if picture.properties:
                    item = item._replace(properties={**item.properties, **picture.properties})
                box = self._view.tile_box(picture, column, row, piece.offset)
                self._paint_picture(picture, box, item)

    def _paint_picture(self, picture: Picture, box: Box, item: _Item) -> None:
        left, top, width, height = box
        class_ = item.meaning.class_
        if item.meaning.kind or class_ in classes.BOXED:
            corners = outlines.box(width, height) + np.array([left, top])
            if self._put_box(corners, item, None):
                return
        pixels = self._pixels(picture, (width, height), item)
        if class_ in drawn.PROPERTIES:
            patch = _drawn(pixels), left, top
            self._things.add_tile(class_, patch, self._given(item), item.place)
        else:
            self._stamp(pixels, left, top, item)

    def _pixels(self, picture: Picture, size: Size, item: _Item) -> Pixels:
        if not self._is_artwork:
            return resized(picture.coded, size)
        key = picture, size, item.is_marker, item.meaning.class_ != "hazard"
        if key not in self._silhouettes:
            self._silhouettes[key] = silhouette(*key).astype(np.uint16) * int(Kind.GROUND)
        return self._silhouettes[key]

    def _stamp(self, pixels: Pixels, left: int, top: int, item: _Item) -> bool:
        """With a class other than ground, the pixels that are drawn are of that kind."""
        class_ = item.meaning.class_
        if class_ in _SHAPES:
            raise UserError(f"{item.place} is a {class_}, so it must be {_SHAPES[class_]}")
        if class_ != "ground":
            pixels = _drawn(pixels).astype(np.uint16) * int(KINDS[class_])
        return stamp(self._canvas, pixels, left, top)

    def _put_box(self, corners: Points, item: _Item, thing: TiledObject | None) -> bool:
        """Returns whether that is all: for some classes, only the box round it matters."""
        class_, kind = item.meaning
        if kind:
            self._own.add_box(item.meaning, corners, item.properties, item.place, thing)
        if class_ in MARK_CLASSES:
            self._marks.add(MARK_CLASSES[class_], corners, item.place, self._is_spare(item))
        elif class_ in classes.BOXED:
            name = thing.name if thing else ""
            self._things.add_box(class_, corners, self._given(item), item.place, name)
        return class_ == IGNORE or class_ in classes.BOXED

    def _given(self, item: _Item) -> Properties:
        return classes.our_properties(item.properties, self._view.scale)

    def _paint_object(self, thing: TiledObject, offset: outlines.Offset, item: _Item) -> None:
        if isinstance(thing, tiled_object.Tile) and item.meaning.class_ not in _SHAPES:
            shown = self._paint_tile_object(thing, offset, item)
        else:
            shown = self._paint_shape(self._view.object(thing), self._view.offset(offset), item)
        if not shown and not self._is_artwork:
            self._notes.append(f"{item.place} covers no pixel of the map")

    def _paint_shape(self, thing: TiledObject, offset: outlines.Offset, item: _Item) -> bool:
        class_, place = item.meaning.class_, item.place
        outline = outlines.outline(thing, offset, place)
        if self._put_box(outline, item, thing):
            return True
        given = self._given(item)
        if class_ == LOOP:
            shown = outlines.paint_loop(self._canvas, thing, offset, given, place)
            self._loops[place] = outline
            return shown
        if class_ in drawn.PROPERTIES:
            return self._things.add_object(class_, thing, offset, given, place)
        if class_ == SIGN:
            self._marks.add_sign(outline, sign_words(thing, place), place)
        elif class_ == drawn.PATH:
            self._things.add_path(thing, offset, given, place)
        elif class_ == "hazard" and self._is_spare(item) and not outlines.has_extent(thing):
            left, top = np.round(outline[0] - _POINT_HAZARD / 2).astype(int).tolist()
            return self._stamp(np.ones((_POINT_HAZARD,) * 2, dtype=np.uint16), left, top, item)
        else:
            return outlines.paint_shape(self._canvas, thing, KINDS[class_], offset, given, place)
        return True

    def _paint_tile_object(
        self, thing: tiled_object.Tile, offset: outlines.Offset, item: _Item
    ) -> bool:
        """It can be stretched and turned, so each pixel of the map looks up one of the tile's."""
        picture = self._tiles.picture(thing.gid)
        corners = self._view.corners(thing, picture, offset, item.place)
        if self._put_box(corners, item, thing):
            return True
        size = picture.size
        if self._is_artwork:
            sides = np.hypot(*(corners[[1, 3]] - corners[0]).T)
            size = tuple(np.clip(np.round(sides), 1, size).astype(int).tolist())
        source = self._pixels(picture, size, item)
        for mask, left, top in shapes.fill(corners, self._view.size):
            ys, xs = np.nonzero(mask)
            within = np.stack([xs + left + 0.5, ys + top + 0.5], axis=1) - corners[0]
            shares = within @ np.linalg.inv(corners[[1, 3]] - corners[0])
            columns, rows = np.clip((shares * size).astype(int), 0, np.subtract(size, 1)).T
            pixels = np.zeros(mask.shape, dtype=np.uint16)
            pixels[mask] = source[rows, columns]
            if (class_ := item.meaning.class_) in drawn.PROPERTIES:
                patch = _drawn(pixels), left, top
                return self._things.add_pixels(class_, patch, self._given(item), item.place)
            return self._stamp(pixels, left, top, item)
        return False


def _drawn(pixels: Pixels) -> Mask:
    return np.asarray((pixels != 0) & (pixels != Kind.AIR))
