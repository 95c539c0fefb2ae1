"""Judges a level by a run through it: whether it is about speed, and whether it is fair.

It is about speed if the run spends its time rolling, and mindless play does not get far. It is fair
if its landings and hazards were in view, or marked, in time for a player to react.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from picoslope.engine import DOWN, LANDED, LEFT, RIGHT, ROLL, A, Level
from picoslope.engine.terrain.tiles import HAZARDS
from picoslope.game.rules.attempt import LOST, PUT_BACK, Attempt
from picoslope.game.rules.lookout import DANGER
from picoslope.gfx.frame import WIDTH
from picoslope_tools.levels.planes import plane_pixels
from picoslope_tools.solve.player_view import REACTION, Foresight, View

# The ticks for which A is down, and then up.
_RHYTHMS = ((1, 1), (4, 8), (8, 8), (10, 20), (17, 3), (15, 30), (30, 2), (36, 6), (20, 40))

_IN_THE_WAY = 10  # px; thorns or a creature count if the middle of the body comes this near
_HALF = 4  # px; of a creature
_THORNS = -1  # among the indexes of creatures

Pixel = tuple[int, int]


class Pace(NamedTuple):
    ticks: int
    rolling: int  # ticks as a ball on the ground
    fast: int  # ticks at over twice walking pace


def pace_of(data: bytes, script: bytes) -> Pace:
    attempt = Attempt(Level(data))
    body = attempt.body
    rolling = fast = 0
    for buttons in script:
        attempt.step(buttons)
        rolling += body.state == ROLL
        fast += abs(complex(body.vx, body.vy)) > 2 * body.tuning.walk_speed
    return Pace(len(script), rolling, fast)


def mindless_scripts(ticks: int) -> Iterator[tuple[str, bytes]]:
    """Each way to hold one button or to hop in a rhythm, by name."""
    yield "holding Down", bytes([DOWN]) * ticks
    yield "holding A", bytes([A]) * ticks
    for name, way in (("Right", RIGHT), ("Left", LEFT)):
        yield f"holding {name}", bytes([way]) * ticks
        yield f"holding {name} and A", bytes([way | A]) * ticks
        yield f"holding {name} and Down", bytes([way | DOWN]) * ticks
        yield f"a second of {name}, then Down", (bytes([way]) * 60).ljust(ticks, bytes([DOWN]))
        for down, up in _RHYTHMS:
            hop = bytes([way | A] * down + [way] * up)
            yield f"hopping {name}, {down} down and {up} up", (hop * ticks)[:ticks]


class Sight(NamedTuple):
    """Each has the body's pixel at the time, and whether there was warning."""

    landings: list[tuple[Pixel, bool]]
    hazards: list[tuple[Pixel, bool]]


def sight_of(data: bytes, script: bytes) -> Sight:
    """Each is judged by the one frame that comes 250 ms before the body gets to it."""
    attempt = Attempt(Level(data))
    body, foresight = attempt.body, Foresight(attempt)
    plane = plane_pixels(attempt.terrain, HAZARDS)
    thorns = np.argwhere(plane.T) if plane is not None else np.empty((0, 2), int)
    sight = Sight([], [])
    frames: list[tuple[View, list[Pixel]]] = []
    was_near: set[int] = set()
    for buttons in script:
        outcome = attempt.step(buttons)
        if outcome == PUT_BACK:
            foresight.cut()
            frames.clear()
        if attempt.lost_ticks and outcome != LOST:
            continue
        foresight.is_blind()
        frames.append((foresight.view(), _creatures(attempt)))
        view, creatures = frames[max(0, len(frames) - 1 - REACTION)]
        place = body.x >> 8, body.y >> 8
        if attempt.events & LANDED:
            sight.landings.append((place, view.foretold(body)))
        near = {
            at: any(view.shows(creatures[at][0] + dx, creatures[at][1]) for dx in (-_HALF, _HALF))
            for at, it in enumerate(frames[-1][1])
            if np.hypot(it[0] - place[0], it[1] - place[1]) < _IN_THE_WAY
        }
        if close := thorns[np.hypot(*(thorns - place).T) < _IN_THE_WAY].tolist():
            near[_THORNS] = any(_warns(view, x, y) for x, y in close)
        sight.hazards.extend((place, seen) for at, seen in near.items() if at not in was_near)
        was_near = set(near)
    return sight


def _creatures(attempt: Attempt) -> list[Pixel]:
    creatures = attempt.world.creatures if attempt.world else []
    return [(it.left + it.width // 2, it.top + it.height // 2) for it in creatures]


def _warns(view: View, x: int, y: int) -> bool:
    pointed_at = view.warning * (x - view.left - WIDTH // 2) > 0
    return pointed_at or view.shows(x, y) or (view.landing == DANGER and view.marks(x, y))
