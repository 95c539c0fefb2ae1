"""How each kind of ground looks on a one-bit screen."""

import numpy as np

from picoslope_tools.levels.drawing import Drawing, Mask, union
from picoslope_tools.levels.shapes import from_above

_TOOTH = 4  # px, wide and long
_LOW = 6  # px; a hazard that is no taller has no teeth on its sides


def draw_picture(drawing: Drawing) -> Mask:
    """What the player sees: all the ground, with a pattern for each special kind."""
    picture = union(drawing.ground, drawing.layer_0, drawing.layer_1, drawing.one_way).copy()
    ys, xs = np.ogrid[: picture.shape[0], : picture.shape[1]]
    under_a_top = from_above(picture)
    for mask, holes in (
        (drawing.ice, lambda: (xs + ys) % 2 == 0),
        (drawing.springs, lambda: ys % 2 == 0),
        (drawing.boosts, lambda: (xs + ys) % 4 < 2),
        (drawing.one_way, lambda: xs % 4 != 0),
    ):
        if mask is not None:
            picture &= ~(mask & under_a_top & holes())  # type: ignore[no-untyped-call]
    if drawing.hazards is not None:
        picture &= ~drawing.hazards
        picture |= _spikes(drawing.hazards, drawing.ground)
    return picture


def _spikes(hazards: Mask, ground: Mask) -> Mask:
    """Teeth, which point out of each side that is open to the air."""
    ys, xs = np.nonzero(hazards)
    air = np.pad(~(hazards | ground), _LOW)
    inside = np.pad(hazards, _LOW)

    def at(mask: Mask, across: int, down: int) -> Mask:
        return np.asarray(mask[ys + _LOW + down, xs + _LOW + across])

    tall = sum(at(inside, 0, down).astype(int) for down in range(-_LOW, _LOW + 1)) > _LOW
    lit = np.ones(len(ys), dtype=bool)
    for across, down in ((0, -1), (0, 1), (-1, 0), (1, 0)):
        along = (ys if across else xs) % _TOOTH
        for depth in range(1, _TOOTH + 1):
            gap = along != 1 if depth <= _TOOTH // 2 else along == 3
            lit &= ~(gap & at(air, across * depth, down * depth) & (tall | (across == 0)))
    spikes = np.zeros_like(hazards)
    spikes[ys, xs] = lit
    return spikes
