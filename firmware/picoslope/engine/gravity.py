"""Gravity, in the air and on a slope, and the two limits on what it gives: energy and the cap."""

from picoslope.engine.fixed import WHOLE, clamp, divide, isqrt, shrink
from picoslope.engine.motion import slope_pull
from picoslope.engine.native import TYPE_CHECKING, abs
from picoslope.engine.stance import set_speed, start_afresh
from picoslope.engine.states import AIR, WALK
from picoslope.engine.terrain import ICE
from picoslope.engine.trig import UNIT

if TYPE_CHECKING:
    from picoslope.engine.body import Body


def grip_on(body: "Body", material: int) -> int:
    """The share of the slope's pull that the feet cancel."""
    tuning = body.tuning
    return tuning.grip * tuning.ice_grip >> 8 if material & ICE else tuning.grip


def fall_until(body: "Body", fallen: int) -> None:
    """Apply gravity, until this much of it has been applied in this tick."""
    gravity = fallen - body.fallen
    body.fallen = fallen
    if body.state == AIR:
        body.vy += gravity
        cap(body)
        return
    if (
        body.speed == 0
        and abs(body.gravity * body.sine) <= body.friction * UNIT
        and body.cosine > 0
    ):
        start_afresh(body)  # at rest, and friction is enough to keep it so
        return
    if not body.glued:
        body.free_y += gravity
    grip = grip_on(body, body.material) if body.state == WALK else 0
    if grip == WHOLE:
        return  # the feet cancel all of it
    total = (body.speed << 8) + body.fraction + slope_pull(gravity, body.sine, grip)
    speed = shrink(total, 8)
    body.fraction = total - (speed << 8)
    limit = body.tuning.max_speed
    set_speed(body, clamp(speed, -limit, limit))


def energy_of(body: "Body") -> int:
    """The speed, squared."""
    if body.state == AIR:
        return body.vx * body.vx + body.vy * body.vy
    return body.speed * body.speed


def audit(body: "Body") -> None:
    """Give the body the speed that its ledger allows."""
    energy = energy_of(body)
    allowed = body.ledger.close(energy, body.y, body.collided)
    if allowed == energy:
        return
    speed = clamp(isqrt(allowed), 0, body.tuning.max_speed)
    if body.state == AIR:
        _slow_to(body, speed, energy)
    else:
        set_speed(body, speed if body.speed > 0 else -speed)
        if not body.collided:
            body.ledger.surplus -= allowed - speed * speed  # what the square root rounded off


def cap(body: "Body") -> None:
    energy = body.vx * body.vx + body.vy * body.vy
    limit = body.tuning.max_speed
    if energy > limit * limit:
        _slow_to(body, limit, energy)


def _slow_to(body: "Body", speed: int, energy: int) -> None:
    now = isqrt(energy - 1) + 1  # rounded up, so that the result is never too fast
    body.vx = divide(body.vx * speed, now)
    body.vy = divide(body.vy * speed, now)
