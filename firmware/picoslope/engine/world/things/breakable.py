"""Ground that a fast ball breaks. Its memory is 1 once it is broken."""

from picoslope.engine.body import Body
from picoslope.engine.events import SMASHED
from picoslope.engine.maths.fixed import divide, isqrt, shrink
from picoslope.engine.moves.motion import energy_of
from picoslope.engine.states import AIR
from picoslope.engine.terrain.things import NUMBERS_AT
from picoslope.engine.world.things.lines import meets
from picoslope.engine.world.things.rows import BUSY, CHOOSES, FLAGS, GROUND, INDEX, PRESENT
from picoslope.engine.world.things.shapes import Solid
from picoslope.runtime import const

_LOOK_AHEAD = const(4 * 256)  # past the end of a ball's tick, so that it never just touches a wall
_LIFT = const(384)  # of a rolling ball's line, so that the ground that it rolls on is not in it


class Breakable(Solid):
    """It lets through a ball that is coming at it fast enough, and breaks if the ball arrives."""

    def wake(self, at: int) -> None:
        is_broken = self.awake.memory[self.rows[at + INDEX]]
        self.rows[at + FLAGS] = GROUND if is_broken else GROUND | PRESENT | CHOOSES

    def advance(self, at: int) -> int:
        """In the tick after it broke, other bodies are told."""
        self.wake(at)
        return 1

    def is_open_to(self, at: int, body: Body, x: int, y: int) -> bool:
        speed = isqrt(energy_of(body)) if body.tucked else 0
        if not speed or speed < self.awake.field(at, NUMBERS_AT):
            return False
        if body.state != AIR:
            x -= shrink(_LIFT * body.sine, 14)
            y -= shrink(_LIFT * body.cosine, 14)
        to_x = x + divide(body.vx * (speed + _LOOK_AHEAD), speed)
        to_y = y + divide(body.vy * (speed + _LOOK_AHEAD), speed)
        return meets(self.rows, at, x, y, to_x, to_y, body.radius << 8)

    def let_through(self, at: int, body: Body, x: int, y: int) -> int:
        rows = self.rows
        if not (
            rows[at + FLAGS] & PRESENT and meets(rows, at, x, y, body.x, body.y, body.radius << 8)
        ):
            return 0
        self.awake.memory[rows[at + INDEX]] = 1
        rows[at + FLAGS] = GROUND | BUSY
        return SMASHED


Kind = Breakable
