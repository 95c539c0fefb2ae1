"""Ground that crumbles under a body."""

from picoslope.engine.body import Body
from picoslope.engine.events import CRUMBLED
from picoslope.engine.terrain.things import Thing
from picoslope.engine.world.things.solids import HALO, Solid
from picoslope.runtime import const, min

_UNTOUCHED = const(-1)


class Crumbling(Solid):
    def __init__(self, thing: Thing) -> None:
        Solid.__init__(self, thing)
        self.halo = HALO
        self._delay, self._absence = thing.numbers
        self.reset()

    def reset(self) -> None:
        self.present = True
        self.shiver = self._now = 0
        self._age = _UNTOUCHED  # the ticks since a body came onto it
        self.is_returning = False

    def wind_back(self, ticks: int) -> None:
        self._now -= ticks

    def wake(self, tick: int) -> None:
        if tick != self._now:
            self.aim(tick)

    def aim(self, tick: int) -> int:
        age = self._age
        if age == _UNTOUCHED:
            self._now = tick
            self.is_returning = False
            return 0
        was_present = self.present
        end = self._delay + self._absence
        age = min(age + tick - self._now, end + 1)
        self._now = tick
        self.is_returning = age > end and self._absence != 0
        self._age = age = _UNTOUCHED if self.is_returning else age
        self.present = age <= self._delay
        self.shiver = age >> 1 & 1 if age > 0 else 0
        return self.present != was_present

    def wait_for(self, body: Body) -> None:
        """Stay away for another tick, if this body is in the way."""
        if self.is_at(body.x, body.y, body.radius << 8):
            self.is_returning = self.present = False
            self._age = self._delay + self._absence

    def bear(self, body: Body, fall: int) -> int:
        if self._age != _UNTOUCHED or body.cosine <= 0:  # a ball on its side or underside is light
            return 0
        self._age = 0
        return CRUMBLED
