"""Whether a level is about speed: how a run spends its time, and how far mindless play gets."""

from collections.abc import Iterator
from typing import NamedTuple

from picoslope.engine import DOWN, LEFT, RIGHT, ROLL, A, Level
from picoslope.game.rules.attempt import Attempt

# The ticks for which A is down, and then up.
_RHYTHMS = ((1, 1), (4, 8), (8, 8), (10, 20), (17, 3), (15, 30), (30, 2), (36, 6), (20, 40))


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
