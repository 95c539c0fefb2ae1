"""The physics alone, a row for each tick."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from picoslope.engine import AIR, CRUSHED, OUT, Body, World
from picoslope.engine.states import STATE_NAMES


class Row(NamedTuple):
    tick: int
    x: int
    y: int
    vx: int
    vy: int
    speed: int
    angle: int
    state: str


def trace(body: Body, script: Iterable[int], world: World | None = None) -> Iterator[Row]:
    """A row for tick 0, then one after each tick, until the script ends or the body is lost.

    If there is a world, the body must be its player.
    """
    member = world.add(body) if world else None
    step = world.step if world else body.step
    yield _row(0, body, 0, 0)
    for tick, buttons in enumerate(script, 1):
        events = step(buttons)
        row = _row(tick, body, *((member.carried_x(), member.carried_y()) if member else (0, 0)))
        yield row._replace(state="crushed") if events & CRUSHED else row
        if body.state == OUT:
            return


def _row(tick: int, body: Body, carried_x: int, carried_y: int) -> Row:
    speed, vx, vy = body.speed, body.vx + carried_x, body.vy + carried_y
    if body.state in (AIR, OUT):  # there is no surface, so give the speed along the path
        speed = math.isqrt(vx**2 + vy**2) * (-1 if vx < 0 else 1)
    return Row(tick, body.x, body.y, vx, vy, speed, body.angle, STATE_NAMES[body.state])
