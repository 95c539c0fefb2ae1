"""From a compiled level back to pixels."""

import numpy as np
from numpy.typing import NDArray

from picoslope.engine.terrain.base import LAYER_0, PICTURE, Terrain
from picoslope.engine.terrain.level import Level
from picoslope.engine.terrain.level_file import split_sections
from picoslope.engine.terrain.tiles import TileMap
from picoslope_tools.levels.drawing import Mask


def terrain_pixels(terrain: Terrain, plane: int = PICTURE) -> NDArray[np.uint8]:
    """One of a terrain's planes as 0s and 1s, indexed [y, x]."""
    columns, rows = -(-(terrain.right + terrain.inset) // 8), -(-terrain.height // 8)
    block = bytearray(columns * 8 * rows)
    terrain.paint(block, plane, 0, 0, rows)
    packed = np.frombuffer(block, dtype=np.uint8).reshape(columns * 8, rows).T
    pixels = np.unpackbits(packed, axis=0, bitorder="little")
    return pixels[: terrain.height, terrain.inset : terrain.inset + terrain.right]


def section_pixels(data: bytes, tag: bytes) -> Mask | None:
    """The plane in one section of a level file, if it has that section."""
    terrain, parts = Level(data).terrain, split_sections(memoryview(data))
    if tag not in parts:
        return None
    alone = TileMap(terrain.right, terrain.height, terrain.inset, parts | {b"LAY0": parts[tag]})
    return terrain_pixels(alone, LAYER_0).astype(bool)


def ledge_tops(data: bytes) -> list[tuple[int, list[int]]]:
    """Each strip of one-way ground: its left column, and the row of its top in each column."""
    numbers = np.frombuffer(Level(data).terrain.ledges or b"", "<u2").tolist()
    strips, at = [], 0
    while at < len(numbers):
        left, width = numbers[at : at + 2]
        strips.append((left, numbers[at + 4 : at + 4 + width]))
        at += 4 + width
    return strips
