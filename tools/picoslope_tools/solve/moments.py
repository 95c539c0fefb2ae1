"""Tells apart, for the search, the moments at which a level's moving things differ.

Two runs that come to the same place are alike only if the things round it are alike too. Counting
every tick would multiply the search beyond use, so only the nearest things count, and coarsely.
The clock itself counts only for a body that stands still, which is what lets a run wait.
"""

from picoslope.engine import AIR, Body, World
from picoslope.engine.world.creatures import Creature
from picoslope.engine.world.things.seesaw import SeeSaw
from picoslope.engine.world.things.solids import Solid

_NEAR = 48  # px
_COARSE = 12  # px
_WAIT = 12  # ticks
_COUNTED = 2  # things


class Timing:
    def __init__(self, world: World, body: Body) -> None:
        self._world = world
        self._body = body
        things = world.near_solids.things + world.creatures
        self._ranges = [(thing, thing.range()) for thing in things]

    def moment(self) -> int:
        """A number that is the same whenever the body's surroundings are much the same."""
        body = self._body
        x, y = body.x >> 8, body.y >> 8
        found = []  # how far off each thing is, and its state
        for thing, reach in self._ranges:
            if thing.awake and _apart(x, y, *reach) < _NEAR:
                left, top = thing.left, thing.top
                apart = _apart(x, y, left, top, left + thing.width, top + thing.height)
                found.append((apart, _state_of(thing)))
        for boulder in self._world.boulders:
            ball = boulder.body
            left, top = ball.x >> 8, ball.y >> 8
            if (apart := _apart(x, y, left, top, left, top)) < 3 * _NEAR:
                found.append((apart, _mix(left // _COARSE, top // _COARSE, ball.vx // 256)))
        waiting = found and body.state != AIR and not body.speed
        states = [state for apart, state in sorted(found)[:_COUNTED] if apart < _NEAR]
        return _mix(self._world.tick // _WAIT if waiting else 0, *sorted(states))


def _apart(x: int, y: int, left: int, top: int, right: int, bottom: int) -> int:
    return max(left - x, x - right, top - y, y - bottom, 0)


def _state_of(thing: Solid | Creature) -> int:
    gone = thing.beaten if isinstance(thing, Creature) else not thing.present
    if gone:
        return 1
    if isinstance(thing, SeeSaw):
        return _mix(thing.index, thing.angle // 64)
    return _mix(thing.left // _COARSE, thing.top // _COARSE, thing.vx > 0, thing.vy > 0)


def _mix(*numbers: int) -> int:
    mixed = 0
    for number in numbers:
        mixed = (mixed * 1021 + number) % 1048573
    return mixed
