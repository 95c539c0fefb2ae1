"""Ground that a fast ball breaks."""

from picoslope.engine.body import Body
from picoslope.engine.events import SMASHED
from picoslope.engine.maths.fixed import divide, isqrt, shrink
from picoslope.engine.moves.motion import energy_of
from picoslope.engine.sensing.lines import meets
from picoslope.engine.states import AIR
from picoslope.engine.terrain.things import Thing
from picoslope.engine.world.things.solids import HALO, OPEN, SOLID, Solid
from picoslope.runtime import const, max

_LOOK_AHEAD = const(4 * 256)  # past the end of a ball's tick, so that it never just touches a wall
_LIFT = const(384)  # of a rolling ball's line, so that the ground that it rolls on is not in it


class Breakable(Solid):
    """It lets through a ball that is coming at it fast enough, and breaks if the ball arrives."""

    def __init__(self, thing: Thing) -> None:
        Solid.__init__(self, thing)
        self.halo = HALO
        speed, _ = thing.numbers
        self._least_speed = max(speed, 1)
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
        return OPEN if meets(self, x, y, to_x, to_y, body.radius << 8) else SOLID

    def let_through(self, body: Body, x: int, y: int) -> int:
        if not (self.present and meets(self, x, y, body.x, body.y, body.radius << 8)):
            return 0
        self.present = False
        self._just_broken = True
        return SMASHED
