"""Finds the groups of touching pixels in a mask."""

from collections.abc import Iterator

import numpy as np

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.shapes import Patch

Run = tuple[int, int, int]  # an unbroken stretch of a row: its y, first x, and the x after its last

_MAX_RUNS = 40_000  # 256 marks do not need this many


def find_runs(mask: Mask) -> list[Run]:
    ys, xs = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    if len(ys) > 2 * _MAX_RUNS:
        raise UserError("too much of it is in the colours of marks: draw the ground in black")
    return list(zip(ys[::2].tolist(), xs[::2].tolist(), xs[1::2].tolist(), strict=True))


def blobs(mask: Mask) -> Iterator[Patch]:
    """Each group, in the smallest box that holds it. Pixels touch at their corners too."""
    for runs in _groups(find_runs(mask)):
        left, top = min(first for _, first, _ in runs), runs[0][0]
        right, bottom = max(end for _, _, end in runs), runs[-1][0] + 1
        pixels = np.zeros((bottom - top, right - left), dtype=bool)
        for y, first, end in runs:
            pixels[y - top, first - left : end - left] = True
        yield pixels, left, top


def _groups(runs: list[Run]) -> list[list[Run]]:
    leaders = list(range(len(runs)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    above = 0  # the first run that this one, or a later one, could touch
    for index, (y, first, end) in enumerate(runs):
        while (runs[above][0], runs[above][2]) < (y - 1, first):
            above += 1
        other = above
        while runs[other][:2] <= (y - 1, end):
            leaders[leader(other)] = leader(index)
            other += 1

    groups: dict[int, list[Run]] = {}
    for index, run in enumerate(runs):
        groups.setdefault(leader(index), []).append(run)
    return list(groups.values())
