"""A level to begin from."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.read.canvas import MARKS
from picoslope_tools.levels.read.formats import read_drawing
from picoslope_tools.levels.read.pictures import COLOURS

STARTER = Path(__file__).with_name("starter.tmx")  # Tiled's own export of it is starter.tmj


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
