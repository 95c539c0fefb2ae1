"""Hands a file to pytiled-parser, which makes layers, objects and tilesets of it.

The library's own `parse_map` is no use here. It needs attributes that Tiled may leave out, and it
opens other files by itself, in one encoding and one case of letters. So its parsers are given
files that are open already, with those attributes filled in. Only this module knows the library's
inner modules, and how XML differs from JSON.
"""

import zlib
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

import zstandard
from pytiled_parser import LayerGroup, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import tiled_object as xml_object
from pytiled_parser.parsers.tmx import tileset as xml_tileset
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels.read.tiled.parse.opening import Node

NESTED = "<class>"  # stands for the value of a property that has members of its own
DAMAGED_TILES = "its tiles are damaged or cut off: save it again from Tiled"

_XML = SimpleNamespace(layer=xml_layer, object=xml_object, tileset=xml_tileset)
_JSON = SimpleNamespace(layer=json_layer, object=json_object, tileset=json_tileset)
_LAYER = {"name": "", "offsetx": 0, "offsety": 0, "opacity": 1, "visible": True}
_DEFAULTS: dict[str, dict[str, object]] = {
    "map": {**_LAYER, "layers": ()},
    "group": {**_LAYER, "layers": ()},
    "layer": {**_LAYER, "compression": ""},
    "imagelayer": {**_LAYER, "image": ""},
    "objectgroup": {**_LAYER, "type": "objectgroup", "objects": (), "draworder": "topdown"},
    "object": dict.fromkeys(("id", "x", "y", "width", "height", "rotation"), 0) | _LAYER,
    "tileset": dict.fromkeys(("tilecount", "columns", "spacing", "margin"), 0) | {"name": ""},
    "image": {"source": "", "width": 0, "height": 0},
}
_JSON_LISTS = {
    "layers": "layer",
    "chunks": "chunk",
    "objects": "object",
    "properties": "property",
    "tiles": "tile",
}


class Part(NamedTuple):
    tag: str  # as it is in XML
    node: Node
    attributes: dict[str, Any]
    given: frozenset[str]  # the attributes that the file had, and the shape of an object
    template: str


class File:
    """A tileset that is stored inside a map counts as a file of its own."""

    def __init__(self, root: Node) -> None:
        self._library = _XML if isinstance(root, Element) else _JSON
        found = _xml_parts(root) if isinstance(root, Element) else _json_parts(root, "")
        self._parts = list(found)
        self.root = self._parts[0]

    def all(self, *tags: str) -> list[Part]:
        """In the order of the file."""
        return [part for part in self._parts if part.tag in tags]

    def layers(self, cells: int) -> LayerGroup:
        """A map, as a group of its layers. No more than `cells` tiles are expanded."""
        if isinstance(self.root.node, Element):
            self.root.node.tag = "group"
        self.root.attributes["type"] = "group"
        _lend_decompressors(self._library.layer, 4 * cells)
        group: LayerGroup = self._library.layer.parse(self.root.node, "utf-8")
        return group

    def tileset(self, first: int) -> Tileset:
        tileset: Tileset = self._library.tileset.parse(self.root.node, first, "utf-8")
        return tileset

    def object(self, part: Part) -> TiledObject:
        thing: TiledObject = self._library.object.parse(part.node, "utf-8")
        return thing


def _xml_parts(element: Element) -> Iterator[Part]:
    for wangsets in element.findall("wangsets"):  # they are only for the editor's brushes
        element.remove(wangsets)
    if element.tag == "imagelayer" and element.find("image") is None:
        SubElement(element, "image")
    if element.tag == "layer":  # in an infinite map, an empty layer has no chunks
        element[:] = [
            it for it in element if it.tag != "data" or len(it) or (it.text or "").strip()
        ]
    if element.tag in ("data", "chunk") and element.find("tile") is not None:
        element.text = ",".join(tile.get("gid", "0") for tile in element)  # the library wants CSV
        del element[:]
    given = {*element.attrib, *(it.tag for it in element)}
    yield _fill_in(element.tag, element, element.attrib, given)
    for child in element:
        if child.tag == "tileset":
            yield _fill_in(child.tag, child, child.attrib, set())
        else:
            yield from _xml_parts(child)


def _json_parts(node: dict[str, Any], tag: str) -> Iterator[Part]:
    if tag in ("", "layer"):
        usual = "map" if "layers" in node else "tileset" if "tilewidth" in node else "file"
        tag = str(node.get("type", usual)).replace("tilelayer", "layer")
    node.pop("wangsets", None)
    if node.get("encoding") == "csv":  # which the library would take for base64
        del node["encoding"]
    if tag == "tileset" and not isinstance(tiles := node.get("tiles", {}), list):
        # Before Tiled 1.2, tiles and their properties were two tables, keyed by id.
        for index, properties in node.get("tileproperties", {}).items():
            tiles.setdefault(index, {})["properties"] = properties
        node["tiles"] = [{**tile, "id": int(index)} for index, tile in tiles.items()]
    yield _fill_in(tag, node, node, set(node))
    for key, value in list(node.items()):
        if key in ("tileset", "tilesets"):
            for child in value if key == "tilesets" else [value]:
                yield _fill_in("tileset", child, child, set())
        elif key in _JSON_LISTS and isinstance(value, list):
            for child in value:
                yield from _json_parts(child, _JSON_LISTS[key])
        elif key in ("object", "objectgroup"):
            yield from _json_parts(value, key)


def _fill_in(tag: str, node: Node, attributes: dict[str, Any], given: set[str]) -> Part:
    for name, value in _DEFAULTS.get(tag, {}).items():
        attributes.setdefault(name, value)
    if (method := attributes.get("compression")) not in (None, "", "zlib", "gzip", "zstd"):
        raise UserError(f"its tiles are compressed by {method}, which is not supported: choose CSV")
    if tag == "property":
        kind = attributes.get("type", "string")
        # Tiled saves a colour that is not set as "", and the library takes that for an error.
        attributes["type"] = {"color": "string", "object": "int"}.get(kind, kind)
        if kind in ("class", "list"):
            attributes["value"] = NESTED
        elif kind == "float" and isinstance(attributes.get("value"), int):
            attributes["value"] = float(attributes["value"])
    return Part(tag, node, attributes, frozenset(given), str(attributes.pop("template", "")))


def _lend_decompressors(module: Any, room: int) -> None:  # noqa: ANN401
    """The library's own would expand a small file to any size, and it has none for zstd."""

    def inflate(data: bytes) -> bytes:
        expander = zlib.decompressobj(zlib.MAX_WBITS | 32)  # which takes zlib and gzip
        expanded = expander.decompress(data, room + 4)
        return spend(expanded if expander.eof else b"")

    def unzstd(data: bytes) -> bytes:
        return spend(zstandard.ZstdDecompressor().stream_reader(data).read(room + 4))

    def spend(expanded: bytes) -> bytes:
        nonlocal room
        room -= len(expanded)
        if room < 0:
            raise UserError(DAMAGED_TILES)
        return expanded

    module.zlib = module.gzip = SimpleNamespace(decompress=inflate)
    module.zstd = SimpleNamespace(decompress=unzstd)
