"""Finds the surfaces of one-way ground, as the strips that engine/terrain/ledges.py describes.

Pieces that touch or overlap are one patch of pixels by now, and a piece's top is hidden where
another covers it. A body on it must not drop through there, so its strip is carried on.
"""

import math
import struct
from typing import NamedTuple

import numpy as np

from picoslope.engine.terrain.ledges import THICKNESS
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.shapes import from_above

_SHORTEST = 4  # columns; a shorter strip is only a stair in the side of a shape
_STEEPEST = 1.25  # rows a column; and so is a steeper one, which nothing can stand on
_LONG = 24  # columns; a shorter strip may be a scrap of the ragged seam between two pieces
_BASES = (96, 48, 24)  # columns over which a slope is measured: the most that are straight
_OVERLAP = 128  # columns; by then pieces that cross have parted, and an end is in nobody's way


class _Strip(NamedTuple):
    left: int
    rows: list[int]


def pack_strips(one_way: Mask) -> bytes:
    strips = _visible_strips(one_way)
    owners = {(it.left + at, y): it for it in strips for at, y in enumerate(it.rows)}
    packed = bytearray()
    for left, rows in strips:
        before = _carry_on(one_way, owners, left, rows[::-1], -1)
        after = _carry_on(one_way, owners, left + len(rows) - 1, rows, 1)
        whole = before[::-1] + rows + after
        header = (left - len(before), len(whole), min(whole), max(whole))
        packed += struct.pack(f"<{4 + len(whole)}H", *header, *whole)
    return bytes(packed)


def _visible_strips(one_way: Mask) -> list[_Strip]:
    """The top edges of the one-way ground, joined from left to right."""
    tops = one_way & ~from_above(one_way)
    strips: list[_Strip] = []
    growing: list[list[int]] = []
    for x in range(tops.shape[1]):
        continued = []
        for y in np.flatnonzero(tops[:, x]).tolist():
            near = [rows for rows in growing if abs(rows[-1] - y) < THICKNESS]
            if near:
                rows = min(near, key=lambda rows: abs(rows[-1] - y))
                growing = [other for other in growing if other is not rows]
            else:
                rows = []
                strips.append(_Strip(x, rows))
            rows.append(y)
            continued.append(rows)
        growing = continued
    return strips


def _carry_on(
    one_way: Mask, owners: dict[tuple[int, int], _Strip], x: int, rows: list[int], way: int
) -> list[int]:
    """The rows beyond column `x`, where `rows` end, for as long as other one-way ground hides them.

    They go straight on. If they come out on a long strip, they follow it, because that strip is not
    solid for a body until the part of it that was overhead is well behind.
    """
    if len(rows) < _SHORTEST:
        return []
    slope, end = _line_at_end(rows)
    if abs(slope) > _STEEPEST:
        return []
    height, width = one_way.shape
    found: list[int] = []
    y = rows[-1]
    while 0 <= (x := x + way) < width:
        ideal = math.floor(end + slope * (len(found) + 1) + 0.5)
        y = min(max(ideal, y - THICKNESS + 1, 0), y + THICKNESS - 1, height - 1)
        for near in (y, y + 1, y - 1):
            other = owners.get((x, near))
            if other and len(rest := other.rows[x - other.left :: way]) >= _LONG:
                return found + rest[:_OVERLAP]
        if not one_way[y : y + 2, x].any():
            break
        found.append(y)
    return found


def _line_at_end(rows: list[int]) -> tuple[float, float]:
    """The slope of the line that the last of these rows lie on, and its row in the last column."""
    for length in _BASES:
        base = rows[-length:]
        columns = np.arange(1 - len(base), 1)
        slope, end = np.polyfit(columns, base, 1).round(6)
        if np.abs(end + slope * columns - base).max() < 0.75:
            break
    return slope, end
