"""Compiles the text pictures in firmware/art into the sheet that gfx/sprites.py reads."""

from collections.abc import Iterator

import numpy as np

from picoslope.gfx import make_sprite
from picoslope_tools.levels.drawing import Mask


def read_pictures(text: str) -> Iterator[tuple[str, Mask]]:
    """Each name and picture of a file in the format that art/sprites.txt describes."""
    blocks: list[list[list[str]]] = []
    for line in text.splitlines():
        if line.startswith("="):
            blocks.append([line.split()[1:]])
        elif line.strip() and not line.startswith(";"):
            blocks[-1].append(line.split())
    for block in blocks:
        for name, *rows in zip(*block, strict=True):
            yield name, np.array([[pixel == "#" for pixel in row] for row in rows])


def compile_sprites(text: str) -> bytes:
    sheet = bytearray()
    for name, picture in read_pictures(text):
        rows = ["".join(row) for row in np.where(picture, "#", ".")]
        sheet += bytes([len(name)]) + name.encode("ascii") + make_sprite(*rows)
    return bytes(sheet)
