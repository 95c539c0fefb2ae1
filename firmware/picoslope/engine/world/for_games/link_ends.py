"""An end of a rod or a spring, and what a push does to it.

As when two bodies meet, an end that is on the ground goes only along it. But a pull that is more
than its weight lifts it off.
"""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp, divide, shrink
from picoslope.engine.moves.crest import push_twin
from picoslope.engine.moves.motion import drive_at, launch, limit_speed
from picoslope.engine.slope import speed_along, speed_into
from picoslope.engine.states import AIR, OUT
from picoslope.engine.world.contacts.member import Member
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import Any

# A direction is of 1,024. A push is a speed in units 64 times finer than usual, since rounding the
# small ones of each tick would change the period of a swing.
WAY = const(10)  # bits
FINER = const(6)
HARDEST = const(4096 << FINER)
_GRIP = const(48)  # a pull must be this much more than a body's weight, or stairs could lift it


class End:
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

    def is_aloft(self) -> bool:
        return self.member is None or self.member.body.state == AIR

    def freedom(self, way_x: int, way_y: int) -> int:
        """The share of a push this way that moves it that way."""
        if self.member is None:
            return 0
        body = self.member.body
        if body.state == AIR:
            return 1 << WAY
        along = speed_along(way_x, way_y, body.sine, body.cosine)
        return along * along >> WAY

    def is_lifted(self, way_x: int, way_y: int, push: int) -> bool:
        """Take it off the ground, if this push would."""
        if self.member is None or self.member.body.state == AIR:
            return False
        body = self.member.body
        away = -speed_into(way_x, way_y, body.sine, body.cosine) * push >> WAY + FINER
        if away <= _GRIP or away <= _GRIP + speed_into(0, _weight(body), body.sine, body.cosine):
            return False
        launch(body, body.vx, body.vy)
        return True

    def push(self, way_x: int, way_y: int, push: int) -> None:
        member = self.member
        if member is None:
            return
        body = member.body
        x = self.spare_x + shrink(way_x * push, WAY)
        y = self.spare_y + shrink(way_y * push, WAY)
        vx = shrink(x, FINER)
        vy = shrink(y, FINER)
        self.spare_x = x - (vx << FINER)
        self.spare_y = y - (vy << FINER)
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
