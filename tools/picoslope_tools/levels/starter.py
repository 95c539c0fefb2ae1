"""A level to begin from."""

import io
from importlib import resources
from pathlib import Path

import numpy as np
from PIL import Image

from picoslope_tools.levels.read.canvas import MARK_NAMES, MASKS, SOLID
from picoslope_tools.levels.read.formats import read_drawing
from picoslope_tools.levels.read.pictures import COLOURS

STARTER = Path(__file__).with_name("starter.tmx")  # Tiled's own export of it is starter.tmj


def starter_level(suffix: str) -> bytes:
    if suffix == "sketch":
        return resources.files("picoslope_sim.sketch").joinpath("starter.sketch").read_bytes()
    if suffix != "png":
        return STARTER.with_suffix(f".{suffix}").read_bytes()
    drawing = read_drawing(STARTER)
    rgb = np.full((*drawing.ground.shape, 3), 255, dtype=np.uint8)
    rgb[drawing.ground] = 0
    for name, kind in MASKS.items():
        if (mask := getattr(drawing, name)) is not None:
            rgb[mask if kind & SOLID else mask & ~drawing.ground] = COLOURS[name.removesuffix("s")]
    for number, left, top, width, height in drawing.marks:
        rgb[top : top + height, left : left + width] = COLOURS[MARK_NAMES[number]]
    Image.fromarray(rgb).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
