"""Rods and springs. Each pushes its two ends equally and oppositely, along the line between them.

A rod does so twice a tick. Before the steps, it pushes just hard enough that they will leave it its
own length. After them, it takes out whatever speed along it is left. Together those keep the energy
of a swing. If the ground has stopped one end meanwhile, the ends are moved to fit.

Rods that share a body are a *chain*. Each upsets the next, so they take turns until all are right.
That is soon, because each starts by pushing as hard as it did the last time.
"""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp, divide, isqrt, shrink
from picoslope.engine.world.contacts.meetings import give_way, part_all
from picoslope.engine.world.contacts.member import Member
from picoslope.engine.world.for_games.checking import require
from picoslope.engine.world.for_games.link_ends import FINER, HARDEST, WAY, End
from picoslope.runtime import TYPE_CHECKING, abs, const, max

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LONGEST = const(255)  # px

_LOOSE = const(96)  # 1/256 px: how far a rod's length may be out before its ends are moved
_SLIGHT = const(3)  # a change of speed that is not worth another round of a chain
_ROUNDS = const(12)
_MOST_EFFORT = const(1024)


class Link:
    def __init__(self, one: End, other: End, length: int) -> None:
        self.one = one
        self.other = other
        self._length = length << 8
        self._way_x = self._way_y = 0  # from one to the other
        self._stretch = 0

    def _aim(self, is_ahead: bool) -> bool:
        """Measure it. False if an end takes no part in this tick."""
        if not (self.one.read(is_ahead) and self.other.read(is_ahead)):
            return False
        x = clamp(self.other.x - self.one.x, -(1 << 19), 1 << 19)
        y = clamp(self.other.y - self.one.y, -(1 << 19), 1 << 19)
        length = _length_of(x, y)
        self._way_x = shrink(divide(x << WAY, length + 1 >> 1), 1) if length else 0
        self._way_y = shrink(divide(y << WAY, length + 1 >> 1), 1) if length else 1 << WAY
        self._stretch = length - self._length
        return True

    def _parting(self) -> int:
        vx = self.other.vx - self.one.vx
        return shrink(vx * self._way_x + (self.other.vy - self.one.vy) * self._way_y, WAY)

    def _push_apart(self, change: int) -> None:
        """Add so much to the speed at which its ends part."""
        one = self.one
        other = self.other
        x = self._way_x
        y = self._way_y
        change = clamp(change, 1 - 2 * HARDEST, 2 * HARDEST - 1)
        one_share = other.mass or 1  # the lighter end is moved the more
        most = HARDEST // max(one_share, one.mass)
        while change:
            ease = one.freedom(x, y) * one_share + other.freedom(x, y) * one.mass
            push = clamp(divide(change << WAY, ease or 1), -most, most)
            if not (
                one.is_lifted(x, y, -push * one_share) or other.is_lifted(x, y, push * one.mass)
            ):
                one.push(x, y, -push * one_share)
                other.push(x, y, push * one.mass)
                return


class Spring(Link):
    def __init__(self, one: End, other: End, length: int, stiffness: int, damping: int) -> None:
        Link.__init__(self, one, other, length)
        self._stiffness = stiffness
        self._damping = damping

    def pull(self) -> None:
        if not self._aim(False):
            return
        if self._damping:
            self._push_apart(divide(-self._parting() * self._damping, 256 >> FINER))
        force = divide(self._stiffness * clamp(self._stretch, -32767, 32767), 256 >> FINER)
        for end in range(2):
            it = self.other if end else self.one
            push = clamp(divide(-force if end else force, it.mass or 1), -HARDEST, HARDEST)
            it.is_lifted(self._way_x, self._way_y, push)
            it.push(self._way_x, self._way_y, push)


class Rod(Link):
    """`pull`, `hold` and `fit` each return whether they had much to do."""

    def __init__(self, one: End, other: End, length: int) -> None:
        Link.__init__(self, one, other, length)
        self.is_chained = False
        self.effort = 0  # what its last pushes added, in all, to the speed at which its ends part

    def pull(self) -> bool:
        if not self._aim(True):
            return False
        x = self.other.x - self.one.x + self.other.vx - self.one.vx
        y = self.other.y - self.one.y + self.other.vy - self.one.vy
        # What is out already is left to `fit`, since a push to mend it would add energy.
        change = self._length + self._stretch - _length_of(x, y)
        if self.is_chained:  # so would a turn of over 1/8 radian a tick, as in the crack of a whip
            change = max(change, -self._parting() - (self._length >> 7))
        return self._strain(change)

    def hold(self) -> bool:
        return self._aim(False) and self._strain(-self._parting())

    def push_again(self) -> None:
        """Not on the ground, where too hard a push would lift an end."""
        if self.one.is_aloft() and self.other.is_aloft() and self._aim(False):
            self._push_apart(self.effort << FINER)
        else:
            self.effort = 0

    def fit(self) -> bool:
        for turn in range(6):
            # In a chain the second end must go its share too, or the first only goes to and fro.
            loose = _LOOSE >> 2 if turn == 1 and self.is_chained else _LOOSE
            if not self._aim(False) or abs(self._stretch) <= loose:
                return turn > 0
            self._draw_in(turn)
        return True

    def _strain(self, change: int) -> bool:
        self._push_apart(change << FINER)
        self.effort = clamp(self.effort + change, -_MOST_EFFORT, _MOST_EFFORT)
        return abs(change) > _SLIGHT

    def _draw_in(self, turn: int) -> None:
        """Move an end. The first goes its share, and at last they leave the ground if they must."""
        one = self.one
        other = self.other
        end = other if turn & 1 and other.member is not None else one
        assert end.member is not None
        stretch = clamp(self._stretch, -4096, 4096)
        if other.mass and not turn:
            stretch = divide(stretch * other.mass, one.mass + other.mass)
        way = 1 if (stretch > 0) == (end is one) else -1
        way_x = way * shrink(self._way_x, WAY - 8)
        way_y = way * shrink(self._way_y, WAY - 8)
        if turn < 4:
            give_way(end.member, way_x, way_y, abs(stretch))
        else:
            end.member.shift(shrink(way_x * abs(stretch), 8), shrink(way_y * abs(stretch), 8))


