"""A world: the things in a level that move, and the bodies among them.

The code for each kind of thing is imported only for a world that has one.
"""

from picoslope.engine.body import Body
from picoslope.engine.states import OUT
from picoslope.engine.terrain.base import Terrain
from picoslope.engine.terrain.level import Level
from picoslope.engine.terrain.things import (
    BOULDER,
    CREATURE,
    CRUMBLING,
    MOVER,
    SEESAW,
    Thing,
    read_things,
)
from picoslope.engine.tuning import Tuning
from picoslope.engine.world.contacts.member import Member
from picoslope.engine.world.things.nearby import RANGE_X, RANGE_Y, Nearby
from picoslope.engine.world.things.solids import Solid
from picoslope.runtime import TYPE_CHECKING, const, len

if TYPE_CHECKING:
    from typing import Any

    from picoslope.engine.world.boulders import Boulder
    from picoslope.engine.world.contacts.surroundings import Surroundings
    from picoslope.engine.world.creatures import Creature

# Things are awake in a box round the bodies, which holds every boulder that can be moving.
_SLACK = const(32 * 256)  # the bodies can go this far before the box is drawn again
_BEYOND = const(_SLACK + 64 * 256)  # past a boulder's range: that, and its window

# A solid may carry a body toward another, which is coming to meet it, and fling it on from there.
_DRIFTS = const(3)
_LONGEST = const(1 << 29)  # ticks, after which the clock goes back to 0 to stay a small integer
_FAR = const(1 << 29)


