"""Ground that goes away: it crumbles under a body, or a fast ball breaks it."""

from picoslope.engine.body import Body
from picoslope.engine.events import CRUMBLED, SMASHED
from picoslope.engine.maths.fixed import divide, isqrt, shrink
from picoslope.engine.moves.motion import energy_of
from picoslope.engine.states import AIR
from picoslope.engine.terrain.things import Thing
from picoslope.engine.world.solids import OPEN, SOLID, Solid
from picoslope.runtime import const, max, min

_UNTOUCHED = const(-1)
_PROBES = const(8 * 256)  # pieces often lie in a row, and the probes feel along it
_LOOK_AHEAD = const(4 * 256)  # past the end of a ball's tick, so that it never just touches a wall
_LIFT = const(384)  # of a rolling ball's line, so that the ground that it rolls on is not in it


class Crumbling(Solid):
    def __init__(self, thing: Thing) -> None:
        Solid.__init__(self, thing)
        self.halo = _PROBES
        self._delay = thing.first
        self._absence = thing.second
        self.reset()

    def reset(self) -> None:
        self.present = True
        self.shiver = self._now = 0
        self._age = _UNTOUCHED  # the ticks since a body came onto it
        self._returning = False  # in this tick, unless a body turns out to be in the way

    def wind_back(self, ticks: int) -> None:
        self._now -= ticks

    def wake(self, tick: int) -> None:
        if tick != self._now:
            self.aim(tick)

    def aim(self, tick: int) -> int:
        age = self._age
        if age == _UNTOUCHED:
            self._now = tick
            self._returning = False
            return 0
        was_present = self.present
        end = self._delay + self._absence
        age = min(age + tick - self._now, end + 1)
        self._now = tick
        self._returning = age > end and self._absence != 0
        self._age = age = _UNTOUCHED if self._returning else age
        self.present = age <= self._delay
        self.shiver = age >> 1 & 1 if age > 0 else 0
        return self.present != was_present

    def relation(self, body: Body, reach: int) -> int:
        if self._returning and self.is_at(body.x, body.y, body.radius << 8):
            self._returning = self.present = False
            self._age = self._delay + self._absence
        return Solid.relation(self, body, reach)

    def bear(self, body: Body, fall: int) -> int:
        if self._age != _UNTOUCHED or body.cosine <= 0:  # a ball on its side or underside is light
            return 0
        self._age = 0
        return CRUMBLED


class Breakable(Solid):
    """It lets through a ball that is coming at it fast enough, and breaks if the ball arrives."""

    def __init__(self, thing: Thing) -> None:
        Solid.__init__(self, thing)
        self.halo = _PROBES
        self._least_speed = max(thing.first, 1)
        self.reset()

    def reset(self) -> None:
        self.present = True
        self._just_broken = False

    def aim(self, tick: int) -> int:
        changed = self._just_broken
        self._just_broken = False
        return changed

    def relation(self, body: Body, reach: int) -> int:
        speed = isqrt(energy_of(body)) if body.tucked else 0
        if speed < self._least_speed:
            return SOLID
        x = body.x
        y = body.y
        if body.state != AIR:
            x -= shrink(_LIFT * body.sine, 14)
            y -= shrink(_LIFT * body.cosine, 14)
        to_x = x + divide(body.vx * (speed + _LOOK_AHEAD), speed)
        to_y = y + divide(body.vy * (speed + _LOOK_AHEAD), speed)
        return OPEN if self.meets(x, y, to_x, to_y, body.radius << 8) else SOLID

    def let_through(self, body: Body, x: int, y: int) -> int:
        if not (self.present and self.meets(x, y, body.x, body.y, body.radius << 8)):
            return 0
        self.present = False
        self._just_broken = True
        return SMASHED
