"""A body's place in a world: its buttons, what happened to it, and what it is riding on.

While a body rides on a solid, its velocity is measured against that solid, which carries it. So it
walks and rolls there exactly as on still ground. The solid's velocity is taken off the body's when
it comes aboard, and given back when it leaves.
"""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, A
from picoslope.engine.events import CRUSHED
from picoslope.engine.maths.fixed import clamp, shrink
from picoslope.engine.moves.motion import fall_out, launch, limit_speed, set_speed, start_afresh
from picoslope.engine.moves.placing import check_ground
from picoslope.engine.slope import speed_along
from picoslope.engine.states import AIR, OUT, WALK
from picoslope.engine.world.things.solids import OPEN, SOLID, Solid
from picoslope.runtime import TYPE_CHECKING, abs, const

if TYPE_CHECKING:
    from picoslope.engine.world.contacts.surroundings import Surroundings

_LONGEST_STEP = const(20 * 256)  # the cap on speed, and a nudge round a corner
_A_STAIR = const(384)


class Member:
    """`buttons` is what the body holds down, and `events` is what happened to it in the last tick.

    It has `surroundings` if the world has solids.
    """

    def __init__(self, body: Body, surroundings: "Surroundings | None") -> None:
        self.body = body
        self.buttons = DOWN
        self.deadly = False  # whether it hurts a body that it runs into
        self.dozes = False  # whether its steps may be skipped while it is at rest
        self.next: Member | None = None  # the next that takes part in this tick
        self.surroundings = surroundings
        self.sensors = body._context.sensors
        if surroundings is not None:
            self.sensors.terrain = surroundings
        self.reset()

    def reset(self) -> None:
        self.events = 0
        self.at_rest = False
        self.from_x = self.from_y = 0  # where the body began the tick
        self._x = self._y = -1  # and where it ended it
        if self.surroundings is not None:
            self.surroundings.set_carrier(None)
            self.surroundings.stale = True

    def leave(self) -> None:
        body = self.body
        if self.surroundings is not None:
            self.board(self.surroundings, None)
            self.sensors.terrain = body.terrain
            self.sensors.look(body.x, body.y, body.layer)
            if body.state != OUT:
                check_ground(body, self.sensors)

    def begin(self, drift: int) -> None:
        """Start a tick, in which solids may move the body, or close on it, by `drift` in all."""
        body = self.body
        self.events = 0
        self.from_x = body.x
        self.from_y = body.y
        around = self.surroundings
        if around is not None:
            around.in_a_step = True
            around.choose(drift + _reach(body, self.buttons))
        if body.x != self._x or body.y != self._y:  # the game has put it somewhere else
            self.at_rest = False
            if around is not None:
                self.sensors.look(body.x, body.y, body.layer)
                around.set_carrier(self._underfoot(around))

    def step(self) -> None:
        """The body's own step, once the solids have moved."""
        body = self.body
        around = self.surroundings
        x = body.x
        y = body.y
        fall = body.vy if body.state == AIR else 0
        if not self.at_rest or body.vx or body.vy:
            if around is not None and around.stale:
                around.refresh()
            self.events |= body.step(self.buttons)
            if self.dozes:
                self.at_rest = not body.speed and body.state != AIR and body.x == x and body.y == y
            if around is not None and (around.choices or around.carrier is not None):
                if around.choices & OPEN:
                    self.events |= around.pass_through(x, y)
                underfoot = self._underfoot(around)
                if underfoot is not around.carrier:
                    self.board(around, underfoot)
                    fall -= self.carried_y() if fall else 0
        if around is not None and around.carrier is not None:
            self.events |= around.carrier.bear(body, fall)

    def shift(self, dx: int, dy: int) -> None:
        """Move the body, as far as it can go, after its step."""
        body = self.body
        around = self.surroundings
        x = body.x
        y = body.y
        self.at_rest = False
        if around is not None:
            around.choose((body.radius << 8) + _A_STAIR + 2 * (abs(dx) + abs(dy)))
            if around.stale:
                around.refresh()
        body.move(dx, dy)
        if around is not None and around.choices & OPEN:
            self.events |= around.pass_through(x, y)

    def finish(self) -> None:
        self._x = self.body.x
        self._y = self.body.y
        if self.surroundings is not None:
            self.surroundings.in_a_step = False

    def board(self, around: "Surroundings", solid: "Solid | None") -> None:
        """Move with this solid from now on, or with none. The body's true velocity is kept."""
        body = self.body
        vx = self.carried_x()
        vy = self.carried_y()
        around.set_carrier(solid)
        vx -= self.carried_x()
        vy -= self.carried_y()
        self.at_rest = False
        if body.state == AIR:
            launch(body, body.vx + vx, body.vy + vy)
            limit_speed(body)
        elif body.state != OUT and (vx or vy):
            # Feet cancel a slope's share of a rise or a fall, as they do when they land.
            along = speed_along(vx, 0 if body.state == WALK else vy, body.sine, body.cosine)
            change_speed(body, along)

    def crush(self) -> None:
        self.events |= CRUSHED
        fall_out(self.body)

    def carried_x(self) -> int:
        """The velocity of what the body rides on. Its true velocity is this and its own."""
        around = self.surroundings
        return 0 if around is None or around.carrier is None else around.carrier.vx

    def carried_y(self) -> int:
        around = self.surroundings
        if around is None or around.carrier is None:
            return 0
        return around.carrier.velocity_y(self.body)

    def _underfoot(self, around: "Surroundings") -> "Solid | None":
        """The solid that the body is on, if it is on one."""
        body = self.body
        if body.state >= AIR:
            return None
        solid = around.carrier
        if solid is None:
            if not around.is_by_a_solid():
                return None
        elif solid.present and around.chosen[solid.index] == SOLID and _is_over(body, solid):
            return solid
        sensors = self.sensors
        if not sensors.touch(body.x, body.y, body.sine, body.cosine, 2):
            return None
        row = (body.y + sensors.to_y - (sensors.to_y <= 0)) >> 8
        across = sensors.to_x
        if across and body.sine:
            return around.solid_at(body.x + across - (across < 0) >> 8, row)
        # On a seam, or in a notch, it touches two pixels alike. Neither side may be favoured.
        right = around.solid_at(body.x + abs(across) >> 8, row)
        left = around.solid_at(body.x - abs(across) - 1 >> 8, row)
        return left if right is None or (left is not None and left.index < right.index) else right


def _reach(body: Body, buttons: int) -> int:
    """How far from its centre the body could touch something, in its next step."""
    tuning = body.tuning
    speed = abs(body.vx) + abs(body.vy) + tuning.walk_speed + tuning.gravity + tuning.dive
    if buttons & A or body.state == AIR or body._controls._buffered:
        speed += tuning.jump_speed + (tuning.nudge << 8)
    if body.terrain.has_materials:
        speed += tuning.spring_speed + tuning.boost_accel
    return (body.radius << 8) + _A_STAIR + (speed if speed < _LONGEST_STEP else _LONGEST_STEP)


def _is_over(body: Body, solid: Solid) -> bool:
    """Whether the solid is just past the body's feet. It is a quick test, which stairs can fail."""
    depth = (body.radius << 8) + 240
    x = body.x + shrink(depth * body.sine, 14)
    y = body.y + shrink(depth * body.cosine, 14)
    return x & 255 != 0 and solid.has_pixel(x >> 8, y >> 8)


def change_speed(body: Body, change: int) -> None:
    """Add to the speed of a body that is on the ground, and stays there."""
    limit = body.tuning.max_speed
    set_speed(body, clamp(body.speed + change, -limit, limit))
    start_afresh(body)
