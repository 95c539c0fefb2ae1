"""Chooses the reader for a file. That for maps is loaded late, as its library is slow to load."""

import contextlib
from pathlib import Path

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.read.pictures import read_picture

MAPS = (".tmx", ".tmj", ".json")
SKETCH = ".sketch"  # which is never a Drawing: picoslope_sim.sketch compiles it
_NOT_QUITE_MAPS = (".tsx", ".tsj", ".tx", ".tj", ".ldtk", ".ldtkl")  # the reader says what they are


def read_drawing(path: Path, invert: bool = False) -> Drawing:
    if path.suffix.lower() in (*MAPS, *_NOT_QUITE_MAPS):
        from picoslope_tools.levels.read.tiled.maps import read_map

        return read_map(path, invert)
    return read_picture(path, invert)


def parts_of(level: Path) -> list[Path]:
    """A map's tilesets, templates and images."""
    if level.suffix.lower() in MAPS:
        from picoslope_tools.levels.read.tiled.maps import files_of_map

        with contextlib.suppress(UserError):  # which is reported when the map is loaded
            return files_of_map(level)
    return []