class World:
    """Made from a level, or from any terrain if only bodies are to meet. Boulders use `tuning`."""

    def __init__(self, level: "Level | Terrain", tuning: "Tuning | None" = None) -> None:
        self.terrain = level.terrain if isinstance(level, Level) else level
        # The records are read once for each sort, because a list of them would take much heap.
        things = level.things if isinstance(level, Level) else memoryview(b"")
        self._stride = 2  # px, that a solid goes at a time
        self.near_solids = _all_solids(
            [_solid(it) for it in read_things(things) if it.kind <= SEESAW]
        )
        self.near_creatures = _all_creatures(
            [_creature(it) for it in read_things(things) if it.kind == CREATURE]
        )
        self.creatures: list[Creature] = self.near_creatures.things
        self._members: list[Member] = []
        self.boulders: list[Boulder] = []
        for thing in read_things(things):
            if thing.kind == BOULDER:
                tuning = tuning or Tuning()
                self._add_boulder(thing, tuning)
        self.first_boulder: Boulder | None = None  # of the chain of those that are near
        self.reset()

    def add(self, body: Body) -> Member:
        """Bring a body into the world, which steps it from now on. The first is the player's."""
        if body.terrain is not self.terrain:
            raise ValueError("the body must be made with the terrain of the world's level")
        for member in self._members:
            if member.body is body:
                return member
        if self._members or self.boulders:
            from picoslope.engine.world.contacts.meetings import meet

            self._meet = meet
        self._members.append(Member(body, self._surround(body)))
        return self._members[-1]

    def remove(self, body: Body) -> None:
        """Take a body out of the world. It can then take its own steps, on the still ground."""
        for member in self._members:
            if member.body is body:
                member.leave()
        self._members = [member for member in self._members if member.body is not body]

    def reset(self) -> None:
        """Put every thing back as it was at the start. Then place the bodies that were added."""
        self.tick = 0
        for solid in self.near_solids.things:
            solid.reset()
        for creature in self.creatures:
            creature.reset()
        for boulder in self.boulders:
            boulder.reset()
        for member in self._members:
            member.reset()
        self._left = self._top = self._right = self._bottom = 0  # the box round the bodies now,
        self._was_left = self._was_top = _FAR  # and as it was when things were last woken
        self._was_right = self._was_bottom = 0

    def step(self, buttons: int) -> int:
        """Advance by one tick, with the player's buttons. Returns the player's events.

        Allocates nothing.
        """
        if not self._members:
            raise ValueError("add a body to the world before its first step")
        first = self._members[0]
        first.buttons = buttons
        if self.tick == _LONGEST:
            self._wind_back()
        self._gather()
        self.tick = tick = self.tick + 1

        # 1. The solids move, and carry or push the bodies that they touch.
        solids = self.near_solids
        if solids.count:
            self._line_up(_DRIFTS * solids.aim(tick) << 8)
            solids.move(first, self._stride)
        else:
            self._line_up(0)

        # 2. Each body takes its own step, over ground that holds still for it.
        member: Member | None = first
        while member is not None:
            member.step()
            member = member.next

        # 3. Bodies that have met bounce apart, and creatures meet the bodies.
        creatures = self.near_creatures
        if creatures.count:
            creatures.move(tick)
        member = first
        while member is not None:
            other = member.next
            while other is not None:
                self._meet(member, other)
                other = other.next
            if creatures.count:
                creatures.meet(member)
            member.finish()
            member = member.next
        return first.events

    def _add_boulder(self, thing: Thing, tuning: Tuning) -> None:
        from picoslope.engine.world.boulders import Boulder

        body = Body(self.terrain, tuning, radius=thing.width >> 1)
        self.boulders.append(Boulder(thing, len(self.boulders), body, self._surround(body)))

    def _surround(self, body: Body) -> "Surroundings | None":
        if body.radius < 4:
            self._stride = 1
        if not self.near_solids.things:
            return None
        from picoslope.engine.world.contacts.surroundings import Surroundings

        return Surroundings(body, self.near_solids, self._gather)

    def _gather(self) -> None:
        """Find the box round the game's bodies, and wake what is near it if it has moved far."""
        members = self._members
        if not members:
            return
        body = members[0].body
        left = right = body.x
        top = bottom = body.y
        for at in range(1, len(members)):
            body = members[at].body
            if body.state != OUT:  # or else it is not placed yet, or it is gone
                left = body.x if body.x < left else left
                right = body.x if body.x > right else right
                top = body.y if body.y < top else top
                bottom = body.y if body.y > bottom else bottom
        self._left = left
        self._right = right
        self._top = top
        self._bottom = bottom
        if (
            self._was_left - left > _SLACK
            or right - self._was_right > _SLACK
            or self._was_top - top > _SLACK
            or bottom - self._was_bottom > _SLACK
        ):
            self._was_left, self._was_right = left, right
            self._was_top, self._was_bottom = top, bottom
            self._wake()

    def _wake(self) -> None:
        left = (self._was_left - RANGE_X - _BEYOND) >> 8
        right = (self._was_right + RANGE_X + _BEYOND) >> 8
        top = (self._was_top - RANGE_Y - _BEYOND) >> 8
        bottom = (self._was_bottom + RANGE_Y + _BEYOND) >> 8
        if self.near_solids.things:
            self.near_solids.gather(self.tick, left, top, right, bottom)
        if self.creatures:
            self.near_creatures.gather(self.tick, left, top, right, bottom)
        if not self.boulders:
            return
        left = self._was_left - _SLACK
        right = self._was_right + _SLACK
        for boulder in self.boulders:
            boulder.look_out(left, self._was_top - _SLACK, right, self._was_bottom + _SLACK)
        self.chain_boulders()

    def chain_boulders(self) -> None:
        self.first_boulder = None
        for boulder in self.boulders:
            if boulder.near:
                boulder.next_near = self.first_boulder
                self.first_boulder = boulder

    def _line_up(self, drift: int) -> None:
        """Chain together the bodies that take part in this tick, and begin it for them."""
        last = self._members[0]
        for member in self._members:
            last.next = member
            last = member
            member.begin(drift)
        boulder = self.first_boulder
        while boulder is not None:
            if boulder.takes_part(self._left, self._top, self._right, self._bottom):
                last.next = boulder
                last = boulder
                boulder.begin(drift)
            boulder = boulder.next_near
        last.next = None

    def _wind_back(self) -> None:
        for solid in self.near_solids.things:
            solid.wind_back(self.tick)
        for creature in self.creatures:
            creature.wind_back(self.tick)
        self.tick = 0


def _all_creatures(creatures: "list[Creature]") -> "Any":  # noqa: ANN401
    if not creatures:
        return Nearby([])
    from picoslope.engine.world.creatures import Creatures

    return Creatures(creatures)


def _creature(thing: Thing) -> "Creature":
    from picoslope.engine.world.creatures import Creature

    return Creature(thing)


def _all_solids(solids: "list[Solid]") -> "Any":  # noqa: ANN401
    if not solids:
        return Nearby([])
    from picoslope.engine.world.contacts.pushing import Solids

    return Solids(solids)


def _solid(thing: Thing) -> "Solid":
    if thing.kind == MOVER:
        return Solid(thing)
    if thing.kind == SEESAW:
        from picoslope.engine.world.things.seesaw import SeeSaw

        return SeeSaw(thing)
    if thing.kind == CRUMBLING:
        from picoslope.engine.world.things.crumbling import Crumbling

        return Crumbling(thing)
    from picoslope.engine.world.things.breakable import Breakable

    return Breakable(thing)
