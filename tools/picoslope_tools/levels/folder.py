"""A folder of someone's own levels, for the handheld's menu."""

import re
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path

from picoslope.kit.assets import OWN_LEVELS
from picoslope_sim import seals
from picoslope_tools.errors import UserError, warn
from picoslope_tools.levels.check.playable import goal_notes, require_playable
from picoslope_tools.levels.loading import Loaded, load_level
from picoslope_tools.levels.read.formats import MAPS, SKETCH, parts_of
from picoslope_tools.levels.read.tiled.parse.opening import LDTK
from picoslope_tools.text import decode_text

PREVIEW = ".preview.png"
_PICTURES = (
    ".png .apng .bmp .dib .gif .ico .jpg .jpeg .pbm .pcx .pgm .pnm .ppm .qoi .tga .tif .tiff .webp"
)
_SUFFIXES = (*_PICTURES.split(), *MAPS, SKETCH, ".lvl")
_DRAWN_BY_US = (seals.PREVIEW, seals.RECORDING, seals.PLOT)
_LONGEST_NAME = 40
_LARGEST_MAP = 32 << 20  # bytes


def level_files(folder: Path) -> list[Path]:
    """As `find_levels`, but it tells the user what the folder lacks."""
    levels = find_levels(folder)
    if not any(path.suffix.lower() in MAPS for path in levels):
        for project in folder.glob("*.[lL][dD][tT][kK]"):
            if not levels:
                raise UserError(f"{project}: {LDTK}")
            warn(f"{project}: {LDTK}")
    if not levels:
        raise UserError(
            f"{folder} has no levels: put pictures, sketches, or .tmx or .tmj maps, in it"
        )
    return levels


def find_levels(folder: Path) -> list[Path]:
    """Not hidden files, pictures that picoslope drew, or the pictures of maps' tiles."""
    paths = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file()
        and path.suffix.lower() in _SUFFIXES
        and not path.name.startswith(".")
        and not path.name.lower().endswith(PREVIEW)
        and not any(seals.is_sealed(path, kind) for kind in _DRAWN_BY_US)
    ]
    parts = {part.resolve() for path in paths for part in parts_of(path)}
    return _without_exports([path for path in paths if path.resolve() not in parts])


def _without_exports(paths: list[Path]) -> list[Path]:
    """A .json or .lvl file may have been made from a level beside it, which then comes first."""
    drawn = [path for path in paths if path.suffix.lower() != ".lvl"]
    drawn = [path for path in drawn if not _is_spare_json(path, drawn)]
    names = set(map(menu_name, drawn))
    compiled = [it for it in paths if it.suffix.lower() == ".lvl" and menu_name(it) not in names]
    return sorted(drawn + compiled)


def _is_spare_json(path: Path, paths: list[Path]) -> bool:
    """A .json file is a level only if it is a map, and is not an export of a level beside it."""
    if path.suffix.lower() != ".json":
        return False
    twins = (it for it in paths if it != path and menu_name(it) == menu_name(path))
    if any(it.suffix.lower() != ".json" for it in twins):
        return True
    with path.open("rb") as file:
        text = decode_text(file.read(_LARGEST_MAP))
    return '"layers"' not in text or '"tilewidth"' not in text


def own_levels(place: Path | None, invert: bool) -> dict[str, bytes]:
    """The game's data files for a folder of levels, or for one level."""
    if place is None:
        return {}
    if not place.exists():
        raise UserError(f"there is no folder called {place}: give --levels one with levels in it")
    named = by_name(level_files(place) if place.is_dir() else [place], menu_name, "the menu")
    return {f"{OWN_LEVELS}/{it}.lvl": load_own_level(named[it], invert).data for it in named}


def load_own_level(name: str | Path, invert: bool) -> Loaded:
    """Refuses one that the handheld could not play, and prints what its maker should know."""
    loaded = load_level(name, invert)
    require_playable(loaded)
    loaded.notes += goal_notes(loaded)
    loaded.print_notes()
    return loaded


def by_name(paths: list[Path], name_of: Callable[[Path], str], within: str) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for path in paths:
        if (other := named.setdefault(name_of(path), path)) != path:
            raise UserError(f"{other} and {path} would have one name in {within}: rename one")
    return named


def menu_name(path: Path) -> str:
    return plain_name(path.stem)


def plain_name(text: str) -> str:
    """In the letters that the handheld's font has."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    name = "-".join(re.findall(r"[a-z0-9]+", plain))[:_LONGEST_NAME]
    if not name or any(letter.isalnum() and not letter.isascii() for letter in plain):
        name = f"{name or 'level'}-{zlib.crc32(plain.encode(errors='replace')) & 0xFFFF:04x}"
    return name
