"""A map, with its layers' cells, and the tilesets and templates that it refers to."""

import copy
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import zstandard
from pytiled_parser import ImageLayer, Layer, LayerGroup, ObjectLayer, Size, TileLayer, Tileset
from pytiled_parser.tiled_object import Rectangle, Tile, TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels.angles import Ints
from picoslope_tools.levels.drawing import MAX_PIXELS, check_size, clue
from picoslope_tools.levels.read.tiled.parse import limits
from picoslope_tools.levels.read.tiled.parse.library import DAMAGED_TILES, File, Part
from picoslope_tools.levels.read.tiled.parse.opening import find_file, locate, read_file
from picoslope_tools.levels.read.tiled.parse.outlines import Capsule

TILE_NUMBER = (1 << 28) - 1  # the bits above these say how a tile is flipped

_LAYER_TAGS = ("group", "layer", "objectgroup", "imagelayer")
_SPARE_NUMBERS = 1 << 20  # for each tileset that only a template refers to


class Shelved(NamedTuple):
    """A tileset, or why it could not be read. That may not matter, if no tile of it is needed."""

    tileset: Tileset | UserError
    file: Path  # that it is in


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes: list[str] = []
        self.sources: list[Path] = []  # the other files that it refers to
        self.tilesets: dict[int, Shelved] = {}  # by the number of the first tile
        self._templates: dict[Path, TiledObject | None] = {}

        file = File(read_file(path, "it"))
        self._read_header(file.root)
        limits.TILESETS.check(len(file.all("tileset")))
        limits.LAYERS.check(len(file.all(*_LAYER_TAGS)))
        self._object_count = 0
        for part in file.all("tileset"):
            self._add_tileset(int(part.attributes.get("firstgid", 1)), part, path)
        whole = self._parse_layers(file)
        self.layers = whole.layers or []
        self.properties = {
            str(name).strip().lower(): value for name, value in (whole.properties or {}).items()
        }
        self._finish_objects(self.layers, file, path)
        self._blended = []
        for layer, part in zip(every_layer(self.layers), file.all(*_LAYER_TAGS), strict=True):
            if part.attributes.get("mode", "normal") != "normal":
                self._blended.append(layer)
            if isinstance(layer, ImageLayer) and layer.image.name:
                self.sources.append(locate(path.parent, layer.image.as_posix()))

    def effect_on(self, layer: Layer) -> str:
        """What makes a layer a backdrop or an overlay, which can be no part of a level."""
        if tuple(layer.parallax_factor) != (1, 1):
            return "has parallax"
        if layer.repeat_x or layer.repeat_y:
            return "repeats"
        return "has a blend mode" if any(layer is it for it in self._blended) else ""

    def _read_header(self, root: Part) -> None:
        header = root.attributes
        if root.tag != "map":
            raise UserError(f"it is a Tiled {root.tag} and not a map: give a .tmx or .tmj")
        if (orientation := header.get("orientation", "orthogonal")) != "orthogonal":
            raise UserError(
                f"{orientation} maps are not supported: make it orthogonal in Map Properties"
            )
        self.infinite = header.get("infinite") in ("1", True)
        self.render_order = str(header.get("renderorder", "right-down"))
        self.columns, self.rows, self.tile_width, self.tile_height = (
            int(header.get(name, 0)) for name in ("width", "height", "tilewidth", "tileheight")
        )
        if min(self.tile_width, self.tile_height) < 1 or (
            min(self.columns, self.rows) < 1 and not self.infinite
        ):
            raise UserError("it has no size: set one with Map > Resize Map")
        if self.columns * self.rows > MAX_PIXELS and not self.infinite:  # too large at any scale
            check_size(self.columns * self.tile_width, self.rows * self.tile_height)

    def _parse_layers(self, file: File) -> LayerGroup:
        for part in file.all("layer"):
            part.attributes.setdefault("width", self.columns)
            part.attributes.setdefault("height", self.rows)
        grids = [part.attributes for part in file.all("chunk" if self.infinite else "layer")]
        cells = sum(abs(int(grid["width"]) * int(grid["height"])) for grid in grids)
        limits.CELLS.check(cells)
        self._count_objects(file)
        try:
            return file.layers(limits.CELLS.most if self.infinite else cells)
        except (zlib.error, zstandard.ZstdError):
            raise UserError(DAMAGED_TILES) from None

    def _count_objects(self, file: File) -> None:
        self._object_count += len(file.all("object"))
        limits.OBJECTS.check(self._object_count)

    def _add_tileset(self, first: int, part: Part, within: Path) -> None:
        """`within` is the file that `part` is in."""
        try:
            node = part.node
            if source := part.attributes.get("source"):
                self.sources.append(locate(within.parent, source))
                within = find_file(within.parent, source, "tileset")
                node = read_file(within, f"its tileset {source}")
            file = File(node)
        except UserError as error:
            self.tilesets[first] = Shelved(error, self.sources[-1] if source else within)
            return
        self._count_objects(file)
        tileset = file.tileset(first)
        self.tilesets[first] = Shelved(tileset, within)
        tiles = (tileset.tiles or {}).values()
        self._finish_objects([tile.objects for tile in tiles if tile.objects], file, within)
        # Used or not, its pictures are no levels of their own.
        images = {tileset.image, *(tile.image for tile in tiles)}
        self.sources += [locate(within.parent, it.as_posix()) for it in images if it and it.name]

    def _finish_objects(self, layers: Iterable[Layer], file: File, within: Path) -> None:
        """Put templates into the objects that were made from them."""
        parts = iter(file.all("object"))
        for layer in every_layer(layers):
            if not isinstance(layer, ObjectLayer):
                continue
            things, layer.tiled_objects = layer.tiled_objects, []
            for thing, part in zip(things, parts, strict=False):
                if part.template and (template := self._template(within.parent, part.template)):
                    layer.tiled_objects.append(_from_template(thing, part.given, template))
                elif not part.template or thing.name or thing.class_:
                    layer.tiled_objects.append(_shaped(thing, part))

    def _template(self, folder: Path, name: str) -> TiledObject | None:
        path = locate(folder, name)
        if path not in self._templates:
            self.sources.append(path)
            self._templates[path] = None
            try:
                file = File(read_file(find_file(folder, name, "template"), f"its template {name}"))
                if not file.all("object"):
                    raise UserError(f"its template {name} has no object: save it again from Tiled")
            except UserError as error:
                self.notes.append(
                    clue(f"{error}. Its objects are left out, unless the map names them")
                )
                return None
            only = file.all("object")[0]
            self._templates[path] = thing = _shaped(file.object(only), only)
            if isinstance(thing, Tile):
                for part in file.all("tileset")[:1]:
                    thing.gid += self._first_number(part, path) - int(part.attributes["firstgid"])
        return self._templates[path]

    def _first_number(self, part: Part, within: Path) -> int:
        """Of a template's tileset in this map, to which it is added if need be."""
        wanted = locate(within.parent, part.attributes["source"]).resolve()
        for first, shelved in self.tilesets.items():
            if shelved.file.resolve() == wanted:
                return first
        first = TILE_NUMBER - (len(self.tilesets) + 1) * _SPARE_NUMBERS
        self._add_tileset(first, part, within)
        return first


