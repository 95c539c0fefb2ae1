"""Ground that gives way: it crumbles under a body, or a fast ball breaks it."""

from picoslope.engine.body import Body
from picoslope.engine.events import CRUMBLED, SMASHED
from picoslope.engine.maths.fixed import divide, isqrt, shrink
from picoslope.engine.moves.motion import energy_of
from picoslope.engine.states import AIR
from picoslope.engine.terrain.things import NUMBERS_AT
from picoslope.engine.world.things.paths import LAP
from picoslope.engine.world.things.rows import BUSY, CHOOSES, FLAGS, GROUND, INDEX, PRESENT, SHIVERS
from picoslope.engine.world.things.shapes import Shape, is_in_the_way
from picoslope.runtime import const

_GONE = const(-1)  # as the memory of ground that crumbled: for ever
_LOOK_AHEAD = const(4 * 256)  # past the end of a ball's tick, so that it never just touches a wall
_LIFT = const(384)  # of a rolling ball's line, so that the ground that it rolls on is not in it


class Crumbling(Shape):
    """Its memory is 0, or the tick after a body came onto it."""

    def wake(self, at: int) -> None:
        Shape.wake(self, at)
        if self.awake.memory[self.rows[at + INDEX]]:
            self.advance(at)

    def advance(self, at: int) -> int:
        awake = self.awake
        rows = self.rows
        index = rows[at + INDEX]
        age = awake.tick + 1 - awake.memory[index] & LAP - 1
        overdue = age - awake.field(at, NUMBERS_AT)
        before = rows[at + FLAGS]
        flags = before & ~(PRESENT | BUSY | SHIVERS)
        if overdue <= 0 and awake.memory[index] != _GONE:
            flags |= PRESENT | BUSY | (SHIVERS if age & 2 else 0)
        elif not (absence := awake.field(at, NUMBERS_AT + 2)):
            awake.memory[index] = _GONE
        elif overdue <= absence or is_in_the_way(self, at):
            flags |= BUSY
        else:
            awake.memory[index] = 0
            flags |= PRESENT
        rows[at + FLAGS] = flags
        return 1 if (flags ^ before) & PRESENT else 0

    def bear(self, at: int, body: Body) -> int:
        memory = self.awake.memory
        index = self.rows[at + INDEX]
        if memory[index] or body.cosine <= 0:  # a ball on its side or underside is light
            return 0
        memory[index] = self.awake.tick + 1
        self.rows[at + FLAGS] |= BUSY
        return CRUMBLED


class Breakable(Shape):
    """It lets through a ball that is coming at it fast enough, and breaks if the ball arrives.

    Its memory is 1 once it is broken.
    """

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
        return self.awake.meets(at, x, y, to_x, to_y, body.radius << 8)

    def let_through(self, at: int, body: Body, x: int, y: int) -> int:
        rows = self.rows
        if not (
            rows[at + FLAGS] & PRESENT
            and self.awake.meets(at, x, y, body.x, body.y, body.radius << 8)
        ):
            return 0
        self.awake.memory[rows[at + INDEX]] = 1
        rows[at + FLAGS] = GROUND | BUSY
        return SMASHED
