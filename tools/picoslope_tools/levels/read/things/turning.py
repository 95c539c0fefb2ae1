"""Makes the record of ground that turns. The engine keeps its outline, and not its pixels."""

import math
from collections.abc import Iterator

import numpy as np

from picoslope.engine.maths.trig import TURN
from picoslope.engine.terrain import things
from picoslope.engine.terrain.thing_checks import rim_speed
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read.properties import flag, number
from picoslope_tools.levels.read.things.records import DrawnThing, Record, Stop
from picoslope_tools.levels.shapes import Points, simplify

_PERIOD = 240  # ticks
_ERRORS = (0.55, 0.8)  # px: how far an outline may stray. The second is for one with many corners


def build_turning(drawn: DrawnThing) -> Record:
    assert drawn.shape is not None
    place, given, reach = drawn.place, drawn.given, things.LONGEST_RADIUS
    aside = [
        number(given, name, place, 0, (-reach, reach), "px") for name in ("pivot_x", "pivot_y")
    ]
    halves = np.rint(np.multiply(aside, 2)).astype(int)  # of a pixel
    clockwise = flag(given, "clockwise", place)
    loops = _outline(drawn, halves, clockwise)
    radius = math.ceil(max(np.hypot(*loop.T).max() for loop in loops))
    if radius > reach:
        raise UserError(
            f"{place} reaches {radius} px from its pivot, and the most is {reach}: make it smaller"
        )
    swing = round(number(given, "swing", place, 0, (0, 180), "degrees") * TURN / 360)
    period = drawn.whole("period", _PERIOD, (0, things.LONGEST_PERIOD), "ticks")
    fastest = things.FASTEST * 256
    shortest = max(math.ceil(rim_speed(radius, swing, 1) / fastest), things.SHORTEST_TURN)
    if 0 < period < shortest:
        raise UserError(
            f"{place} turns too fast, for its edge can go {things.FASTEST} px a tick at most: "
            f"give it a period of {shortest} ticks or more"
        )
    phase = drawn.whole("phase", 0, (-things.LONGEST_PERIOD, things.LONGEST_PERIOD), "ticks")

    x, y = (np.rint(np.multiply(drawn.middle, 2)).astype(int) + halves).tolist()
    record = Record(things.TURNING, (x - 1) // 2, (y - 1) // 2, 2 - x % 2, 2 - y % 2)
    record.flags = things.CLOCKWISE * clockwise
    record.numbers = phase % period if period else 0, period
    record.stops = [(swing, radius, 0), *corner_stops(loops)]
    return record


def corner_stops(loops: list[Points]) -> Iterator[Stop]:
    first = 0
    for loop in loops:
        for at, (x, y) in enumerate(np.rint(loop * things.CORNER_UNIT).astype(int).tolist()):
            yield first + (at + 1) % len(loop), x, y
        first += len(loop)


def _outline(drawn: DrawnThing, halves: Points, clockwise: bool) -> list[Points]:
    """Closed lines, in px from the pivot. A mirrored thing gets exactly the mirrored lines."""
    assert drawn.shape is not None
    as_drawn = drawn.shape.tobytes(), halves[0], clockwise
    way = -1 if (drawn.shape[:, ::-1].tobytes(), -halves[0], not clockwise) < as_drawn else 1
    middle = np.array(drawn.shape.shape[::-1]) / 2
    lines = [_through_stairs(loop) for loop in _edges(drawn.shape[:, ::way])]
    for error in _ERRORS:
        loops = [_simplified(line, error) for line in lines]
        if sum(map(len, loops)) <= things.MOST_CORNERS:
            return [(loop - middle) * (way, 1) - halves / 2 for loop in loops]
    raise UserError(
        f"{drawn.place} has an outline of over {things.MOST_CORNERS} corners: make it plainer"
    )


def _edges(mask: Mask) -> Iterator[Points]:
    """The corners of each closed line between its pixels and the air."""
    wide = np.pad(mask, 1)
    onward: dict[complex, list[complex]] = {}
    sides = (wide[:-2, 1:-1], 0, 1), (wide[1:-1, 2:], 1, 1j)
    for beside, start, step in (*sides, (wide[2:, 1:-1], 1 + 1j, -1), (wide[1:-1, :-2], 1j, -1j)):
        for y, x in np.argwhere(mask & ~beside).tolist():
            onward.setdefault(complex(x, y) + start, []).append(step)
    for first in list(onward):
        point, step, steps = first, 0j, []
        while choices := onward[point]:
            # Where pixels touch at a corner, it turns so as to keep them joined.
            step = step * -1j if step * -1j in choices else choices[0]
            choices.remove(step)
            steps.append(step)
            point += step
        if steps:
            points = (first + np.cumsum(steps))[np.array(steps) != np.roll(steps, -1)]
            yield np.stack([points.real, points.imag], axis=1)


def _through_stairs(corners: Points) -> Points:
    """A line through the middle of each tread and riser, and through the real corners."""
    runs = np.roll(corners, -1, axis=0) - corners
    is_long = np.abs(runs).sum(axis=1) > 1
    turns_back = (np.roll(runs, 1, axis=0) * np.roll(runs, -1, axis=0)).sum(axis=1) < 0
    is_a_tip = turns_back & ~is_long
    is_real = is_long & np.roll(is_long, 1) | is_a_tip | np.roll(is_a_tip, 1)
    points = np.stack([corners, corners + runs / 2], axis=1).reshape(-1, 2)
    return np.asarray(points[np.stack([is_real, np.ones_like(is_real)], axis=1).ravel()])


def _simplified(line: Points, error: float) -> Points:
    line = np.roll(line, -int(np.argmax(np.hypot(*(line - line.mean(axis=0)).T))), axis=0)
    fewer = simplify(np.vstack([line, line[:1]]), error)[:-1]
    return fewer if len(fewer) > 2 else line
