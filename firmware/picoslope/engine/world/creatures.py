"""Creatures. Each only follows a path, and so costs a small part of what a body does.

A walker's path is its patrol along the ground, which the level compiler has worked out.
"""

from picoslope.engine.events import BOWLED, HURT, LANDED, STOMPED
from picoslope.engine.moves.motion import launch, limit_speed
from picoslope.engine.sensing.lines import meets
from picoslope.engine.states import AIR, OUT
from picoslope.engine.terrain.things import FLIES, Thing
from picoslope.engine.world.contacts.member import Member
from picoslope.engine.world.things.nearby import Nearby
from picoslope.engine.world.things.paths import Follower, go_to
from picoslope.runtime import const, max, micropython, min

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
        go_to(self, 1)
        self.facing = -1 if self.vx < 0 else 1
        go_to(self, 0)

    def wake(self, tick: int) -> None:
        if not self.beaten:
            go_to(self, tick)


class Creatures(Nearby):
    """All of a world's creatures. Its methods deal with those that are awake."""

    @micropython.viper
    def move(self, tick: int) -> int:
        creatures = self.awake
        for at in range(int(self.count)):
            creature = creatures[at]
            beaten = int(creature.beaten)
            if beaten == 0:
                go_to(creature, tick)
                vx = int(creature.vx)
                if vx:
                    creature.facing = 1 if vx > 0 else -1
            elif beaten < LONG_GONE:
                creature.beaten = beaten + 1
        return 0

    def meet(self, member: Member) -> None:
        """Deal with those that a body has touched in this tick."""
        body = member.body
        at = 0 if member.at_rest else self.count
        while at > 0:
            at = _last_met(self, at, member.from_x, member.from_y, body.x, body.y, body.radius << 8)
            if at >= 0:
                _touch(self.awake[at], member)

    @micropython.viper
    def last_met(self, at: int, x0: int, y0: int, x1: int, y1: int, radius: int) -> int:
        """The last before `at` that is within `radius` of a line, or -1."""
        creatures = self.awake
        left = (x0 if x0 < x1 else x1) - radius
        right = (x1 if x0 < x1 else x0) + radius
        while at > 0:
            at -= 1
            creature = creatures[at]
            edge = int(creature.left) << 8
            if (
                edge < right
                and edge + (int(creature.width) << 8) > left
                and meets(creature, x0, y0, x1, y1, radius)
            ):
                return at
        return -1


_last_met = Creatures.last_met  # a Pico calls a function in half the time of a method


def _touch(creature: Creature, member: Member) -> None:
    body = member.body
    if creature.beaten or body.state == OUT:
        return
    if body.tucked:
        member.events |= BOWLED
    elif body.state == AIR or member.events & LANDED:
        member.events |= STOMPED
        above = member.from_y < (2 * creature.top + creature.height + 2) << 7
        launch(body, body.vx, min(body.vy, -body.tuning.jump_speed) if above else max(body.vy, 0))
        limit_speed(body)
    else:
        if meets(
            creature, member.from_x, member.from_y, body.x, body.y, (body.radius << 8) - _MERCY
        ):
            member.events |= HURT
        return
    creature.beaten = 1
    creature.facing = 1 if body.x < (2 * creature.left + creature.width) << 7 else -1
