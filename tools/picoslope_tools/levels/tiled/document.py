"""Opens a map for pytiled-parser.

That library decodes a whole map before anything can be asked of it, passes over what it does not
know, and needs attributes that Tiled may leave out. So each file is looked over here first, and its
layers and tilesets are then handed over one by one.
"""

import base64
import json
import unicodedata
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
import zstandard
from pytiled_parser import Layer, Tileset
from pytiled_parser.parsers.json.layer import parse as parse_json_layer
from pytiled_parser.parsers.json.tileset import parse as parse_json_tileset
from pytiled_parser.parsers.tmx.layer import parse as parse_xml_layer
from pytiled_parser.parsers.tmx.tileset import parse as parse_xml_tileset

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import check_size

Node = Element | dict[str, Any]  # part of a .tmx or of a .tmj

NESTED = "<class>"  # stands for the value of a property that has members of its own

_LARGEST = 32 << 20  # bytes
_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_OBJECT_TAGS = ("properties", "ellipse", "point", "polygon", "polyline", "text")


@dataclass
class Document:
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    render_order: str
    look: str  # its custom property of that name
    layers: list[Layer] = field(default_factory=list)
    tilesets: list[tuple[Tileset, Path]] = field(default_factory=list)  # each with its folder


def open_map(path: Path, sources: list[Path]) -> Document:
    """Adds each other file that it reads to `sources`."""
    root = _read(path, "it")
    if _tag(root) != "map":
        raise UserError(f"it is a Tiled {_tag(root) or 'file'} and not a map: give a .tmx or .tmj")
    if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
        raise UserError(
            f"{orientation} maps are not supported: make it orthogonal in Map Properties"
        )
    if root.get("infinite") in ("1", True):
        raise UserError("infinite maps are not supported: untick Infinite in Map Properties")
    columns, rows, width, height = (
        int(root.get(name, 0)) for name in ("width", "height", "tilewidth", "tileheight")
    )
    if min(columns, rows, width, height) < 1:
        raise UserError("it has no size: set one with Map > Resize Map")
    check_size(columns * width, rows * height)
    order = root.get("renderorder", "right-down")
    document = Document(columns, rows, width, height, order, _property(root, "look"))

    for node in root.findall("tileset") if isinstance(root, Element) else root.get("tilesets", []):
        first, folder = int(node.get("firstgid", 1)), path.parent
        if source := node.get("source"):
            sources.append(find_file(folder, source, "tileset"))
            node, folder = _read(sources[-1], f"its tileset {source}"), sources[-1].parent
        document.tilesets.append((_parse_tileset(node, first), folder))
    for node in _layers(root):
        _prepare_layer(node, columns, rows)
        parse: Any = parse_xml_layer if isinstance(node, Element) else parse_json_layer
        document.layers.append(parse(node, "utf-8"))
    return document


def find_file(folder: Path, name: str, what: str) -> Path:
    """A file that a map names, which may have been saved where case and accents matter less."""

    def plain(text: str) -> str:
        return unicodedata.normalize("NFC", text).casefold()

    path = folder
    for part in Path(name.replace("\\", "/")).parts:
        if not (path / part).exists() and path.is_dir():
            part = next((it.name for it in path.iterdir() if plain(it.name) == plain(part)), part)
        path /= part
    if not path.is_file():
        raise UserError(f"its {what} {name} is missing: put it at {path}, or locate it in Tiled")
    return path


def _read(path: Path, what: str) -> Node:
    if path.stat().st_size > _LARGEST:
        raise UserError(f"{what} is over {_LARGEST >> 20} MB, which no level needs")
    data = path.read_bytes().strip(b" \r\n\t") if path.stat().st_size else b""
    try:
        if b"<" not in data[:6]:  # after any byte order mark
            return dict(json.loads(data))
        if b"<!ENTITY" in data:
            raise UserError(
                f"{what} defines XML entities, which are not supported: save it in Tiled"
            )
        return ElementTree.fromstring(data)
    except ElementTree.ParseError as error:
        place = f" at line {error.position[0]}"
    except json.JSONDecodeError as error:
        place = f" at line {error.lineno}"
    except UnicodeError:
        place = " (it is not in UTF-8)"
    raise UserError(f"{what} is damaged or cut off{place}: save it again from Tiled")


def _tag(node: Node) -> str:
    if isinstance(node, Element):
        return node.tag
    return str(node.get("type", "map" if "layers" in node else ""))


def _property(node: Node, name: str) -> str:
    given: Any = (
        node.findall("properties/property") if isinstance(node, Element) else node.get("properties")
    )
    for each in given if isinstance(given, list) else []:
        if str(each.get("name")).strip().lower() == name:
            return str(each.get("value", "")).strip().lower()
    return ""


def _layers(parent: Node) -> list[Any]:
    if isinstance(parent, Element):
        return [child for child in parent if child.tag in _LAYER_TAGS]
    return list(parent.get("layers", []))


