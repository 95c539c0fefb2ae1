"""Rods and springs. Each pushes its two ends equally and oppositely, along the line between them.

A rod does so twice a tick. Before the steps, it pushes just hard enough that they will leave it its
own length. After them, it takes out whatever speed along it is left. Together those keep the energy
of a swing. If the ground has stopped one end meanwhile, the ends are moved to fit.

As when two bodies meet, an end that is on the ground goes only along it. But a pull that is more
than its weight lifts it off.
"""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp, divide, isqrt, shrink
from picoslope.engine.moves.crest import push_twin
from picoslope.engine.moves.motion import drive_at, launch, limit_speed
from picoslope.engine.slope import speed_along, speed_into
from picoslope.engine.states import AIR, OUT
from picoslope.engine.world.contacts.meetings import give_way
from picoslope.engine.world.contacts.member import Member
from picoslope.engine.world.for_games.checking import require
from picoslope.runtime import TYPE_CHECKING, abs, const, max

if TYPE_CHECKING:
    from typing import Any

LONGEST = const(255)  # px

# A direction is of 1,024. A push is a speed in units 64 times finer than usual, since rounding the
# small ones of each tick would change the period of a swing.
_WAY = const(10)  # bits
_FINER = const(6)
_HARDEST = const(4096 << _FINER)
_LOOSE = const(96)  # 1/256 px: how far a rod's length may be out before its ends are moved
_GRIP = const(48)  # a pull must be this much more than a body's weight, or stairs could lift it


class _End:
    """A body, or with no member a fixed point. Its `x`, `y`, `vx` and `vy` are as of `read`."""

    def __init__(self, member: "Member | None", x: int = 0, y: int = 0) -> None:
        self.member = member
        self.mass = 0 if member is None else member.body.radius * member.body.radius
        self.x = x
        self.y = y
        self.vx = self.vy = 0
        self.spare_x = self.spare_y = 0  # what rounding has left over from its pushes

    def read(self, is_ahead: bool) -> bool:
        """`is_ahead` adds the half of gravity that the next step will move it by. Returns whether
        it takes part in this tick.
        """
        member: Any = self.member
        if member is None:
            return True
        body = member.body
        self.x = body.x
        self.y = body.y
        self.vx = body.vx + member.ground_vx
        self.vy = body.vy + member.ground_vy
        if is_ahead and body.state == AIR:
            self.vx += divide(body.pull_x, 2)
            self.vy += _weight(body) >> 1
        return body.state != OUT and not (member.dozes and member.is_waiting)

    def freedom(self, way_x: int, way_y: int) -> int:
        """The share of a push this way that moves it that way."""
        if self.member is None:
            return 0
        body = self.member.body
        if body.state == AIR:
            return 1 << _WAY
        along = speed_along(way_x, way_y, body.sine, body.cosine)
        return along * along >> _WAY

    def is_lifted(self, way_x: int, way_y: int, push: int) -> bool:
        """Take it off the ground, if this push would."""
        if self.member is None or self.member.body.state == AIR:
            return False
        body = self.member.body
        away = -speed_into(way_x, way_y, body.sine, body.cosine) * push >> _WAY + _FINER
        if away <= _GRIP or away <= _GRIP + speed_into(0, _weight(body), body.sine, body.cosine):
            return False
        launch(body, body.vx, body.vy)
        return True

    def push(self, way_x: int, way_y: int, push: int) -> None:
        member = self.member
        if member is None:
            return
        body = member.body
        x = self.spare_x + shrink(way_x * push, _WAY)
        y = self.spare_y + shrink(way_y * push, _WAY)
        vx = shrink(x, _FINER)
        vy = shrink(y, _FINER)
        self.spare_x = x - (vx << _FINER)
        self.spare_y = y - (vy << _FINER)
        if not (vx or vy):
            return
        member.at_rest = False
        if body.state == AIR:
            launch(body, body.vx + vx, body.vy + vy)
            limit_speed(body)
            return
        limit = body.tuning.max_speed
        speed = clamp(body.speed + speed_along(vx, vy, body.sine, body.cosine), -limit, limit)
        vx += body.vx
        vy += body.vy
        drive_at(body, speed)
        push_twin(body.twin, vx - body.vx, vy - body.vy)  # the part that the ground has taken


def _weight(body: Body) -> int:
    return body.tuning.gravity + (body.tuning.dive if body.tucked else 0) + body.pull_y


