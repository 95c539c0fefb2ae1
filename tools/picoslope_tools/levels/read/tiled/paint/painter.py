"""Paints a map's pieces in order, from the bottom up, and makes a Drawing of them."""

import contextlib
from collections.abc import Iterator
from functools import cache

import numpy as np
from PIL import Image
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes
from picoslope_tools.levels.drawing import Drawing, Mask, clue
from picoslope_tools.levels.read.canvas import MARKS, SOLID, Kind, Pixels, stamp, to_drawing, where
from picoslope_tools.levels.read.pictures import inversion_note
from picoslope_tools.levels.read.properties import PATH, THINGS
from picoslope_tools.levels.read.things.building import add_things
from picoslope_tools.levels.read.tiled.interpret import classes
from picoslope_tools.levels.read.tiled.interpret.classes import IGNORE, KINDS, LOOP, SIGN
from picoslope_tools.levels.read.tiled.interpret.pieces import Piece, Plan
from picoslope_tools.levels.read.tiled.paint.marks import Marks
from picoslope_tools.levels.read.tiled.paint.moving_things import Things
from picoslope_tools.levels.read.tiled.paint.overload import refuse_overload
from picoslope_tools.levels.read.tiled.paint.own_objects import OwnObjects
from picoslope_tools.levels.read.tiled.paint.silhouettes import silhouette
from picoslope_tools.levels.read.tiled.paint.view import Box, View, describe_scale
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.read.tiled.parse.document import Cells
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Tiles
from picoslope_tools.levels.shapes import Points, Size

_SHAPES = {LOOP: "an ellipse", SIGN: "a rectangle", PATH: "a polyline or a polygon"}
_POINT_HAZARD = 8  # px across
_MOST_NOTED = 3  # of the pieces that had to be left out


