"""Gives an angle to each tile that holds nothing but a smooth part of a hill's surface.

It comes from the curve itself, and not from its pixels. In any other tile the engine's probes
measure it, which takes a Pico a little longer.
"""

from picoslope.engine.maths.trig import TURN, fine_atan2
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.sketch.curves import PIXEL, row_at

if TYPE_CHECKING:
    from picoslope_sim.encoding.pages import Angles
    from picoslope_sim.sketch.painting import Columns, Painting

_MOST_BEND = TURN * 15 // 360  # within a tile
_CLEAR = 3  # px round a tile, in which there must be no other surface


def hill_angles(painting: "Painting", columns: "dict[str, Columns]") -> "Angles":
    tops, ground = painting.tops, columns["ground"]
    # The pixels that are not as the hills alone would have them.
    other = [
        0 if y is None else ground[x] ^ painting.rows(row_at(y), painting.height)
        for x, y in enumerate(tops)
    ]
    for name in ("layer_0", "layer_1", "one_way"):
        for x, bits in enumerate(columns.get(name, ())):
            if bits:
                other[x] |= bits

    angles: Angles = {}
    for left in range(0, painting.width, 8):
        start, end = left - _CLEAR, left + 8 + _CLEAR
        ys = [y for y in tops[start:end] if y is not None]
        if len(ys) < end - start:
            continue
        rises = [ys[at] - ys[at + 1] for at in range(len(ys) - 1)]
        if fine_atan2(max(rises), PIXEL) - fine_atan2(min(rises), PIXEL) > _MOST_BEND:
            continue
        ys = ys[_CLEAR - 1 : 1 - _CLEAR]  # with one column to each side
        angle = fine_atan2(ys[0] - ys[-1], (len(ys) - 1) * PIXEL) % TURN
        near = 0
        for bits in other[start:end]:
            near |= bits
        angles[left >> 3] = {
            row: angle
            for row in range(row_at(min(ys)) >> 3, (row_at(max(ys)) >> 3) + 1)
            if not near & painting.rows(8 * row - _CLEAR, 8 * row + 8 + _CLEAR)
        }
    return angles
