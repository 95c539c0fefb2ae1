"""Guesses how much of a Pico's RAM a sketch takes, so that the editor can warn while it is drawn.

`picoslope check` weighs the compiled level itself, and a test keeps these figures near to its own.
"""

from picoslope_sim.sketch.model import KIND_NAMED, MARK, MOVING, Sketch

ROOM = 55_400  # bytes that a Pico has for a level

# Bytes of code, which is loaded once if the level has any of these kinds.
_GROUNDS = {"lift", "seesaw", "wheel"}
_CODE = (
    (_GROUNDS | {"boulder", "creature"}, 16_300),
    (_GROUNDS, 8_900),
    ({"lift", "creature"}, 2_100),
    ({"lift"}, 2_500),
    ({"seesaw"}, 4_400),
    ({"wheel"}, 7_300),
    ({"boulder"}, 11_400),
    ({"creature"}, 4_400),
    ({"one_way"}, 2_900),
)
_MARK, _NEAR_THING = 64, 320  # bytes for each
_BOULDER, _BOULDER_AMONG_GROUNDS, _OVER_FOUR_BOULDERS = 1_450, 2_150, 2_400
_NEAR = 510  # px


def ram_guess(sketch: Sketch) -> int:
    used = {it.kind for it in sketch.items} | {it.material for it in sketch.items}
    size = sum(cost for kinds, cost in _CODE if kinds & used)
    size += _MARK * sum(KIND_NAMED[it.kind].group == MARK for it in sketch.items)
    xs = [it.points[0][0] for it in sketch.items if KIND_NAMED[it.kind].group == MOVING]
    size += _NEAR_THING * max([0] + [sum(0 <= other - x < _NEAR for other in xs) for x in xs])
    boulders = sum(it.kind == "boulder" for it in sketch.items)
    size += boulders * (_BOULDER_AMONG_GROUNDS if _GROUNDS & used else _BOULDER)
    return size + (_OVER_FOUR_BOULDERS if boulders > 4 else 0)
