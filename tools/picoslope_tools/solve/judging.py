"""Judges a level by a run through it: whether it is about speed, and whether it is fair.

It is about speed if the run spends its time rolling, and mindless play does not get far. It is fair
if its landings and hazards were in view, or marked, in time for a player to react. A hazard is
a thorn, a creature, a deadly boulder or a piston, which is any mover that goes up and down.
"""

from collections.abc import Iterator
from struct import unpack_from
from typing import NamedTuple

import numpy as np

from picoslope.engine import DOWN, LANDED, LEFT, OUT, RIGHT, ROLL, A, Level
from picoslope.engine.terrain.things import CREATURE, MOVER
from picoslope.engine.terrain.tiles import HAZARDS
from picoslope.engine.world.things import rows
from picoslope.game.rules.attempt import LOST, PUT_BACK, Attempt
from picoslope.game.rules.lookout import DANGER
from picoslope_tools.levels.planes import plane_pixels
from picoslope_tools.solve.player_view import REACTION, Foresight, View

# The ticks for which A is down, and then up.
_RHYTHMS = ((1, 1), (4, 8), (8, 8), (10, 20), (17, 3), (15, 30), (30, 2), (36, 6), (20, 40))

_WARNING = 30  # ticks for which a hazard must have been seen
_IN_THE_WAY = 10  # px; a hazard counts if the middle of the body comes this near
_THORNS = ("thorns", 0)

Box = tuple[int, int, int, int]  # left, top, right and bottom
Pixel = tuple[int, int]


class Pace(NamedTuple):
    ticks: int
    rolling: int  # ticks as a ball on the ground
    fast: int  # ticks at over twice walking pace
    gliding: int


def pace_of(data: bytes, script: bytes) -> Pace:
    attempt = Attempt(Level(data))
    body = attempt.body
    rolling = fast = gliding = 0
    for buttons in script:
        attempt.step(buttons)
        rolling += body.state == ROLL
        fast += abs(complex(body.vx, body.vy)) > 2 * body.tuning.walk_speed
        gliding += body.gliding
    return Pace(len(script), rolling, fast, gliding)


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
    """Each is judged by one frame: that of 250 ms before a landing, or 500 ms before a hazard."""
    attempt = Attempt(Level(data))
    body, foresight = attempt.body, Foresight(attempt)
    plane = plane_pixels(attempt.terrain, HAZARDS)
    thorns = np.argwhere(plane.T) if plane is not None else np.empty((0, 2), int)
    sight = Sight([], [])
    frames: list[tuple[View, set[tuple[str, int]]]] = []  # each with the things that it shows
    was_near: set[tuple[str, int]] = set()
    for buttons in script:
        outcome = attempt.step(buttons)
        if outcome == PUT_BACK:
            foresight.cut()
            frames.clear()
        if attempt.lost_ticks and outcome != LOST:
            continue
        foresight.is_blind()
        view, things = foresight.view(), _dangerous_things(attempt)
        frames.append(
            (view, {it for it, box in things.items() if _shows(view, box)} | _chasers(attempt))
        )
        place = x, y = body.x >> 8, body.y >> 8
        if attempt.events & LANDED:
            view = frames[max(0, len(frames) - 1 - REACTION)][0]
            sight.landings.append((place, view.foretold(body)))
        view, shown = frames[max(0, len(frames) - 1 - _WARNING)]
        near = {
            it: it in shown
            for it, (left, top, right, bottom) in things.items()
            if np.hypot(max(left - x, x - right, 0), max(top - y, y - bottom, 0)) < _IN_THE_WAY
        }
        if close := thorns[np.hypot(*(thorns - place).T) < _IN_THE_WAY].tolist():
            near[_THORNS] = any(_warns(view, *thorn) for thorn in close)
        sight.hazards.extend((place, seen) for it, seen in near.items() if it not in was_near)
        was_near = set(near)
    return sight


def _dangerous_things(attempt: Attempt) -> dict[tuple[str, int], Box]:
    """Those that are awake, by their kind and number."""
    found: dict[tuple[str, int], Box] = {}
    if world := attempt.world:
        awake = world.awake
        for at in range(0, awake.end, rows.ROW):
            row = awake.rows[at : at + rows.ROW]
            _, top, _, bottom = unpack_from("<4H", awake.things.ranges, 8 * row[rows.INDEX])
            is_piston = row[rows.KIND] == MOVER and bottom - top > row[rows.BOX_HEIGHT]
            if is_piston or row[rows.KIND] == CREATURE:
                right, bottom = row[rows.RIGHT], row[rows.BOTTOM]
                left, top = right - row[rows.BOX_WIDTH], bottom - row[rows.BOX_HEIGHT]
                found["thing", row[rows.INDEX]] = left, top, right, bottom
        for boulder in world.all_boulders.members if world.all_boulders else ():
            x, y, radius = boulder.body.x >> 8, boulder.body.y >> 8, boulder.body.radius
            if boulder.deadly and boulder.body.state != OUT:
                found["boulder", boulder.number] = x - radius, y - radius, x + radius, y + radius
    return found


def _chasers(attempt: Attempt) -> set[tuple[str, int]]:
    """The game draws a boulder that is rolling at the edge of the screen, if it is beyond it."""
    boulders = attempt.world.all_boulders if attempt.world else None
    members = boulders.members if boulders else ()
    return {("boulder", it.number) for it in members if it.body.vx and not it.is_waiting}


def _shows(view: View, box: Box) -> bool:
    left, top, right, bottom = box
    x, y = np.clip((view.left, view.top), (left, top), (right, bottom)).tolist()
    return view.shows(x, y)


def _warns(view: View, x: int, y: int) -> bool:
    pointed_at = view.warning * (x - view.left - view.width // 2) > 0
    return pointed_at or view.shows(x, y) or (view.landing == DANGER and view.marks(x, y))
