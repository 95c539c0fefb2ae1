"""Finds the surfaces of one-way ground, as the strips that engine/terrain/ledges.py describes.

Pieces that touch or overlap are one patch of pixels by now, and a piece's top is hidden where
another covers it. A body on it must not drop through there, so its strip is carried on.
"""

import struct

from picoslope.engine.terrain.ledges import THICKNESS
from picoslope_sim.encoding.masks import Masks

_ONE = 1_000_000  # a slope and its line's rows are in millionths
_SHORTEST = 4  # columns; a shorter strip is only a stair in the side of a shape
_STEEPEST = _ONE * 5 // 4  # rows a column; and so is a steeper one, which nothing can stand on
_LONG = 24  # columns; a shorter strip may be a scrap of the ragged seam between two pieces
_BASES = (96, 48, 24)  # columns over which a slope is measured: the most that are straight
_OVERLAP = 128  # columns; by then pieces that cross have parted, and an end is in nobody's way


class _Strip:
    def __init__(self, left: int) -> None:
        self.left = left
        self.rows: list[int] = []


def pack_strips(masks: Masks) -> bytes:
    strips = _visible_strips(masks)
    owners: dict[int, _Strip] = {}  # by the place of each of their pixels
    for strip in strips:
        for at, y in enumerate(strip.rows):
            owners[_place(masks, strip.left + at, y)] = strip
    packed = bytearray()
    for strip in strips:
        left, rows = strip.left, strip.rows
        before = _carry_on(masks, owners, left, rows[::-1], -1)
        after = _carry_on(masks, owners, left + len(rows) - 1, rows, 1)
        whole = before[::-1] + rows + after
        header = (left - len(before), len(whole), min(whole), max(whole))
        packed += struct.pack("<4H", *header) + b"".join([struct.pack("<H", y) for y in whole])
    return bytes(packed)


def _place(masks: Masks, x: int, y: int) -> int:
    return x * (masks.height + 1) + y


def _visible_strips(masks: Masks) -> list[_Strip]:
    """The top edges of the one-way ground, joined from left to right."""
    strips: list[_Strip] = []
    growing: list[list[int]] = []
    for x in range(masks.width):
        continued = []
        for y in masks.tops("one_way", x):
            near = [rows for rows in growing if abs(rows[-1] - y) < THICKNESS]
            if near:
                rows = min(near, key=lambda rows: abs(rows[-1] - y))
                growing = [other for other in growing if other is not rows]
            else:
                strips.append(_Strip(x))
                rows = strips[-1].rows
            rows.append(y)
            continued.append(rows)
        growing = continued
    return strips


def _carry_on(
    masks: Masks, owners: dict[int, _Strip], x: int, rows: list[int], way: int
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
    height, width = masks.height, masks.width
    found: list[int] = []
    y = rows[-1]
    while 0 <= (x := x + way) < width:
        ideal = (end + slope * (len(found) + 1) + _ONE // 2) // _ONE
        y = min(max(ideal, y - THICKNESS + 1, 0), y + THICKNESS - 1, height - 1)
        for near in (y, y + 1, y - 1):
            other = owners.get(_place(masks, x, near))
            if other and len(rest := other.rows[x - other.left :: way]) >= _LONG:
                return found + rest[:_OVERLAP]
        if not (masks.has("one_way", x, y) or masks.has("one_way", x, y + 1)):
            break
        found.append(y)
    return found


def _line_at_end(rows: list[int]) -> tuple[int, int]:
    """The slope of the line that the last of these rows lie on, and its row in the last column."""
    for length in _BASES:
        base = rows[-length:]
        count = len(base)
        # By least squares.
        moment = sum((2 * x + 1 - count) * y for x, y in enumerate(base))
        spread = count * (count * count - 1) // 6
        slope = _nearest(moment * _ONE, spread)
        end = _nearest(
            (2 * sum(base) * spread + moment * (count - 1) * count) * _ONE, 2 * spread * count
        )
        errors = (abs(end + slope * (x + 1 - count) - y * _ONE) for x, y in enumerate(base))
        if max(errors) < _ONE * 3 // 4:
            break
    return slope, end


def _nearest(value: int, divisor: int) -> int:
    return (2 * value + divisor) // (2 * divisor)
