"""Paints a map's layers in order, from the bottom up."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from pytiled_parser import ImageLayer, Layer, LayerGroup, ObjectLayer, TileLayer, tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope.engine.terrain import level
from picoslope.game.assets import LOOKS
from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels import shapes
from picoslope_tools.levels.canvas import MARKS, TOO_MANY_MARKS, Kind, Pixels, stamp, to_drawing
from picoslope_tools.levels.drawing import MAX_MARKS, Drawing, Mark, Mask
from picoslope_tools.levels.png import inversion_note
from picoslope_tools.levels.properties import Properties
from picoslope_tools.levels.shapes import Points
from picoslope_tools.levels.things import sketch
from picoslope_tools.levels.things.building import add_things
from picoslope_tools.levels.tiled import classes, objects
from picoslope_tools.levels.tiled.classes import CLASSES, IGNORE, KINDS, LOOP, SIGN, choose_class
from picoslope_tools.levels.tiled.document import open_map
from picoslope_tools.levels.tiled.own import OwnObjects
from picoslope_tools.levels.tiled.signs import sign_words
from picoslope_tools.levels.tiled.things import Things
from picoslope_tools.levels.tiled.tiles import Picture, Tiles

_SHAPES = {LOOP: "an ellipse", SIGN: "a rectangle", sketch.PATH: "a polyline or a polygon"}
_ALL_PROPERTIES = {*objects.PROPERTIES}.union(*sketch.PROPERTIES.values())


@dataclass(frozen=True)
class _Context:
    """What a layer takes from the groups that it is in, and an object from its layer."""

    place: str
    class_: str
    offset: objects.Offset
    properties: Properties  # as their author spelt them

    @property
    def given(self) -> Properties:
        return {_property_name(name): value for name, value in self.properties.items()}

    def with_tile(self, picture: Picture, place: str) -> "_Context":
        properties = {**self.properties, **picture.properties}
        return _Context(place, picture.class_ or self.class_, self.offset, properties)


def _property_name(name: str) -> str:
    return classes.match(name, _ALL_PROPERTIES) or name.strip().lower()


def _drawn(pixels: Pixels) -> Mask:
    return np.asarray((pixels != 0) & (pixels != Kind.AIR))


def read_map(path: Path, invert: bool = False) -> Drawing:
    with naming(path):
        try:
            return _Reader(path, invert).read()
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            RuntimeError,
            TypeError,
            ValueError,
        ) as error:
            # Well-formed XML or JSON, with a part missing or of the wrong kind.
            reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:80]
            raise UserError(f"it is damaged ({reason}): save it again from Tiled") from None


class _Reader:
    def __init__(self, path: Path, invert: bool) -> None:
        self._path = path
        self._invert = invert
        self._notes: list[str] = []
        self._sources: list[Path] = []
        self._marks: list[Mark] = []
        self._signs: list[tuple[Mark, str]] = []
        self._used: list[str] = []  # the class of each object and tile so far
        self._loops: dict[str, Points] = {}  # the inside of each, by its place
        self._map = document = open_map(path, self._sources)
        self._tiles = Tiles(document, invert, self._notes, self._sources)
        self._size = (document.columns * document.tile_width, document.rows * document.tile_height)
        self._canvas: Pixels = np.zeros(self._size[::-1], dtype=np.uint16)
        self._things = Things(self._size, self._notes)
        self._own = OwnObjects(self._notes)

    def read(self) -> Drawing:
        for layer in self._map.layers:
            self._paint_layer(layer, _Context("", "ground", (0, 0), {}))
        drawing = to_drawing(self._path.stem, self._canvas, self._marks)
        for place, inside in self._loops.items():
            if not objects.rests_on_ground(inside, drawing.ground):
                self._notes.append(f"{place} is a loop, so rest its lowest point on level ground")
        if self._map.tilesets:
            self._notes += inversion_note(self._canvas, self._invert)
        if (look := self._map.look or LOOKS[0]) not in LOOKS:
            raise UserError(f'its look is "{look}": choose from {", ".join(LOOKS)}')
        drawing = replace(drawing, signs=self._signs, look=LOOKS.index(look))
        drawing = replace(
            drawing, objects=self._own.found, notes=self._notes, sources=self._sources
        )
        self._own.add_notes()
        add_things(drawing, self._things.sketches())
        return drawing

    def _enter(self, part: Layer | TiledObject, place: str, outer: _Context) -> _Context | None:
        """None if the part is to be left out."""
        class_ = choose_class(part.class_, part.name, outer.class_)
        if class_ == IGNORE:
            return None
        if not part.visible:
            self._notes.append(f"{place} is hidden, so it is left out")
            return None
        properties = {**outer.properties, **(part.properties or {})}
        return _Context(place, class_, outer.offset, properties)

    def _note_slips(self, part: Layer | TiledObject, place: str, used: set[str]) -> None:
        """A name where a class is needed, and stray properties. `used` is the classes in it."""
        named = classes.match(part.name or "", sketch.PROPERTIES)
        if named and "ground" in used and named not in used and not part.class_:
            self._notes.append(f"{place} is ground: to make it a {named}, set its Class to {named}")
        if used.issubset(CLASSES):  # the author's own objects may have any
            known = [name for it in sorted(used) for name in sketch.PROPERTIES.get(it, ())]
            known = list(dict.fromkeys([*known, *objects.PROPERTIES]))
            for name in sorted(set(map(_property_name, part.properties or {})) - set(known)):
                self._notes.append(
                    f'{place} has the property "{name}", which is not one of: {", ".join(known)}'
                )

    def _paint_layer(self, layer: Layer, outer: _Context) -> None:
        context = self._enter(layer, f'layer "{layer.name}"', outer)
        if not context:
            return
        if context.class_ not in CLASSES and (
            classes.did_you_mean(context.class_) or isinstance(layer, TileLayer | ImageLayer)
        ):
            raise classes.unsupported(context.place, context.class_)
        if tuple(layer.parallax_factor) != (1, 1) or layer.repeat_x or layer.repeat_y:
            what = "repeats" if layer.repeat_x or layer.repeat_y else "has parallax"
            raise UserError(
                f"{context.place} {what}, which is not supported: undo that, or name it ignore"
            )
        x, y = outer.offset[0] + layer.offset.x, outer.offset[1] + layer.offset.y
        context = replace(context, offset=(x, y))
        left, top = math.floor(x + 0.5), math.floor(y + 0.5)
        before = len(self._used)
        if isinstance(layer, LayerGroup):
            for inner in layer.layers or []:
                self._paint_layer(inner, context)
        elif isinstance(layer, ObjectLayer):
            things = layer.tiled_objects
            if layer.draw_order == "topdown":
                things = sorted(things, key=lambda thing: thing.coordinates.y)
            for thing in things:
                self._paint_object(thing, context)
        elif isinstance(layer, TileLayer):
            self._paint_tiles(layer.data or [], left, top, context)
        elif isinstance(layer, ImageLayer) and layer.image.name:
            pixels = self._tiles.image(self._path.parent, layer.image, layer.transparent_color)
            self._put(pixels, left, top, context)
        self._things.end_tile_layer(context.place)
        self._note_slips(layer, context.place, set(self._used[before:]) or {context.class_})

    def _paint_tiles(self, rows: list[list[int]], left: int, top: int, context: _Context) -> None:
        across, _, down = self._map.render_order.partition("-")
        cells = [(x, y, tile) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile]
        cells.sort(key=lambda at: (at[1] * (down != "up" or -1), at[0] * (across != "left" or -1)))
        for column, row, number in cells:
            place = f"{context.place}, at column {column} and row {row},"
            picture = self._tiles.picture(number, place)
            # A tile that is larger than the grid stands on the bottom left of its cell.
            x = left + column * self._map.tile_width + picture.offset[0]
            y = top + (row + 1) * self._map.tile_height - len(picture.pixels) + picture.offset[1]
            self._put(picture.pixels, x, y, context.with_tile(picture, place))

    def _put(self, pixels: Pixels, left: int, top: int, context: _Context) -> bool:
        """Paint pixels from a picture. With a class, its dark ones are of that kind."""
        class_, place = context.class_, context.place
        self._used.append(class_)
        if class_ == IGNORE:
            return True
        if class_ in _SHAPES:
            raise UserError(f"{place} is a {class_}, so it must be {_SHAPES[class_]}")
        corners = objects.box(*pixels.shape[::-1]) + np.array([left, top])
        if self._put_box(corners, context, None):
            return True
        if class_ in sketch.PROPERTIES:
            self._things.add_tile(class_, (_drawn(pixels), left, top), context.given, place)
            return True
        if KINDS[class_] != Kind.GROUND:
            pixels = _drawn(pixels).astype(np.uint16) * int(KINDS[class_])
        return stamp(self._canvas, pixels, left, top)

    def _put_box(self, corners: Points, context: _Context, thing: TiledObject | None) -> bool:
        """Takes a tile, and returns True, if it is of a class for which only its box matters."""
        class_, place = context.class_, context.place
        if class_ not in CLASSES:
            self._own.add_box(class_, corners, context.properties, place, thing)
        elif class_ in ("boulder", "creature"):
            self._things.add_box(class_, corners, context.given, place, thing.name if thing else "")
        elif class_ in KINDS and KINDS[class_] in MARKS:
            self._mark(KINDS[class_], corners, place)
        else:
            return False
        return True

    def _paint_object(self, thing: TiledObject, layer: _Context) -> None:
        x, y = np.add(thing.coordinates, layer.offset)
        name = f' "{thing.name}"' if thing.name else ""
        place = f"object {thing.id}{name} at {x:.0f},{y:.0f} in {layer.place}"
        picture = None
        if isinstance(thing, tiled_object.Tile):
            picture = self._tiles.picture(thing.gid, place)
            layer = layer.with_tile(picture, place)
        context = self._enter(thing, place, layer)
        if not context:
            return
        self._used.append(context.class_)
        self._note_slips(thing, place, {context.class_})
        offset, given = context.offset, context.given
        shown = True
        if context.class_ == LOOP:
            shown = objects.paint_loop(self._canvas, thing, offset, given, place)
            self._loops[place] = objects.outline(thing, offset, place)
        elif context.class_ == SIGN:
            box = self._box(level.SIGN, objects.outline(thing, offset, place), place)
            self._signs.append((box, sign_words(thing, place)))
        elif context.class_ == sketch.PATH:
            self._things.add_path(thing, offset, given, place)
        elif picture:
            shown = self._paint_tile_object(thing, picture, context)
        elif context.class_ in sketch.PROPERTIES:
            shown = self._things.add_object(context.class_, thing, offset, given, place)
        elif context.class_ not in CLASSES:
            self._own.add_object(context.class_, thing, offset, context.properties, place)
        elif (kind := KINDS[context.class_]) in MARKS:
            self._mark(kind, objects.outline(thing, offset, place), place)
        else:
            shown = objects.paint_shape(self._canvas, thing, kind, offset, given, place)
        if not shown:
            self._notes.append(f"{place} covers no pixel of the map")

    def _paint_tile_object(self, thing: TiledObject, picture: Picture, context: _Context) -> bool:
        """It can be stretched and turned, so each pixel of the map looks up one of the tile's."""
        own = np.array(picture.pixels.shape[::-1])
        size = np.where(np.array(thing.size) > 0, thing.size, own)
        words = "bottomleft" if picture.alignment == "unspecified" else picture.alignment
        across = 0 if "left" in words else 1 if "right" in words else 0.5
        down = 0 if "top" in words else 1 if "bottom" in words else 0.5
        shift = (picture.offset / own - (across, down)) * size
        corners = objects.place_points(
            thing, objects.box(*size) + shift, context.offset, context.place
        )
        if self._put_box(corners, context, thing):
            return True
        for mask, left, top in shapes.fill(corners, self._size):
            ys, xs = np.nonzero(mask)
            within = np.stack([xs + left + 0.5, ys + top + 0.5], axis=1) - corners[0]
            shares = within @ np.linalg.inv(corners[[1, 3]] - corners[0])
            columns, rows = np.clip((shares * own).astype(int), 0, own - 1).T
            pixels = np.zeros(mask.shape, dtype=np.uint16)
            pixels[mask] = picture.pixels[rows, columns]
            if context.class_ in sketch.PROPERTIES:
                patch = _drawn(pixels), left, top
                return self._things.add_pixels(context.class_, patch, context.given, context.place)
            return self._put(pixels, left, top, context)
        return False

    def _mark(self, kind: Kind, points: Points, place: str) -> None:
        self._marks.append(self._box(MARKS[kind], points, place))

    def _box(self, kind: int, points: Points, place: str) -> Mark:
        """A point marks the pixel above it, so that one snapped to the ground is in the air."""
        left, top = np.floor(points.min(axis=0) + 1e-6)
        right, bottom = np.ceil(points.max(axis=0) - 1e-6)
        right, top = max(right, left + 1), min(top, bottom - 1)
        left, top = max(0, left), max(0, top)
        right, bottom = min(right, self._size[0]), min(max(bottom, bottom == 0), self._size[1])
        if left >= right or top >= bottom:
            raise UserError(f"{place} is outside the map: move it, or resize the map")
        if len(self._marks) + len(self._signs) == MAX_MARKS:
            raise UserError(TOO_MANY_MARKS)
        return Mark(kind, *map(int, (left, top, right - left, bottom - top)))
