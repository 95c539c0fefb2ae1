"""Tells apart, for the search, the moments at which a level's moving things differ.

Two runs that come to the same place are alike only if the things round it are alike too. Counting
every tick would multiply the search beyond use, so only the nearest things count, and coarsely.
The clock itself counts only for a body that stands still, which is what lets a run wait.
"""

from struct import unpack_from

from picoslope.engine import AIR, Body, World
from picoslope.engine.terrain.things import CREATURE, SEESAW, TURNING, WIND
from picoslope.engine.world.things.rows import (
    ANGLE,
    BOTTOM,
    BOX_HEIGHT,
    BOX_WIDTH,
    FLAGS,
    INDEX,
    KIND,
    PRESENT,
    RIGHT,
    ROW,
    VX,
    VY,
)

_NEAR = 48  # px
_COARSE = 12  # px
_WAIT = 12  # ticks
_COUNTED = 2  # things


class Timing:
    def __init__(self, world: World, body: Body) -> None:
        self._world = world
        self._body = body

    def moment(self) -> int:
        """A number that is the same whenever the body's surroundings are much the same."""
        body = self._body
        x, y = body.x >> 8, body.y >> 8
        found = []  # how far off each thing is, and its state
        awake = self._world.awake
        rows = awake.rows
        for at in range(0, awake.end, ROW):
            right, bottom = rows[at + RIGHT], rows[at + BOTTOM]
            left, top = right - rows[at + BOX_WIDTH], bottom - rows[at + BOX_HEIGHT]
            reach = unpack_from("<4H", awake.things.ranges, 8 * rows[at + INDEX])
            if rows[at + KIND] != WIND and _apart(x, y, *reach) < _NEAR:
                found.append((_apart(x, y, left, top, right, bottom), self._state_of(at)))
        boulders = self._world.all_boulders
        for boulder in boulders.members if boulders else ():
            ball = boulder.body
            left, top = ball.x >> 8, ball.y >> 8
            if (apart := _apart(x, y, left, top, left, top)) < 3 * _NEAR:
                found.append((apart, _mix(left // _COARSE, top // _COARSE, ball.vx // 256)))
        waiting = found and body.state != AIR and not body.speed
        states = [state for apart, state in sorted(found)[:_COUNTED] if apart < _NEAR]
        return _mix(self._world.tick // _WAIT if waiting else 0, *sorted(states))

    def _state_of(self, at: int) -> int:
        awake = self._world.awake
        rows = awake.rows
        kind, index = rows[at + KIND], rows[at + INDEX]
        if awake.memory[index] if kind == CREATURE else not rows[at + FLAGS] & PRESENT:
            return 1
        if kind in (SEESAW, TURNING):
            return _mix(index, rows[at + ANGLE] // (64 if kind == SEESAW else 128))
        across, down = rows[at + RIGHT] // _COARSE, rows[at + BOTTOM] // _COARSE
        return _mix(across, down, rows[at + VX] > 0, rows[at + VY] > 0)


def _apart(x: int, y: int, left: int, top: int, right: int, bottom: int) -> int:
    return max(left - x, x - right, top - y, y - bottom, 0)


def _mix(*numbers: int) -> int:
    mixed = 0
    for number in numbers:
        mixed = (mixed * 1021 + number) % 1048573
    return mixed