def _fill_in(node: Node, **defaults: object) -> None:
    for name, value in defaults.items():
        if isinstance(node, Element):
            node.attrib.setdefault(name, str(int(value) if isinstance(value, bool) else value))
        else:
            node.setdefault(name, value)
    if isinstance(node, Element):
        for each in node.findall("properties/property"):
            _plain_property(each.attrib)
    elif isinstance(node.get("properties"), list):
        for entry in node["properties"]:
            _plain_property(entry)


def _plain_property(entry: dict[str, Any]) -> None:
    """Make the library read a property alike from either kind of map."""
    kind = entry.get("type", "string")
    # Tiled saves a colour that is not set as "", and the library takes that for an error.
    entry["type"] = {"color": "string", "object": "int"}.get(kind, kind)
    if kind == "class":
        entry["value"] = NESTED
    elif kind == "float" and isinstance(entry.get("value"), int):
        entry["value"] = float(entry["value"])


def _parse_tileset(node: Node, first: int) -> Tileset:
    _fill_in(node, name="", tilecount=0, columns=0, spacing=0, margin=0)
    if not isinstance(node, Element):
        node.pop("wangsets", None)  # they are only for the editor's brushes
        for tile in node.get("tiles", []):
            _fill_in(tile)
            if "objectgroup" in tile:
                _prepare_layer(tile["objectgroup"], 0, 0)
        return parse_json_tileset(node, first, "utf-8")  # type: ignore[arg-type]
    for wangsets in node.findall("wangsets"):
        node.remove(wangsets)
    for image in node.iter("image"):
        if "source" not in image.attrib:
            raise UserError(f'tileset "{node.get("name")}" has its image inside it: use a file')
        _fill_in(image, width=0, height=0)
    for tile in node.findall("tile"):
        _fill_in(tile)
    for group in node.iter("objectgroup"):
        _prepare_layer(group, 0, 0)
    return parse_xml_tileset(node, first, "utf-8")


def _prepare_layer(node: Node, columns: int, rows: int) -> None:
    _fill_in(node, name="", offsetx=0, offsety=0, opacity=1, visible=True, draworder="topdown")
    name = f'layer "{node.get("name")}"'
    if node.get("mode", "normal") != "normal":
        raise UserError(f"{name} has a blend mode, which is not supported: set it to Normal")
    if _tag(node) in ("layer", "tilelayer"):
        _fill_in(node, width=columns, height=rows)
        if (int(node.get("width", 0)), int(node.get("height", 0))) != (columns, rows):
            raise UserError(f"{name} is not the size of the map: save it again from Tiled")
        _unpack_tiles(node, name, columns * rows)
    elif _tag(node) == "imagelayer" and isinstance(node, Element) and node.find("image") is None:
        ElementTree.SubElement(node, "image", source="")
    for thing in node.findall("object") if isinstance(node, Element) else node.get("objects", []):
        _fill_in(thing, id=0, name="", x=0, y=0, width=0, height=0, rotation=0, visible=True)
        place = f"object {thing.get('id')} in {name}"
        if thing.get("template"):
            raise UserError(f"{place} is from a template, which is not supported: choose Detach")
        parts = (
            [part.tag for part in thing]
            if isinstance(thing, Element)
            else thing.keys() & {"capsule"}
        )
        for part in set(parts) - set(_OBJECT_TAGS):
            raise UserError(f"{place} is a {part}, which is not supported: use a polygon")
    for child in _layers(node):
        _prepare_layer(child, columns, rows)


def _unpack_tiles(layer: Node, name: str, count: int) -> None:
    """Leave exactly `count` tiles in the plainest form, expanding no more than that many."""
    holder = layer.find("data") if isinstance(layer, Element) else layer
    damaged = UserError(f"the tiles of {name} are damaged or cut off: save it again from Tiled")
    if holder is None:
        raise damaged
    content: Any = holder.text or "" if isinstance(holder, Element) else holder.get("data", [])
    try:
        if holder.get("encoding") == "base64":
            packed = _expand(base64.b64decode(content), holder.get("compression"), name, 4 * count)
            tiles = np.frombuffer(packed, "<u4").tolist()
        elif isinstance(holder, Element) and holder.get("encoding") is None:
            tiles = [int(tile.get("gid", 0)) for tile in holder]
        else:
            tiles = list(map(int, content.split(",") if isinstance(content, str) else content))
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise damaged from None
    if len(tiles) != count:
        raise damaged
    if isinstance(holder, Element):
        holder.clear()
        holder.set("encoding", "csv")
        holder.text = ",".join(map(str, tiles))
    else:
        holder.update(data=tiles, encoding=None)


def _expand(data: bytes, method: str | None, name: str, size: int) -> bytes:
    if not method:
        return data
    if method == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(data).read(size + 4)
    if method not in ("zlib", "gzip"):
        raise UserError(f"{name} is compressed by {method}, which is not supported: choose CSV")
    expander = zlib.decompressobj(zlib.MAX_WBITS | 32)  # which takes either header
    expanded = expander.decompress(data, size + 4)
    return expanded if expander.eof else b""
