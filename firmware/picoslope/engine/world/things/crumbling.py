"""Ground that crumbles under a body. Its memory is 0, or the tick after a body came onto it."""

from picoslope.engine.body import Body
from picoslope.engine.events import CRUMBLED
from picoslope.engine.terrain.things import NUMBERS_AT
from picoslope.engine.world.things.appearing import is_in_the_way
from picoslope.engine.world.things.paths import LAP
from picoslope.engine.world.things.rows import BUSY, FLAGS, INDEX, PRESENT, SHIVERS
from picoslope.engine.world.things.shapes import Solid
from picoslope.runtime import const

_GONE = const(-1)  # as its memory: for ever


class Crumbling(Solid):
    def wake(self, at: int) -> None:
        Solid.wake(self, at)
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
        elif overdue <= absence or is_in_the_way(awake, at):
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


Kind = Crumbling
