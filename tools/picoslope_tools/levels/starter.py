"""`picoslope new`: a level to begin from."""

import io
from argparse import Namespace
from pathlib import Path

import numpy as np
from PIL import Image

from picoslope_sim.writing import write_whole
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.loading import read_drawing
from picoslope_tools.levels.read.canvas import MARKS
from picoslope_tools.levels.read.pictures import COLOURS
from picoslope_tools.output_kinds import NEW
from picoslope_tools.outputs import claim

FORMATS = ("png", "tmx", "tmj")
STARTER = Path(__file__).with_name("starter.tmx")  # Tiled's own export of it is starter.tmj


def new_level(options: Namespace) -> None:
    name, wanted = options.name, options.format
    suffix = name.suffix.lower().lstrip(".")
    if not name.name or name.is_dir():
        raise UserError(f"{name} is a folder: give a name for the level, such as {name / 'first'}")
    if suffix in FORMATS and wanted not in (None, suffix):
        raise UserError(f"{name} and --format {wanted} disagree: give one of them")
    if suffix not in FORMATS:
        suffix = wanted or FORMATS[0]
        name = name.with_name(f"{name.name}.{suffix}")
    claim(options, name, NEW)
    write_whole(name, starter_level(suffix))
    editor = "a paint program" if suffix == "png" else "Tiled"
    quoted = f'"{name}"' if " " in str(name) else name
    print(f"Wrote {name}. Open it in {editor}, and run: picoslope play {quoted} --watch")


def starter_level(suffix: str) -> bytes:
    if suffix == "png":
        return _as_png(read_drawing(STARTER))
    return STARTER.with_suffix(f".{suffix}").read_bytes()


def _as_png(drawing: Drawing) -> bytes:
    rgb = np.full((*drawing.ground.shape, 3), 255, dtype=np.uint8)
    for name in (
        "gates",
        "layer_0",
        "layer_1",
        "one_way",
        "hazards",
        "ground",
        "ice",
        "springs",
        "boosts",
    ):
        if (mask := getattr(drawing, name)) is not None:
            rgb[mask] = COLOURS.get(name.removesuffix("s"), 0)
    colours = {number: COLOURS[str(kind.name).lower()] for kind, number in MARKS.items()}
    for kind, left, top, width, height in drawing.marks:
        rgb[top : top + height, left : left + width] = colours[kind]
    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "PNG")
    return file.getvalue()
