"""Reads a map as docs/levels.md describes under "In the colour code".

Every layer that shows is painted, and anything with no class is ground.
"""

from typing import NamedTuple

from pytiled_parser import ImageLayer, Layer, LayerGroup, ObjectLayer, TileLayer, tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import clue
from picoslope_tools.levels.read.properties import THINGS, Properties
from picoslope_tools.levels.read.tiled.interpret import classes, names
from picoslope_tools.levels.read.tiled.interpret.classes import CLASSES, IGNORE, choose_class
from picoslope_tools.levels.read.tiled.interpret.pieces import Meaning, Piece, in_order, place_of
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.read.tiled.parse.document import Document, cells_of
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Tiles


class _Context(NamedTuple):
    """What a layer takes from the groups that it is in, and an object from its layer."""

    place: str
    name: str
    class_: str
    offset: outlines.Offset
    properties: Properties


class ColourCode:
    """With `by_usual_names`, a shape that is only named "player" or "exit" is not ground."""

    def __init__(self, document: Document, tiles: Tiles, by_usual_names: bool) -> None:
        self.pieces: list[Piece] = []
        self.notes: list[str] = []
        self._by_usual_names = by_usual_names
        self._document = document
        self._tiles = tiles
        self._used: list[str] = []  # the class of each object and tile so far
        for tileset, _ in document.tilesets.values():
            if isinstance(tileset, UserError):
                raise tileset
        for layer in document.layers:
            self._read_layer(layer, _Context("", "", "ground", (0, 0), {}))

    def _enter(self, part: Layer | TiledObject, place: str, outer: _Context) -> _Context | None:
        """None if the part is to be left out."""
        class_ = choose_class(part.class_, part.name, outer.class_)
        if self._by_usual_names and class_ == "ground" and not part.class_:
            class_ = names.class_for_exactly(part.name or "") or class_
        if class_ == IGNORE:
            return None
        if not part.visible:
            self.notes.append(clue(f"{place} is hidden, so it is left out"))
            return None
        properties = {**outer.properties, **(part.properties or {})}
        return _Context(place, part.name.strip(), class_, outer.offset, properties)

    def _read_layer(self, layer: Layer, outer: _Context) -> None:
        context = self._enter(layer, f'layer "{layer.name}"', outer)
        if not context:
            return
        if effect := self._document.effect_on(layer):
            self.notes.append(clue(f"{context.place} {effect}, so it is left out"))
            return
        is_known = context.class_ in CLASSES or names.class_for_exactly(context.class_)
        if not is_known and isinstance(layer, TileLayer | ImageLayer):
            self.notes.append(classes.left_out(context.place, context.class_))
            return
        x, y = outer.offset[0] + layer.offset.x, outer.offset[1] + layer.offset.y
        context = context._replace(offset=(x, y))
        before = len(self._used)
        if isinstance(layer, LayerGroup):
            for inner in layer.layers or []:
                self._read_layer(inner, context)
        elif isinstance(layer, ObjectLayer):
            for thing in in_order(layer):
                self._read_object(thing, context)
        elif isinstance(layer, TileLayer):
            self._read_tiles(layer, context)
        elif isinstance(layer, ImageLayer) and layer.image.name:
            self._add(self._tiles.of_layer(layer), context, self._meaning(context.class_))
        self._note_slips(layer, context.place, set(self._used[before:]) or {context.class_})

    def _read_tiles(self, layer: TileLayer, context: _Context) -> None:
        cells = cells_of(layer, self._document)
        meanings = {}
        for number, (column, row) in cells.first_places().items():
            picture = self._picture(number, f"{context.place}, at column {column} and row {row},")
            meanings[number] = self._meaning(choose_class(picture.class_, None, context.class_))
        meanings = {number: it for number, it in meanings.items() if it != Meaning()}
        piece = Piece(cells, context.place, context.offset, context.properties)
        self.pieces.append(piece.with_tiles(meanings))

    def _read_object(self, thing: TiledObject, layer: _Context) -> None:
        place = place_of(thing, layer.offset, layer.place)
        if isinstance(thing, tiled_object.Tile):
            picture = self._picture(thing.gid, place)
            class_ = choose_class(picture.class_, None, layer.class_)
            properties = {**layer.properties, **picture.properties}
            layer = layer._replace(class_=class_, properties=properties)
        context = self._enter(thing, place, layer)
        if not context:
            return
        if isinstance(thing, tiled_object.Text) and context.class_ in CLASSES:
            self.notes.append(clue(f"{place} is text, so it is left out"))
            return
        class_ = context.class_
        if class_ == "ground" and not thing.class_ and not outlines.has_extent(thing):
            labels = (thing.name, layer.name, "point")
            class_ = next(it for it in labels if it and it not in CLASSES)
        meaning = self._meaning(class_)
        self._note_slips(thing, place, {class_})
        self._add(thing, context, meaning)

    def _picture(self, number: int, place: str) -> Picture:
        with self._tiles.used_by(place):
            return self._tiles.picture(number)

    def _meaning(self, class_: str) -> Meaning:
        self._used.append(class_)
        if class_ in CLASSES:
            return Meaning(class_)
        return Meaning(names.class_for_exactly(class_) or IGNORE, class_)

    def _add(self, part: TiledObject | Picture, context: _Context, meaning: Meaning) -> None:
        self.pieces.append(Piece(part, context.place, context.offset, context.properties, meaning))

    def _note_slips(self, part: Layer | TiledObject, place: str, used: set[str]) -> None:
        """A name where a class is needed, and stray properties. `used` is the classes in it."""
        named = classes.match(part.name or "", THINGS)
        named = named or names.class_for_exactly(part.name or "")
        if named and "ground" in used and named not in used and not part.class_:
            self.notes.append(f"{place} is ground: to make it a {named}, set its Class to {named}")
        if used.issubset(CLASSES):  # the author's own objects may have any
            known = [name for it in sorted(used) for name in THINGS.get(it, ())]
            known = list(dict.fromkeys([*known, *outlines.PROPERTIES]))
            for name in sorted(set(classes.our_properties(part.properties or {})) - set(known)):
                self.notes.append(
                    f'{place} has the property "{name}", which is not one of: {", ".join(known)}'
                )
