"""Puts planes of pixels into the pages that the engine reads, with the engine's own writer."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise

import numpy as np

from picoslope.engine.terrain.base import NO_ANGLE
from picoslope.engine.terrain.writing import ground_pieces
from picoslope_tools.levels.angles import Ints
from picoslope_tools.levels.compile.squeezing import squeeze
from picoslope_tools.levels.drawing import Mask

Runs = list[tuple[int, bytes, int]]


def tiles_of(mask: Mask, inset: int) -> Ints:
    """The 8 bytes of each tile as one number, indexed [row, column]."""
    padded = np.pad(mask, ((0, 0), (inset, -(mask.shape[1] + inset) % 8)))
    return np.ascontiguousarray(np.packbits(padded, axis=0, bitorder="little")).view("<i8")


def pack_ground(planes: Mapping[int, Mask], angles: Mapping[int, Ints], inset: int) -> bytes:
    """Both are by plane, and only the layers have angles."""
    tiles = {plane: tiles_of(mask, inset) for plane, mask in planes.items()}

    @cache
    def column_at(x: int) -> dict[int, Runs]:
        return {
            plane: _runs(it[:, x], angles[plane][:, x] if plane in angles else None)
            for plane, it in tiles.items()
        }

    height, width = next(iter(planes.values())).shape
    return b"".join(ground_pieces(width, height, column_at, squeeze))


def _runs(tiles: Ints, angles: Ints | None) -> Runs:
    changes = tiles[1:] != tiles[:-1]
    if angles is not None:
        changes |= angles[1:] != angles[:-1]
    starts = [0, *(np.flatnonzero(changes) + 1).tolist(), len(tiles)]
    return [
        (
            end - start,
            tiles[start].tobytes() if tiles[start] else b"",
            NO_ANGLE if angles is None else int(angles[start]),
        )
        for start, end in pairwise(starts)
    ]