class Link:
    """A rod, if its `stiffness` is 0."""

    def __init__(self, one: _End, other: _End, length: int, stiffness: int, damping: int) -> None:
        self.one = one
        self.other = other
        self.stiffness = stiffness
        self._length = length << 8
        self._damping = damping
        self._way_x = self._way_y = 0  # from one to the other
        self._stretch = 0

    def pull(self) -> None:
        one = self.one
        other = self.other
        if not self._aim(not self.stiffness):
            return
        if self.stiffness:
            if self._damping:
                self._push_apart(divide(-self._parting() * self._damping, 256 >> _FINER))
            force = divide(self.stiffness * clamp(self._stretch, -32767, 32767), 256 >> _FINER)
            for end in range(2):
                it = other if end else one
                push = clamp(divide(-force if end else force, it.mass or 1), -_HARDEST, _HARDEST)
                it.is_lifted(self._way_x, self._way_y, push)
                it.push(self._way_x, self._way_y, push)
        else:
            x = other.x - one.x + other.vx - one.vx
            y = other.y - one.y + other.vy - one.vy
            # What is out already is left to `hold`, since a push to mend it would add energy.
            self._push_apart(self._length + self._stretch - _length_of(x, y) << _FINER)

    def hold(self) -> None:
        if self.stiffness or not self._aim(False):
            return
        for turn in range(6):
            if abs(self._stretch) <= _LOOSE:
                break
            self._draw_in(turn)
            self._aim(False)
        self._push_apart(-self._parting() << _FINER)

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
        way_x = way * shrink(self._way_x, _WAY - 8)
        way_y = way * shrink(self._way_y, _WAY - 8)
        if turn < 4:
            give_way(end.member, way_x, way_y, abs(stretch))
        else:
            end.member.shift(shrink(way_x * abs(stretch), 8), shrink(way_y * abs(stretch), 8))

    def _aim(self, is_ahead: bool) -> bool:
        """Measure it. False if an end takes no part in this tick."""
        if not (self.one.read(is_ahead) and self.other.read(is_ahead)):
            return False
        x = clamp(self.other.x - self.one.x, -(1 << 19), 1 << 19)
        y = clamp(self.other.y - self.one.y, -(1 << 19), 1 << 19)
        length = _length_of(x, y)
        self._way_x = shrink(divide(x << _WAY, length + 1 >> 1), 1) if length else 0
        self._way_y = shrink(divide(y << _WAY, length + 1 >> 1), 1) if length else 1 << _WAY
        self._stretch = length - self._length
        return True

    def _parting(self) -> int:
        vx = self.other.vx - self.one.vx
        return shrink(vx * self._way_x + (self.other.vy - self.one.vy) * self._way_y, _WAY)

    def _push_apart(self, change: int) -> None:
        """Add so much to the speed at which its ends part."""
        one = self.one
        other = self.other
        x = self._way_x
        y = self._way_y
        change = clamp(change, 1 - 2 * _HARDEST, 2 * _HARDEST - 1)
        one_share = other.mass or 1  # the lighter end is moved the more
        most = _HARDEST // max(one_share, one.mass)
        while change:
            ease = one.freedom(x, y) * one_share + other.freedom(x, y) * one.mass
            push = clamp(divide(change << _WAY, ease or 1), -most, most)
            if not (
                one.is_lifted(x, y, -push * one_share) or other.is_lifted(x, y, push * one.mass)
            ):
                one.push(x, y, -push * one_share)
                other.push(x, y, push * one.mass)
                return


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
        self._links: list[Link] = []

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
            far = _End(None, (x << 8) + 128, (y << 8) + 128)
            stiffest = 128 * one.mass
        require(length, shortest, LONGEST, "length")
        require(damping, 0, 256, "damping")
        if stiffness is not None:  # a stiffer one would swing in too few ticks to be followed
            require(stiffness, 1, stiffest, "stiffness")
        self._links.append(Link(one, far, length, stiffness or 0, damping))
        return self._links[-1]

    def _end_of(self, body: Body) -> _End:
        for member in self._world.everyone():
            if member.body is body:
                return _End(member)
        raise ValueError("add a body to the world before you join it to anything")

    def remove(self, what: object) -> None:
        """A link, or all those of a body."""
        self._links = [
            link
            for link in self._links
            if link is not what
            and not any(end.member and end.member.body is what for end in (link.one, link.other))
        ]

    def reset(self) -> None:
        for link in self._links:
            link.one.spare_x = link.one.spare_y = link.other.spare_x = link.other.spare_y = 0

    def pull(self, first: Member) -> None:
        """Before the bodies' steps."""
        for link in self._links:
            link.pull()

    def hold(self, first: Member) -> None:
        """After them."""
        for link in self._links:
            link.hold()
