"""Finds and opens the files of a map: itself, its tilesets, its templates and its images."""

import json
import unicodedata
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from picoslope_tools.errors import UserError

Node = ElementTree.Element | dict[str, Any]  # a file in XML or in JSON, or a part of one

_LARGEST = 32 << 20  # bytes
LDTK = (
    "it is an LDtk project and not a Tiled map: in LDtk's project settings, turn on the export of "
    "Tiled files, save, and give one of the .tmx files that it writes"
)


def locate(folder: Path, name: str) -> Path:
    """A file that a map names, which may have been saved where case and accents matter less."""

    def plain(text: str) -> str:
        return unicodedata.normalize("NFC", text).casefold()

    path = folder
    for part in Path(name.replace("\\", "/")).parts:
        if not (path / part).exists() and path.is_dir():
            part = next((it.name for it in path.iterdir() if plain(it.name) == plain(part)), part)
        path /= part
    return path


def find_file(folder: Path, name: str, what: str) -> Path:
    path = locate(folder, name)
    if not path.is_file():
        raise UserError(f"its {what} {name} is missing: put it at {path}, or locate it in Tiled")
    return path


def read_file(path: Path, what: str) -> Node:
    """Messages call it `what`."""
    if path.suffix.lower().startswith(".ldtk"):
        raise UserError(LDTK)
    if path.stat().st_size > _LARGEST:
        raise UserError(f"{what} is over {_LARGEST >> 20} MB, which no level needs")
    data = path.read_bytes().strip(b" \r\n\t") if path.stat().st_size else b""
    is_xml = b"<" in data[:6]  # after any BOM
    if is_xml and b"<!ENTITY" in data:
        raise UserError(f"{what} defines XML entities, which are not supported: save it in Tiled")
    try:
        if is_xml:
            return ElementTree.fromstring(data)
        root = dict(json.loads(data))
        if root.keys() & {"__header__", "layerInstances", "defs"}:
            raise UserError(LDTK)
        return root
    except ElementTree.ParseError as error:
        place = f" at line {error.position[0]}"
    except json.JSONDecodeError as error:
        place = f" at line {error.lineno}"
    except UnicodeError:
        place = " (it is not in UTF-8)"
    raise UserError(f"{what} is damaged or cut off{place}: save it again from Tiled")
