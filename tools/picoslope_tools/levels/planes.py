"""From a compiled level back to pixels."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from picoslope.engine.terrain.base import PICTURE, Terrain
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


def plane_pixels(terrain: TileMap, plane: int) -> Mask | None:
    """If the level was drawn with that plane."""
    return terrain_pixels(terrain, plane).astype(bool) if terrain.planes >> plane & 1 else None


def ledge_tops(terrain: Terrain) -> set[tuple[int, int]]:
    """Each pixel along the top of the one-way ground."""
    tops: set[tuple[int, int]] = set()
    if ledges := terrain.ledges:
        for column, row in product(range(ledges.columns), range(ledges.rows)):
            strips = ledges.near(column << ledges.shift, row << ledges.shift)
            numbers = np.frombuffer(strips, "<u2").tolist()
            while width := numbers[1]:
                tops.update(enumerate(numbers[4 : 4 + width], numbers[0]))
                del numbers[: 4 + width]
    return tops