def every_layer(layers: Iterable[Layer]) -> Iterator[Layer]:
    """From the bottom up, with each group before the layers in it."""
    for layer in layers:
        yield layer
        if isinstance(layer, LayerGroup):
            yield from every_layer(layer.layers or [])


def _shaped(thing: TiledObject, part: Part) -> TiledObject:
    return Capsule(**vars(thing)) if "capsule" in part.given else thing


def _from_template(own: TiledObject, given: frozenset[str], template: TiledObject) -> TiledObject:
    """`given` is what the map says of the object, which overrides what its template says."""
    thing = copy.copy(template if isinstance(own, Rectangle) else own)
    thing.id, thing.coordinates = own.id, own.coordinates
    for field in ("name", "rotation", "visible"):
        setattr(thing, field, getattr(own if field in given else template, field))
    thing.class_ = own.class_ or template.class_
    thing.size = Size(
        (own if "width" in given else template).size.width,
        (own if "height" in given else template).size.height,
    )
    thing.properties = {**template.properties, **own.properties}
    return thing


@dataclass(frozen=True)
class Cells:
    """Those that are not empty, in the order in which Tiled draws them."""

    columns: Ints
    rows: Ints
    numbers: Ints

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.columns.tolist(), self.rows.tolist(), self.numbers.tolist(), strict=True)

    def with_tiles(self, numbers: list[int]) -> "Cells":
        chosen = np.isin(self.numbers, numbers)
        return Cells(self.columns[chosen], self.rows[chosen], self.numbers[chosen])

    def counts(self) -> dict[int, int]:
        """How often each tile is used."""
        numbers, counts = np.unique(self.numbers, return_counts=True)
        return dict(zip(numbers.tolist(), counts.tolist(), strict=True))

    def first_places(self) -> dict[int, tuple[int, int]]:
        """The column and row where each tile is first used."""
        numbers, at = np.unique(self.numbers, return_index=True)
        places = zip(self.columns[at].tolist(), self.rows[at].tolist(), strict=True)
        return dict(zip(numbers.tolist(), places, strict=True))


def cells_of(layer: Layer, document: Document) -> Cells:
    if not isinstance(layer, TileLayer):
        return Cells(*np.empty((3, 0), dtype=np.int64))
    damaged = UserError(
        f'the tiles of layer "{layer.name}" are damaged or cut off: save it again from Tiled'
    )
    grids = [(tuple(chunk.coordinates), chunk.size, chunk.data) for chunk in layer.chunks or []]
    if layer.data is not None and layer.size:
        grids.append(((0, 0), layer.size, layer.data))
    elif not document.infinite:
        raise damaged
    found = [np.empty((3, 0), dtype=np.int64)]
    for (left, top), (width, height), data in grids:
        if len(data) != height or any(len(row) != width for row in data):
            raise damaged
        grid = np.array(data, dtype=np.int64)
        rows, columns = np.nonzero(grid)
        found.append(np.stack([columns + int(left), rows + int(top), grid[rows, columns]]))
    cells = np.hstack(found)
    across, _, down = document.render_order.partition("-")
    order = np.lexsort((cells[0] * (across != "left" or -1), cells[1] * (down != "up" or -1)))
    return Cells(*cells[:, order])
