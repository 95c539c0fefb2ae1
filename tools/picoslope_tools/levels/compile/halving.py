"""Draws a level at half size, for a camera that has pulled back.

Its shapes are shrunk first and given their patterns afterwards, or the patterns would be lost.
"""

import numpy as np

from picoslope.engine.terrain.base import LAYER_0
from picoslope.engine.terrain.tiles import HAZARDS
from picoslope_tools.levels.compile.pages import pack_ground
from picoslope_tools.levels.compile.textures import draw_picture
from picoslope_tools.levels.drawing import Drawing, Mask, union
from picoslope_tools.levels.shapes import from_above, grown

_DEEPENED = 2  # px, of ice, springs and boosts. Their patterns need about four rows


def pack_half(drawing: Drawing) -> bytes:
    """The HALF section. It has the hazards too, for the game to warn of."""
    planes = {LAYER_0: half_picture(drawing)}
    if drawing.hazards is not None:
        planes[HAZARDS] = _counts(drawing.hazards) > 0
    return pack_ground(planes, {}, 0)


def half_picture(drawing: Drawing) -> Mask:
    ground = _shrunk(union(drawing.ground, drawing.layer_0, drawing.layer_1))
    half = Drawing(drawing.name, ground)
    for name in ("ice", "springs", "boosts"):
        if (mask := getattr(drawing, name)) is not None:
            mask = _shrunk(mask)
            for _ in range(_DEEPENED):
                mask |= from_above(mask)
            setattr(half, name, mask & ground)
    if drawing.one_way is not None:
        one_way = _shrunk(drawing.one_way)
        half.one_way = (one_way | from_above(one_way)) & ~ground
    if drawing.hazards is not None:  # a pixel larger, which leaves room for its teeth
        hazards = _counts(drawing.hazards) > 0
        half.hazards = hazards | grown(hazards)[1:-1, 1:-1] & ~ground
    return draw_picture(half)


def _shrunk(mask: Mask) -> Mask:
    """A pixel stands for two or more of its four, or for one that would otherwise be lost."""
    counts = _counts(mask)
    most = counts >= 2
    return most | (counts > 0) & ~grown(most)[1:-1, 1:-1]


def _counts(mask: Mask) -> np.ndarray:
    even = np.pad(mask, [(0, side & 1) for side in mask.shape], mode="edge").view(np.uint8)
    return np.asarray(even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2])
