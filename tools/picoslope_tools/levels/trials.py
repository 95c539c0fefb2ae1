"""Tries a compiled level, with the game's own physics and rules."""

from typing import NamedTuple

from picoslope.engine import Body, Level, World
from picoslope.game.rules.attempt import Attempt


class Run(NamedTuple):
    ticks: int  # 0 if it does not finish
    gems_missed: int
    furthest: tuple[int, int]  # the pixel that is furthest across from the start
    path: list[complex]  # the body's pixel after each tick, as x + yj


def replay(data: bytes, script: bytes) -> Run:
    attempt = Attempt(Level(data))
    body, marks = attempt.body, attempt.marks
    start = furthest = body.x >> 8, body.y >> 8
    path = []
    for buttons in script:
        attempt.step(buttons)
        path.append(complex(body.x / 256, body.y / 256))
        if abs((body.x >> 8) - start[0]) > abs(furthest[0] - start[0]):
            furthest = body.x >> 8, body.y >> 8
        if attempt.finished:
            break
    return Run(attempt.time * attempt.finished, marks.all_gems - marks.gems, furthest, path)


def body_in(level: Level) -> Body:
    """One that can be placed on the level's moving ground too, as that is at the start."""
    return World(level).add(Body(level.terrain)).body
