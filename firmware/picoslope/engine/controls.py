"""What the buttons do to a body: walking, jumping, steering and gliding."""

from picoslope.engine.buttons import LEFT, RIGHT, TUCK, A
from picoslope.engine.fixed import approach, isqrt, shrink
from picoslope.engine.native import TYPE_CHECKING, abs, max, min
from picoslope.engine.stance import (
    set_speed,
    start_afresh,
    take_stance,
)
from picoslope.engine.states import AIR, ROLL, WALK
from picoslope.engine.terrain import BOOST, ICE

if TYPE_CHECKING:
    from picoslope.engine.body import Body


class Controls:
    """The little that a body remembers of its buttons."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.held = 0  # ticks for which A has been down, up to 255
        self.wish = 0  # ticks left in which a press of A still counts
        self.grace = 0  # ticks left in which the ground still counts
        self.rising = 0  # what is left of a jump's upward speed, while A is still down
        self._sine = self._cosine = 0  # the surface that a tucked jump pushes off; 0, 0 on foot

    def apply(self, body: "Body", buttons: int) -> None:
        steer = (1 if buttons & RIGHT else 0) - (1 if buttons & LEFT else 0)
        tucked = buttons & TUCK != 0
        body.gliding = False
        if steer:
            body.facing = steer
        if tucked != body.tucked or body.speed == 0:  # at rest, nothing else would look again
            body.tucked = tucked
            if body.state != AIR:
                take_stance(body)
        if body.state != AIR:
            _drive(body, steer)
        self._jump(body, buttons & A != 0)
        if body.state == AIR and not body.tucked:
            tuning = body.tuning
            # A press that is waiting for the ground must not put off the landing.
            gliding = self.held > tuning.buffer_ticks + 1 and tuning.glide_lift > 0
            if gliding and body.vy > 0 and (steer or body.vx):
                _glide(body, steer)
            elif steer * body.vx < tuning.walk_speed and steer:
                body.vx = approach(body.vx, steer * tuning.walk_speed, tuning.air_accel)

    def _jump(self, body: "Body", pressed: bool) -> None:
        tuning = body.tuning
        if pressed and not self.held:
            self.wish = tuning.buffer_ticks + 2
        self.held = self.held + (self.held < 255) if pressed else 0
        if body.state == WALK or body.state == ROLL:
            self.grace = tuning.grace_ticks + 1
            self._sine = body.sine if body.tucked else 0
            self._cosine = body.cosine if body.tucked else 0

        if self.wish and self.grace:
            self.wish = self.grace = 0
            if self._sine or self._cosine:  # a ball pushes off square to the surface
                self.rising = shrink(tuning.jump_speed * self._cosine, 14)
                body.vx -= shrink(tuning.jump_speed * self._sine, 14)
                body.vy -= self.rising
            else:  # feet push straight up, as they would from a floor
                self.rising = tuning.jump_speed
                body.vy = min(body.vy, 0) - self.rising
            body.state = AIR
        elif self.rising > 0:
            self.rising -= tuning.gravity
            if not pressed:
                body.vy += max(min(self.rising, -body.vy), 0) * tuning.jump_cut >> 8
                self.rising = 0
        if self.wish:
            self.wish -= 1
        if self.grace:
            self.grace -= 1


def _drive(body: "Body", steer: int) -> None:
    """Legs, friction and boosts: all that changes speed on the ground, other than gravity."""
    tuning = body.tuning
    speed = body.speed
    target = 0
    force = 0
    if body.state == ROLL:
        force = tuning.roll_friction
    elif body.state == WALK:
        target = steer * tuning.walk_speed
        force = tuning.run_drag if steer * speed > tuning.walk_speed else tuning.walk_accel
    if body.material & ICE:
        force = shrink(force * tuning.ice_traction, 8)
    body.friction = force if body.state == ROLL else 0
    speed = approach(speed, target, force)
    if body.material & BOOST and 0 < abs(speed) < tuning.boost_speed:
        target = tuning.boost_speed if speed > 0 else -tuning.boost_speed
        speed = approach(speed, target, tuning.boost_accel)
    if speed != body.speed:
        body.free_x -= body.vx  # the free-flying twin of ground.py changes speed too
        body.free_y -= body.vy
        set_speed(body, speed)
        body.free_x += body.vx
        body.free_y += body.vy
        if speed == 0:
            start_afresh(body)


def _glide(body: "Body", steer: int) -> None:
    """Slow the fall, and turn the energy that frees into forward speed. Nothing is added."""
    tuning = body.tuning
    body.gliding = True
    falling = body.vy
    if falling > tuning.glide_sink:
        body.vy = approach(falling, tuning.glide_sink, tuning.glide_lift)
    if steer * body.vx < 0:
        body.vx = approach(body.vx, 0, tuning.air_accel)
        return
    forward = abs(body.vx)
    forward -= forward * tuning.glide_drag >> 8
    forward = isqrt(forward * forward + falling * falling - body.vy * body.vy)
    body.vx = forward if body.vx > 0 or steer > 0 else -forward
