"""Turns a line to follow into stops, between which the engine moves a thing in straight lines."""

import itertools
import math

import numpy as np

from picoslope.engine.terrain.things import FARTHEST, FASTEST, LONGEST_PERIOD
from picoslope_tools.errors import UserError
from picoslope_tools.levels.read import properties
from picoslope_tools.levels.read.things.records import DrawnThing, Route, Stop
from picoslope_tools.levels.shapes import Points, nearest_on, simplify

SPEED_UNIT = "(in 1/256 px a tick)"
STILL = [(1, 0, 0)]  # the stops of a thing that goes nowhere

_ON_THE_PATH = 4  # px; a thing whose box comes this near to its path sets off from where it is
_CURVE_ERROR = 0.5  # px


def follow(drawn: DrawnThing, usual_speed: int) -> list[Stop]:
    """The stops along its path, or else to its `dx` and `dy` and back."""
    if drawn.route is None:
        dx, dy = (drawn.whole(name, 0, (-FARTHEST, FARTHEST), "px") for name in ("dx", "dy"))
        route = Route(np.array([(0, 0), (dx, dy)], dtype=np.float64), False)
        return timetable(drawn, route, 0, usual_speed)
    closed = drawn.route.closed
    points, start = _join(drawn, drawn.route)
    if closed:  # so that it begins and ends at the thing
        points, start = np.vstack([points[start:], points[1 : start + 1]]), 0
    return timetable(drawn, *from_start(points, start, _CURVE_ERROR, closed), usual_speed)


def from_start(points: Points, start: int, error: float, closed: bool) -> tuple[Route, int]:
    """Few of the points, in whole pixels from `points[start]`, and that one's new index."""
    offsets = points - points[start]
    before, after = simplify(offsets[: start + 1], error), simplify(offsets[start:], error)
    return Route(np.rint(np.vstack([before[:-1], after])), closed), len(before) - 1


def _join(drawn: DrawnThing, route: Route) -> tuple[Points, int]:
    """The points with one at which the thing starts, and its index."""
    points = np.vstack([route.points, route.points[:1]]) if route.closed else route.points
    middle = np.array(drawn.middle)
    reach = np.array([drawn.width, drawn.height]) / 2 + _ON_THE_PATH
    for end in sorted((0, len(points) - 1), key=lambda end: math.dist(points[end], middle)):
        if route.has_ends and (abs(points[end] - middle) <= reach).all():
            return points, end
    nearest = nearest_on(points[:-1], points[1:], middle)
    best = int(np.argmin(np.hypot(*(nearest - middle).T)))
    if (abs(nearest[best] - middle) > reach).any():
        return points, 0
    return np.insert(points, best + 1, nearest[best], axis=0), best + 1


def timetable(drawn: DrawnThing, route: Route, start: int, usual_speed: int) -> list[Stop]:
    """The route's point at `start` is (0, 0). The thing sets off from it to the next one."""
    points, closed = route.points, route.closed
    if np.abs(points).max() > FARTHEST:
        raise UserError(f"{drawn.place} goes more than {FARTHEST} px away: shorten its path")
    if start == len(points) - 1:
        points, start = points[::-1], 0
    distances = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    legs = 1 if closed else 2
    period, wait = _period_and_wait(drawn, float(distances[-1]), legs, usual_speed)
    if not distances[-1]:
        return STILL

    # Each leg is a wait and then the journey. An odd tick is spent at the far end.
    journey = period // legs - wait
    ticks = np.rint(distances * journey / distances[-1]).astype(int).tolist()
    places = [(int(x), int(y)) for x, y in points]
    visits = {wait + tick: place for tick, place in zip(ticks, places, strict=True)}
    if not closed:
        visits |= {period - tick: place for tick, place in zip(ticks, places, strict=True)}
        visits[wait + journey] = visits[period - journey] = places[-1]
    visits[wait] = visits[period] = places[0]
    begins = wait + ticks[start] if start else 0
    turned = {(tick - begins - 1) % period + 1: place for tick, place in visits.items()}
    turned[period] = (0, 0)
    stops = [(tick, *place) for tick, place in sorted(turned.items())]
    _check_speed(drawn, stops)
    return stops


def _period_and_wait(
    drawn: DrawnThing, length: float, legs: int, usual_speed: int
) -> tuple[int, int]:
    given, place = drawn.given, drawn.place
    wait = drawn.whole("wait", 0, (0, LONGEST_PERIOD), "ticks")
    speed = properties.number(given, "speed", place, usual_speed, (8, FASTEST * 256), SPEED_UNIT)
    needed = legs * (wait + max(1, math.ceil(length * 256 / speed)))
    period = drawn.whole("period", needed, (2, LONGEST_PERIOD), "ticks")
    if period > LONGEST_PERIOD:
        raise UserError(
            f"{place} takes {period} ticks to come back, and the most is {LONGEST_PERIOD}: "
            "give it more speed, or a shorter path or range"
        )
    if period // legs <= wait:
        raise UserError(f"{place} waits for all of its period: give a longer period, or less wait")
    return period, wait


def _check_speed(drawn: DrawnThing, stops: list[Stop]) -> None:
    speed = max(
        max(abs(to_x - x), abs(to_y - y)) / (tick - before)
        for (before, x, y), (tick, to_x, to_y) in itertools.pairwise([(0, 0, 0), *stops])
    )
    if speed > FASTEST:
        cure = "a longer period (in ticks, 60 to a second)"
        raise UserError(
            f"{drawn.place} moves {speed:.1f} px a tick, and the most is {FASTEST}: "
            f"give it {cure if 'period' in drawn.given else 'less speed'}"
        )
