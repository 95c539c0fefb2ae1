"""Compiles the text pictures in firmware/art into the sheet that gfx/sprites.py reads."""

from collections.abc import Iterator

import numpy as np

from picoslope.gfx import make_sprite
from picoslope_tools.levels.drawing import Mask


def read_pictures(text: str) -> Iterator[tuple[str, Mask, bool]]:
    """Each name, picture and whether it is outlined, in the format that art/hero.txt describes."""
    blocks: list[list[list[str]]] = []
    for line in text.splitlines():
        if line.startswith(("=", "~")):
            mark, *names = line.split()
            blocks.append([names, [mark] * len(names)])
        elif line.strip() and not line.startswith(";"):
            blocks[-1].append(line.split())
    for block in blocks:
        for name, mark, *rows in zip(*block, strict=True):
            yield name, np.array([[pixel == "#" for pixel in row] for row in rows]), mark == "="


def compile_sprites(text: str) -> bytes:
    sheet = bytearray()
    for name, picture, outlined in read_pictures(text):
        rows = ["".join(row) for row in np.where(picture, "#", ".")]
        sprite = bytearray(make_sprite(*rows))
        if not outlined:
            sprite[3::2] = sprite[2::2]  # its mask is just its pixels
        sheet += bytes([len(name)]) + name.encode("ascii") + sprite
    return bytes(sheet)
