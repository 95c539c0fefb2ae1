"""Creatures. Each only follows a path, and so costs a small part of what a body does.

A walker's path is its patrol along the ground, which the level compiler has worked out.
"""

from picoslope.engine.events import BOWLED, HURT, LANDED, STOMPED
from picoslope.engine.moves.motion import launch, limit_speed
from picoslope.engine.states import AIR, OUT
from picoslope.engine.terrain.things import FLIES, Thing
from picoslope.engine.world.member import Member
from picoslope.engine.world.paths import Follower
from picoslope.runtime import const, max, min

LONG_GONE = const(255)  # `beaten` stops counting here
_MERCY = const(384)  # 1/256 px; a body on foot must overlap it by this much to be hurt


class Creature(Follower):
    """`beaten` is 0, or else counts the ticks since it was knocked out."""

    def __init__(self, thing: Thing) -> None:
        Follower.__init__(self, thing)
        self.name = thing.name
        self.flies = thing.flags & FLIES != 0
        self.reset()

    def reset(self) -> None:
        self.beaten = 0
        self.go_to(1)
        self.facing = -1 if self.vx < 0 else 1
        self.go_to(0)

    def wake(self, tick: int) -> None:
        if not self.beaten:
            self.go_to(tick)


def move_creatures(creature: "Creature | None", tick: int, first: Member) -> None:
    """`creature` and `first` start the chains of the creatures and the bodies that are awake."""
    while creature:
        if creature.beaten:
            creature.beaten += creature.beaten < LONG_GONE
        else:
            creature.go_to(tick)
            if creature.vx:
                creature.facing = 1 if creature.vx > 0 else -1
            member: Member | None = first
            while member:
                body = member.body
                if creature.meets(member.from_x, member.from_y, body.x, body.y, body.radius << 8):
                    _touch(creature, member)
                member = member.next
        creature = creature.next


def _touch(creature: Creature, member: Member) -> None:
    body = member.body
    if creature.beaten or member.at_rest or body.state == OUT:
        return
    if body.tucked:
        member.events |= BOWLED
    elif body.state == AIR or member.events & LANDED:
        member.events |= STOMPED
        above = member.from_y < (2 * creature.top + creature.height + 2) << 7
        launch(body, body.vx, min(body.vy, -body.tuning.jump_speed) if above else max(body.vy, 0))
        limit_speed(body)
    else:
        if creature.meets(
            member.from_x, member.from_y, body.x, body.y, (body.radius << 8) - _MERCY
        ):
            member.events |= HURT
        return
    creature.beaten = 1
    creature.facing = 1 if body.x < (2 * creature.left + creature.width) << 7 else -1