def _length_of(x: int, y: int) -> int:
    bits = 0
    while max(abs(x), abs(y)) >> bits > 23000:  # or the sum of the squares would be too large
        bits += 1
    x = abs(x) >> bits
    y = abs(y) >> bits
    return isqrt(x * x + y * y) << bits


class Links:
    def __init__(self, world: "Any") -> None:  # noqa: ANN401
        self._world = world
        self._keep([])

    def add(
        self,
        body: Body,
        other: "Body | tuple[int, int]",
        length: int,
        stiffness: "int | None",
        damping: int,
    ) -> Link:
        one = self._end_of(body)
        shortest = 1 if stiffness is None else 0
        if isinstance(other, Body):
            if other is body:
                raise ValueError("a body cannot be joined to itself")
            far = self._end_of(other)
            stiffest = 128 * one.mass * far.mass // (one.mass + far.mass)
            shortest *= body.radius + other.radius
        else:
            x, y = other
            require(x, -65535, 65535, "x")
            require(y, -65535, 65535, "y")
            far = End(None, (x << 8) + 128, (y << 8) + 128)
            stiffest = 128 * one.mass
        require(length, shortest, LONGEST, "length")
        require(damping, 0, 256, "damping")
        link: Link
        if stiffness is None:
            link = Rod(one, far, length)
        else:  # a stiffer one would swing in too few ticks to be followed
            require(stiffness, 1, stiffest, "stiffness")
            link = Spring(one, far, length, stiffness, damping)
        self._keep(self._links + [link])
        return link

    def _end_of(self, body: Body) -> End:
        for member in self._world.everyone():
            if member.body is body:
                return End(member)
        raise ValueError("add a body to the world before you join it to anything")

    def remove(self, what: object) -> None:
        """A link, or all those of a body."""
        self._keep([it for it in self._links if it is not what and what not in _bodies_of(it)])

    def _keep(self, links: "list[Link]") -> None:
        self._links = links
        rods = [link for link in links if isinstance(link, Rod)]
        bodies = [body for rod in rods for body in _bodies_of(rod)]
        for rod in rods:
            rod.is_chained = any(bodies.count(body) > 1 for body in _bodies_of(rod))
        self._springs = [link for link in links if isinstance(link, Spring)]
        self._lone_rods = [rod for rod in rods if not rod.is_chained]
        self._chained = [rod for rod in rods if rod.is_chained]

    def reset(self) -> None:
        for link in self._links:
            link.one.spare_x = link.one.spare_y = link.other.spare_x = link.other.spare_y = 0
        for rod in self._chained:
            rod.effort = 0

    def pull(self, first: Member) -> None:
        """Before the bodies' steps."""
        for spring in self._springs:
            spring.pull()
        for rod in self._lone_rods:
            rod.pull()
        if self._chained:
            self._go_round(Rod.push_again)
            self._go_round(Rod.pull)

    def hold(self, first: Member) -> None:
        """After them, and after they have met. To fit a rod can put an end back into a body."""
        for _ in range(_ROUNDS):
            has_moved = self._go_round(Rod.fit)
            for rod in self._lone_rods:
                has_moved |= rod.fit()
            if not (has_moved and part_all(first)):
                break
        for rod in self._lone_rods:
            rod.hold()
        if self._chained:
            self._go_round(Rod.push_again)
            self._go_round(Rod.hold)

    def _go_round(self, mend: "Callable[[Rod], bool | None]") -> bool:
        """The chains, until there is little left to do. Returns whether there was more at first."""
        for turn in range(_ROUNDS):
            is_done = True
            for rod in self._chained:
                if mend(rod):
                    is_done = False
            if is_done:
                return turn > 0
        return True


def _bodies_of(link: Link) -> "list[Body]":
    return [end.member.body for end in (link.one, link.other) if end.member]
