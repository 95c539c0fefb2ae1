"""A world: the things in a level that move, and the bodies among them.

The code for each kind of thing is imported only for a world that has one.
"""

import io

from picoslope import runtime
from picoslope.engine.body import Body
from picoslope.engine.states import OUT
from picoslope.engine.terrain.base import Terrain
from picoslope.engine.terrain.level import Level
from picoslope.engine.terrain.thing_records import Things
from picoslope.engine.terrain.things import (
    BOULDER,
    BREAKABLE,
    CREATURE,
    CRUMBLING,
    SEESAW,
    TURNING,
    WIND,
)
from picoslope.engine.tuning import Tuning
from picoslope.engine.world.contacts.member import Member, begin, finish, take_steps
from picoslope.engine.world.stages import ADVANCE, BITE, MEET, PUSH, STEP
from picoslope.engine.world.things.awake import RANGE_X, RANGE_Y, SLACK, Awake
from picoslope.engine.world.things.paths import LAP
from picoslope.runtime import TYPE_CHECKING, const, len

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from picoslope.engine.world.boulders import Boulder
    from picoslope.engine.world.for_games.creature import Creature

    Stage = Callable[[Member], object]  # it is given the first of the chain of members


# Things are awake this far past a boulder's range. It feels the ground for 64 px, and a camera that
# has pulled back sees nearly as far.
_BEYOND = const(96 * 256)
_FAR = const(1 << 29)

_EXTRAS = "remove add_ground ground_named add_rod add_spring describe"


