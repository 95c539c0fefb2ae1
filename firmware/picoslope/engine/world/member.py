"""A body's place in a world: its buttons, what happened to it, and what it is riding on.

While a body rides on a solid, its velocity is measured against that solid, which carries it. So it
walks and rolls there exactly as on still ground. The solid's velocity is taken off the body's when
it comes aboard, and given back when it leaves.
"""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN
from picoslope.engine.events import CRUSHED
from picoslope.engine.maths.fixed import clamp
from picoslope.engine.moves.motion import fall_out, launch, limit_speed, set_speed, start_afresh
from picoslope.engine.slope import speed_along
from picoslope.engine.states import AIR, OUT, WALK
from picoslope.engine.world.solids import Solid
from picoslope.engine.world.surroundings import OPEN, Surroundings


class Member:
    """`buttons` is what the body holds down, and `events` is what happened to it in the last tick.

    It has `surroundings` if the world has solids.
    """

    deadly = False  # whether it hurts a body that it runs into
    dozes = False  # whether its steps may be skipped while it is at rest

    def __init__(self, body: Body, surroundings: "Surroundings | None") -> None:
        self.body = body
        self.buttons = DOWN
        self.next: Member | None = None  # the next that is awake
        self.surroundings = surroundings
        self.sensors = body._context.sensors
        if surroundings:
            self.sensors.terrain = surroundings
        self.reset()

    def reset(self) -> None:
        self.events = 0
        self.at_rest = False
        self.from_x = self.from_y = 0  # where the body began the tick
        self._x = self._y = -1  # and where it ended it
        if self.surroundings:
            self.surroundings.carrier = None
            self.surroundings.stale = True

    def begin(self) -> None:
        """Start a tick, before anything has moved."""
        body = self.body
        self.events = 0
        self.from_x = x = body.x
        self.from_y = y = body.y
        around = self.surroundings
        if around:
            around.in_a_step = True
            around.choose()
        if x != self._x or y != self._y:  # the game has put it somewhere else
            self.at_rest = False
            if around:
                self.sensors.look(x, y, body.layer)
                around.carrier = self._underfoot(around)

    def step(self) -> None:
        """The body's own step, once the solids have moved."""
        body = self.body
        around = self.surroundings
        x = body.x
        y = body.y
        fall = body.vy if body.state == AIR else 0
        if not self.at_rest or body.vx or body.vy:
            if around and around.stale:
                self.sensors.look(x, y, body.layer)
            self.events |= body.step(self.buttons)
            if self.dozes:
                self.at_rest = not body.speed and body.state != AIR and body.x == x and body.y == y
            if around and (around.near or around.carrier):
                if around.near & OPEN:
                    self.events |= around.pass_through(x, y)
                underfoot = self._underfoot(around)
                if underfoot is not around.carrier:
                    self.board(around, underfoot)
                    fall -= underfoot.velocity_y(body) if underfoot and fall else 0
        if around and around.carrier:
            self.events |= around.carrier.bear(body, fall)

    def shift(self, dx: int, dy: int) -> None:
        """Move the body, as far as it can go, after its step."""
        body = self.body
        around = self.surroundings
        x = body.x
        y = body.y
        self.at_rest = False
        if around:
            around.choose()
            if around.stale:
                self.sensors.look(x, y, body.layer)
        body.move(dx, dy)
        if around and around.near & OPEN:
            self.events |= around.pass_through(x, y)

    def finish(self) -> None:
        self._x = self.body.x
        self._y = self.body.y
        if self.surroundings:
            self.surroundings.in_a_step = False

    def board(self, around: "Surroundings", solid: "Solid | None") -> None:
        """Move with this solid from now on, or with none. The body's true velocity is kept."""
        body = self.body
        vx = self.carried_x()
        vy = self.carried_y()
        around.carrier = solid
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
        return around.carrier.vx if around and around.carrier else 0

    def carried_y(self) -> int:
        around = self.surroundings
        return around.carrier.velocity_y(self.body) if around and around.carrier else 0

    def _underfoot(self, around: "Surroundings") -> "Solid | None":
        """The solid that the body is on, if it is on one."""
        body = self.body
        sensors = self.sensors
        if body.state >= AIR or not sensors.touch(body.x, body.y, body.sine, body.cosine, 2):
            return None
        x = body.x + sensors.to_x
        row = (body.y + sensors.to_y - (sensors.to_y <= 0)) >> 8
        solid = around.solid_at(x >> 8, row)
        return solid if solid or x & 255 else around.solid_at((x >> 8) - 1, row)


def change_speed(body: Body, change: int) -> None:
    """Add to the speed of a body that is on the ground, and stays there."""
    limit = body.tuning.max_speed
    set_speed(body, clamp(body.speed + change, -limit, limit))
    start_afresh(body)