class Painter:
    def __init__(self, plan: Plan, view: View, tiles: Tiles) -> None:
        self._plan, self._view, self._tiles = plan, view, tiles
        self._is_artwork, self._notes = plan.is_artwork, [*plan.notes]
        self._canvas: Pixels = np.zeros(view.size[::-1], dtype=np.uint16)
        self._marks = Marks(view.size, self._notes)
        self._things = Things(view, self._notes)
        self._own = OwnObjects(self._notes, plan.is_artwork)
        self._loops: dict[str, Points] = {}  # the inside of each, by its place
        self._left_out: list[str] = []  # the reason for each
        self._silhouette = cache(silhouette)

    def paint(self) -> Drawing:
        refuse_overload(self._plan.pieces, self._view, self._tiles)
        for piece in self._plan.pieces:
            if isinstance(part := piece.part, Cells):
                self._paint_cells(part, piece)
            else:
                with self._forgiving(piece):
                    if isinstance(part, Picture):
                        self._paint_picture(part, self._view.image_box(part, piece.offset), piece)
                    elif not self._paint_object(part, piece) and not self._is_artwork:
                        self._notes.append(f"{piece.place} covers no pixel of the map")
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
        drawing.signs, drawing.objects = self._marks.signs, self._own.found
        drawing.is_artwork = self._is_artwork
        if self._plan.choices:
            drawing.choices = self._plan.choices | {"scale": describe_scale(self._view)}
        return drawing

    def _is_spare(self, piece: Piece | None) -> bool:
        """Whether it may have been drawn for another game, and so must not refuse the map."""
        return self._is_artwork or bool(piece and piece.meaning.kind)

    @contextlib.contextmanager
    def _forgiving(self, piece: Piece | None = None) -> Iterator[None]:
        try:
            with self._tiles.used_by(piece.place if piece else ""):
                yield
        except UserError as error:
            if not self._is_spare(piece):
                raise
            self._left_out.append(str(error))

    def _paint_cells(self, cells: Cells, layer: Piece) -> None:
        for column, row, number in cells:
            place = f"{layer.place}, at column {column} and row {row},"
            piece = layer._replace(meaning=layer.tile_meanings[number], place=place)
            with self._forgiving(piece):
                picture = self._tiles.picture(number)
                if picture.properties:
                    piece = piece._replace(properties={**piece.properties, **picture.properties})
                box = self._view.tile_box(picture, column, row, piece.offset)
                self._paint_picture(picture, box, piece)

    def _paint_picture(self, picture: Picture, box: Box, piece: Piece) -> None:
        left, top, width, height = box
        class_, kind = piece.meaning
        if kind or class_ in classes.BOXED:
            corners = outlines.box(width, height) + np.array([left, top])
            if self._put_box(corners, piece):
                return
        pixels = self._pixels(picture, (width, height), piece)
        if class_ in THINGS:
            self._things.add_tile(piece, (_inked(pixels), left, top))
        else:
            self._stamp(pixels, left, top, piece)

    def _pixels(self, picture: Picture, size: Size, piece: Piece) -> Pixels:
        if self._is_artwork:
            return self._silhouette(
                picture, size, piece.is_marker, piece.meaning.class_ != "hazard"
            )
        if size == picture.size:
            return picture.coded
        return np.asarray(Image.fromarray(picture.coded).resize(size, Image.Resampling.NEAREST))

    def _stamp(self, pixels: Pixels, left: int, top: int, piece: Piece) -> bool:
        """With a class other than ground, the pixels that are drawn are of that kind."""
        class_ = piece.meaning.class_
        if class_ in _SHAPES:
            raise UserError(f"{piece.place} is a {class_}, so it must be {_SHAPES[class_]}")
        if class_ != "ground":
            pixels = _inked(pixels).astype(np.uint16) * int(KINDS[class_])
        return stamp(self._canvas, pixels, left, top)

    def _put_box(self, corners: Points, piece: Piece) -> bool:
        """Returns whether that is all: for some classes, only the box round it matters."""
        class_, kind = piece.meaning
        if kind:
            self._own.add(piece, corners)
        if class_ in classes.MARK_CLASSES:
            self._marks.add(MARKS[KINDS[class_]], corners, piece.place, self._is_spare(piece))
        elif class_ in classes.BOXED:
            self._things.add_box(piece, corners)
        return class_ == IGNORE or class_ in classes.BOXED

    def _paint_object(self, thing: TiledObject, piece: Piece) -> bool:
        """Returns whether any of it is on the map."""
        class_, place, view = piece.meaning.class_, piece.place, self._view
        if isinstance(thing, tiled_object.Tile) and class_ not in _SHAPES:
            return self._paint_tile_object(thing, piece)
        thing, given = view.object(thing), classes.our_properties(piece.properties)
        shape = outlines.Shape(thing, view.size, view.offset(piece.offset), given, place)
        if self._put_box(outline := shape.outline(), piece):
            return True
        if class_ == LOOP:
            shown = outlines.paint_loop(self._canvas, shape)
            self._loops[place] = outline
            return shown
        if class_ in (*THINGS, PATH):
            return self._things.add_shape(piece, shape)
        if class_ == SIGN:
            self._marks.add_sign(outline, thing, place)
            return True
        if class_ == "hazard" and self._is_spare(piece) and not outlines.has_extent(thing):
            left, top = np.round(outline[0] - _POINT_HAZARD / 2).astype(int).tolist()
            return self._stamp(np.ones((_POINT_HAZARD,) * 2, dtype=np.uint16), left, top, piece)
        return outlines.paint(self._canvas, shape.patches(), KINDS[class_])

    def _paint_tile_object(self, thing: tiled_object.Tile, piece: Piece) -> bool:
        """It can be stretched and turned, so each pixel of the map looks up one of the tile's."""
        picture = self._tiles.picture(thing.gid)
        corners = self._view.corners(thing, picture, piece.offset, piece.place)
        if self._put_box(corners, piece):
            return True
        size = picture.size
        if self._is_artwork:
            sides = np.hypot(*(corners[[1, 3]] - corners[0]).T)
            size = tuple(np.clip(np.round(sides), 1, size).astype(int).tolist())
        source = self._pixels(picture, size, piece)
        for mask, left, top in shapes.fill(corners, self._view.size):
            ys, xs = np.nonzero(mask)
            within = np.stack([xs + left + 0.5, ys + top + 0.5], axis=1) - corners[0]
            shares = within @ np.linalg.inv(corners[[1, 3]] - corners[0])
            columns, rows = np.clip((shares * size).astype(int), 0, np.subtract(size, 1)).T
            pixels = np.zeros(mask.shape, dtype=np.uint16)
            pixels[mask] = source[rows, columns]
            if piece.meaning.class_ in THINGS:
                return self._things.add_pixels(piece, (_inked(pixels), left, top))
            return self._stamp(pixels, left, top, piece)
        return False


def _inked(pixels: Pixels) -> Mask:
    return np.asarray((pixels != 0) & (pixels != Kind.AIR))
