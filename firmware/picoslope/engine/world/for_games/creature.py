"""A creature, as a game sees it. The creature itself is a row, while it is awake."""

from picoslope.engine.maths.fixed import clamp
from picoslope.engine.terrain.thing_records import Thing
from picoslope.engine.terrain.things import CREATURE, FLIES
from picoslope.engine.world.creatures import BEATEN, LONG_GONE
from picoslope.engine.world.things.awake import ASLEEP, Awake
from picoslope.engine.world.things.paths import GOES_LEFT
from picoslope.engine.world.things.rows import BOTTOM, BUSY, FLAGS, OWN, RIGHT


class Creature:
    def __init__(self, awake: Awake, index: int, thing: Thing) -> None:
        self.name = thing.name
        self.flies = thing.flags & FLIES != 0
        self.width = thing.width
        self.height = thing.height
        self._awake = awake
        self._index = index
        at = awake.peek(index)  # for the answers that it gives while it sleeps
        self._left = awake.rows[at + RIGHT] - self.width
        self._top = awake.rows[at + BOTTOM] - self.height
        self._facing = 1 - 2 * awake.rows[at + OWN + GOES_LEFT]

    @property
    def awake(self) -> bool:
        return self._awake.places[self._index] != ASLEEP

    @property
    def left(self) -> int:
        at = self._awake.places[self._index]
        return self._left if at == ASLEEP else self._awake.rows[at + RIGHT] - self.width

    @property
    def top(self) -> int:
        at = self._awake.places[self._index]
        return self._top if at == ASLEEP else self._awake.rows[at + BOTTOM] - self.height

    @property
    def facing(self) -> int:
        at = self._awake.places[self._index]
        return self._facing if at == ASLEEP else 1 - 2 * self._awake.rows[at + OWN + GOES_LEFT]

    @property
    def beaten(self) -> int:
        return self._awake.memory[self._index] & 255

    @beaten.setter
    def beaten(self, ticks: int) -> None:
        awake = self._awake
        at = awake.peek(self._index)
        if ticks:
            faces_left = awake.rows[at + OWN + GOES_LEFT]
            awake.kinds[CREATURE].knock_out(at, clamp(int(ticks), 1, LONG_GONE), faces_left)
        elif self.beaten:
            awake.memory[self._index] = awake.rows[at + OWN + BEATEN] = 0
            awake.rows[at + FLAGS] &= ~BUSY
            awake.kinds[CREATURE].wake(at)


def list_creatures(awake: Awake) -> "list[Creature]":
    things = enumerate(awake.things)
    return [Creature(awake, index, thing) for index, thing in things if thing.kind == CREATURE]
