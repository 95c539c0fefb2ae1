"""Moving through the air without passing through anything."""

from picoslope.engine.contact import ANY_SPEED, strike
from picoslope.engine.disc import ABOVE, LEFTWARD, RADIUS, RIGHTWARD, SIDE_X, SIDE_Y
from picoslope.engine.fixed import WHOLE, shrink
from picoslope.engine.gravity import fall_until
from picoslope.engine.native import TYPE_CHECKING, abs, const, max, min
from picoslope.engine.stance import can_stand, side_of
from picoslope.engine.sweeps import CLOSE, SNAP
from picoslope.engine.trig import fine_atan2

if TYPE_CHECKING:
    from picoslope.engine.body import Body

_GRAZE = const(2)  # a speed into a surface that is only rounding


def fly(body: "Body", time: int) -> int:
    """Fly straight for `time` (in 1/256 tick). Returns what is left if something is hit."""
    flown = body.sensors.sweep(body.x, body.y, body.vx, body.vy, time)
    body.x += shrink(body.vx * flown, 8)
    body.y += shrink(body.vy * flown, 8)
    return 0 if flown == time else _collide(body, time - flown)


def _collide(body: "Body", time: int) -> int:
    """The body is about to touch something. Returns how much of `time` is left afterwards."""
    sensors = body.sensors
    body.collided = True
    if not sensors.feel(body.x, body.y, body.vx, body.vy, CLOSE * 3 // 2 + 2):
        return 0
    if not body.tucked and sensors.on_corner and _nudge(body):
        return time
    fall_until(body, shrink(body.gravity * (WHOLE - time), 8))  # to the speed of this very moment
    if strike(body, _GRAZE):
        return time
    # It is not heading into the surface at all: only the tip of one stair is in the way.
    used = min(time, 256 * 256 // max(abs(body.vx), abs(body.vy), 1))
    if _skim(body, side_of(sensors.angle), used):
        return time - used
    sensors.angle = fine_atan2(sensors.to_x, sensors.to_y)
    strike(body, ANY_SPEED)
    return time


def _skim(body: "Body", side: int, time: int) -> bool:
    """Fly on for `time`, moving away from `side` just enough to pass."""
    sensors = body.sensors
    x = body.x + shrink(body.vx * time, 8)
    y = body.y + shrink(body.vy * time, 8)
    gap = sensors.gap(x, y, side, 0)
    x += SIDE_X[side] * gap
    y += SIDE_Y[side] * gap
    if gap < -SNAP or y < body.ledger.highest or sensors.gap(x, y, side, 0) < 0:
        return False
    body.x = x
    body.y = y
    return True


def _nudge(body: "Body") -> bool:
    """Slip round a corner that a jump only clips: past an overhang, or up onto a ledge."""
    sensors = body.sensors
    to_x = sensors.to_x
    to_y = sensors.to_y
    if to_y < 0:
        if body.vy >= 0:
            return False
        side = LEFTWARD if to_x > 0 else RIGHTWARD
        onward = ABOVE
        distance = RADIUS - abs(to_x)
    else:
        if body.vx * to_x <= 0 or can_stand(body, sensors.angle):
            return False
        side = ABOVE
        onward = RIGHTWARD if to_x > 0 else LEFTWARD
        distance = RADIUS - to_y
    if not 0 < distance <= body.tuning.nudge * 256:
        return False
    if sensors.gap(body.x, body.y, side, distance) < distance:
        return False
    x = body.x + SIDE_X[side] * distance
    y = body.y + SIDE_Y[side] * distance
    if sensors.gap(x, y, onward, RADIUS) < RADIUS:
        return False
    body.x = x
    body.y = y
    if side == ABOVE:
        body.vy = min(body.vy, 0)
    return True