class World:
    """Made from a level, or from any terrain if only bodies are to meet. Boulders use `tuning`."""

    boulders: "list[Boulder]"
    creatures: "list[Creature]"

    def __init__(self, level: "Level | Terrain", tuning: "Tuning | None" = None) -> None:
        self.terrain = terrain = level.terrain if isinstance(level, Level) else level
        things = (isinstance(level, Level) and level.things) or Things(io.BytesIO(), 0)
        self.members: list[Member] = []  # the game's own
        self.all_boulders: Any = None
        self._extras: Any = None
        self._slots: dict[int, Stage] = {}
        self.set_stage(STEP, take_steps)
        if terrain.right >= terrain.height:
            self.awake = Awake(things, 0, terrain.right, RANGE_X + _BEYOND >> 8)
        else:
            self.awake = Awake(things, 1, terrain.height, RANGE_Y + _BEYOND >> 8)
        if things.kinds & 1 << BOULDER:
            from picoslope.engine.world.boulders import Boulders

            self.all_boulders = Boulders(things, tuning or Tuning(), self)
            self._let_bodies_meet()
        for kind in range(WIND + 1):
            if things.kinds & 1 << kind and kind != BOULDER:
                self.load_kind(kind)
        self.reset()

    def __getattr__(self, name: str) -> "Any":  # noqa: ANN401
        """What most levels can do without is loaded when it is first asked for."""
        if name == "boulders":
            self.boulders = self.all_boulders.give_each_a_body() if self.all_boulders else []
            self.equip()
        elif name == "creatures":
            from picoslope.engine.world.for_games.creature import list_creatures

            self.creatures = list_creatures(self.awake)
        elif name in _EXTRAS.split():
            from picoslope.engine.world.for_games.extras import Extras

            self._extras = self._extras or Extras(self)
            setattr(self, name, getattr(self._extras, name))
        else:
            raise AttributeError(name)
        runtime.has_loaded = True
        return getattr(self, name)

    def add(self, body: Body) -> Member:
        """Bring a body into the world, which steps it from now on. The first is the player's."""
        if body.terrain is not self.terrain:
            raise ValueError("the body must be made with the terrain of the world's level")
        for member in self.members:
            if member.body is body:
                return member
        if self.members:  # two can be any distance apart
            self._let_bodies_meet()
            self.make_room_for_all()
        self.members.append(Member(body, self))
        self.equip()
        return self.members[-1]

    def reset(self) -> None:
        """Put every thing back as it was at the start. Then place the bodies that were added."""
        self.tick = 0
        self.awake.reset()
        for member in self.members:
            member.reset()
        if self.all_boulders is not None:
            self.all_boulders.reset()
        if self._extras is not None:
            self._extras.reset()
        # The box that the bodies can stay in with no more things being woken.
        self._left = self._top = _FAR
        self._right = self._bottom = -_FAR

    def step(self, buttons: int) -> int:
        """Advance by one tick, with the player's buttons. Returns the player's events.

        Allocates nothing.
        """
        if not self.members:
            raise ValueError("add a body to the world before its first step")
        first = self.members[0]
        first.buttons = buttons
        _gather(self, None)
        awake = self.awake
        if self.tick == LAP:
            self.tick = 0
            awake.laps += 1
        self.tick = awake.tick = self.tick + 1
        awake.first = first
        for stage in self._stages:
            stage(first)
        member: Member | None = first
        while member is not None:
            finish(member)
            member = member.next
        awake.first = None
        return first.events

    # The rest is for the engine's own use.

    def gather(self, placing: "Body | None") -> None:
        """Wake what is near the game's bodies, if they have gone far.

        That is for a body that the game is `placing`, or else for a step. A step also chains
        together the members that take part in it, and begins their tick.
        """
        members = self.members
        if not members:
            return
        last = members[0]
        left = right = last.body.x
        top = bottom = last.body.y
        for number in range(1, len(members)):
            last.next = last = members[number]
            body = last.body
            if body.state != OUT or body is placing:  # or else it is not placed yet, or is gone
                left = body.x if body.x < left else left
                right = body.x if body.x > right else right
                top = body.y if body.y < top else top
                bottom = body.y if body.y > bottom else bottom
        if left < self._left or right > self._right or top < self._top or bottom > self._bottom:
            self._wake(left, top, right, bottom)
        if placing is None:
            for member in members:
                begin(member)
            if self.all_boulders is None:
                last.next = None
            else:
                self.all_boulders.line_up(last, left, top, right, bottom)

    def _wake(self, left: int, top: int, right: int, bottom: int) -> None:
        self._left = left - SLACK
        self._top = top - SLACK
        self._right = right + SLACK
        self._bottom = bottom + SLACK
        boulders = self.all_boulders
        others = () if boulders is None else boulders.members
        for member in others:
            member.note_carrier()
        across = RANGE_X + _BEYOND
        down = RANGE_Y + _BEYOND
        self.awake.tick = self.tick
        has_changed = self.awake.gather(
            left - across >> 8, top - down >> 8, right + across >> 8, bottom + down >> 8
        )
        if boulders is not None:
            boulders.gather(self._left, self._top, self._right, self._bottom)
        if has_changed and PUSH in self._slots:
            for member in self.members:
                member.around.forget()
            for member in others:
                member.around.forget()

    def everyone(self) -> "list[Member]":
        return self.members + (self.all_boulders.members if self.all_boulders else [])

    def set_stage(self, slot: int, stage: "Stage") -> None:
        self._slots[slot] = stage
        self._stages = [self._slots[it] for it in sorted(self._slots)]

    def load_kind(self, kind: int) -> None:
        awake = self.awake
        if awake.kinds[kind] is None:
            awake.kinds[kind] = _class_for(kind)(awake)
        self.set_stage(ADVANCE, awake.advance)
        if kind == CREATURE:
            self.set_stage(BITE, awake.kinds[kind].meet)
        elif kind == WIND:
            self.set_stage(STEP, awake.kinds[kind].take_steps)
        else:
            from picoslope.engine.world.contacts.pushing import move_bodies

            self.set_stage(PUSH, move_bodies)
            self.equip()

    def equip(self) -> None:
        """Let every body feel all the ground that can be awake."""
        if PUSH in self._slots:
            from picoslope.engine.world.contacts.surroundings import Surroundings

            for member in self.everyone():
                member.around = member.around or Surroundings(member, self)
                member.around.forget()

    def make_room_for_all(self, more: int = 0) -> None:
        """For every thing to be awake at once, with so many `more` bytes of the game's own."""
        starts = self.awake.things.starts
        self.awake.make_room(len(self.awake.places), starts[-1] - starts[0] + more)
        self.equip()

    def _let_bodies_meet(self) -> None:
        from picoslope.engine.world.contacts.meetings import meet_all

        self.set_stage(MEET, meet_all)


def _class_for(kind: int) -> "Any":  # noqa: ANN401
    """What runs a kind of thing."""
    if kind == CREATURE:
        from picoslope.engine.world.creatures import Creatures

        return Creatures
    if kind == WIND:
        from picoslope.engine.world.wind import Wind

        return Wind
    if kind == CRUMBLING or kind == BREAKABLE:
        from picoslope.engine.world.things.fragile import Breakable, Crumbling

        return Crumbling if kind == CRUMBLING else Breakable
    if kind == SEESAW:
        from picoslope.engine.world.things.seesaw import SeeSaw

        return SeeSaw
    if kind == TURNING:
        from picoslope.engine.world.things.turning import Turning

        return Turning
    from picoslope.engine.world.things.shapes import Shape

    return Shape


_gather = World.gather  # a Pico calls a function in half the time of a method
