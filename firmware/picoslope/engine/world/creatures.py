"""Creatures. Each only follows a path, and so costs a small part of what a body does.

A walker's path is its patrol along the ground, which the level compiler has worked out.

A creature's memory is 0 until it is knocked out. Then its low byte counts the ticks since, the
next bit says that it faces left, and the rest is the tick of its path at which it stopped.
"""

from picoslope.engine.events import BOWLED, HURT, LANDED, STOMPED
from picoslope.engine.moves.motion import launch, limit_speed
from picoslope.engine.states import AIR, OUT
from picoslope.engine.terrain.things import CREATURE, STOP_SIZE, STOPS_AT
from picoslope.engine.world.contacts.member import Member
from picoslope.engine.world.things.awake import Awake, shape_of
from picoslope.engine.world.things.paths import GOES_LEFT, LAP
from picoslope.engine.world.things.rows import (
    BOTTOM,
    BOX_HEIGHT,
    BOX_WIDTH,
    BUSY,
    FLAGS,
    FOLLOWS,
    INDEX,
    KIND,
    OWN,
    RECORD,
    RIGHT,
    ROW,
)
from picoslope.runtime import const, max, micropython, min, ptr32

LONG_GONE = const(255)  # the count stops here
BEATEN = const(2)  # of its own columns: that count
_MERCY = const(384)  # 1/256 px; a body on foot must overlap it by this much to be hurt


class Creatures:
    def __init__(self, awake: Awake) -> None:
        self.awake = awake
        self.rows = awake.rows

    def wake(self, at: int) -> None:
        awake = self.awake
        rows = self.rows
        memory = awake.memory[rows[at + INDEX]]
        if awake.field(at, STOPS_AT):
            tick = memory >> 9 if memory else awake.tick
            laps = 0 if memory else awake.laps
            awake.follow(rows, at, awake.records, tick + 1, laps)  # to face the way that it will go
            goes_left = rows[at + OWN + GOES_LEFT]
            awake.follow(rows, at, awake.records, tick, laps)
            rows[at + OWN + GOES_LEFT] = goes_left
            rows[at + FLAGS] |= FOLLOWS
        if memory:
            self._lie(at, memory)

    def advance(self, at: int) -> int:
        if self.rows[at + OWN + BEATEN] < LONG_GONE:
            self.rows[at + OWN + BEATEN] += 1
            self.awake.memory[self.rows[at + INDEX]] += 1
        return 0

    def knock_out(self, at: int, ticks: int, faces_left: int) -> None:
        """As if that had been so many ticks ago."""
        awake = self.awake
        rows = self.rows
        tick = awake.memory[rows[at + INDEX]] >> 9
        if rows[at + FLAGS] & FOLLOWS:
            period = awake.field(
                at, shape_of(rows, at, awake.records) - STOP_SIZE - rows[at + RECORD]
            )
            tick = (awake.tick + LAP % period * awake.laps) % period
        self._lie(at, tick << 9 | faces_left << 8 | ticks)

    def _lie(self, at: int, memory: int) -> None:
        rows = self.rows
        self.awake.memory[rows[at + INDEX]] = memory
        rows[at + OWN + BEATEN] = memory & 255
        rows[at + OWN + GOES_LEFT] = memory >> 8 & 1
        rows[at + FLAGS] = rows[at + FLAGS] & ~FOLLOWS | BUSY

    def meet(self, member: "Member | None") -> None:
        """Deal with those that the chain of bodies have touched in this tick."""
        rows = self.rows
        end = self.awake.end
        while member is not None:
            body = member.body
            at = 0 if member.at_rest else end
            while at > 0:
                at = _last_near(
                    rows, at, member.from_x, member.from_y, body.x, body.y, body.radius << 8
                )
                if at >= 0 and body.state != OUT and self._meets(at, member, 0):
                    self._touch(at, member)
            member = member.next

    def _meets(self, at: int, member: Member, depth: int) -> bool:
        body = member.body
        margin = (body.radius << 8) - depth
        return self.awake.meets(at, member.from_x, member.from_y, body.x, body.y, margin)

    def _touch(self, at: int, member: Member) -> None:
        body = member.body
        rows = self.rows
        if body.tucked:
            member.events |= BOWLED
        elif body.state == AIR or member.events & LANDED:
            member.events |= STOMPED
            above = member.from_y < 2 * rows[at + BOTTOM] - rows[at + BOX_HEIGHT] + 2 << 7
            launch(
                body, body.vx, min(body.vy, -body.tuning.jump_speed) if above else max(body.vy, 0)
            )
            limit_speed(body)
            member.shift(0, 0)  # to leave any ground that it had landed on
        else:
            if self._meets(at, member, _MERCY):
                member.events |= HURT
            return
        self.knock_out(at, 1, body.x >= 2 * rows[at + RIGHT] - rows[at + BOX_WIDTH] << 7)


@micropython.viper
def _last_near(rows: ptr32, at: int, x0: int, y0: int, x1: int, y1: int, radius: int) -> int:
    """The last before `at` that is on its feet and within `radius` of a line's box, or -1."""
    while at > 0:
        at -= int(ROW)
        right = (rows[at + int(RIGHT)] << 8) + radius
        left = right - (rows[at + int(BOX_WIDTH)] << 8) - 2 * radius
        if (x0 < right or x1 < right) and (x0 > left or x1 > left):
            bottom = (rows[at + int(BOTTOM)] << 8) + radius
            top = bottom - (rows[at + int(BOX_HEIGHT)] << 8) - 2 * radius
            if (
                (y0 < bottom or y1 < bottom)
                and (y0 > top or y1 > top)
                and rows[at + int(KIND)] == int(CREATURE)
                and rows[at + int(OWN) + BEATEN] == 0
            ):
                return at
    return -1
