"""Moving through the air without passing through anything."""

from picoslope.engine.contact import SNAP, side_of, strike
from picoslope.engine.disc import ABOVE, BELOW, LEFTWARD, RADIUS, RIGHTWARD, SIDE_X, SIDE_Y
from picoslope.engine.fixed import WHOLE, shrink
from picoslope.engine.motion import speed_into
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.engine.trig import QUARTER, fine_atan2, fine_sin

if TYPE_CHECKING:
    from picoslope.engine.body import Body

_STRIDE = const(768)  # 3 px along each axis, which is about one radius on a diagonal
_CLOSE = const(32)  # how near to the surface, along each axis, the search for a contact ends
_GRAZE = const(2)  # a speed into a surface that is only rounding


def fly(body: "Body", time: int) -> int:
    """Fly straight for `time` (in 1/256 tick). Returns what is left if something is hit."""
    sensors = body.sensors
    vx = body.vx
    vy = body.vy
    fastest = max(abs(vx), abs(vy))
    if fastest == 0:
        return 0
    start_x = body.x
    start_y = body.y
    stride = _STRIDE * 256 // fastest
    clear = 0  # the disc is known to be free at this time,
    blocked = 0  # and, unless this is 0, not at this one
    while clear < time:
        if not blocked:
            trial = min(clear + stride, time)
        elif (blocked - clear) * fastest > _CLOSE * 256:
            trial = (clear + blocked) >> 1
        else:
            return _collide(body, time - clear)
        x = start_x + shrink(vx * trial, 8)
        y = start_y + shrink(vy * trial, 8)
        if sensors.gap(x, y, BELOW, 0) < 0:
            blocked = trial
        else:
            clear = trial
            body.move_to(x, y)
    return 0


def _collide(body: "Body", time: int) -> int:
    """The body is about to touch something. Returns how much of `time` is left afterwards."""
    sensors = body.sensors
    body.collided = True
    if not sensors.feel(body.x, body.y, body.vx, body.vy, _CLOSE * 3 // 2 + 2):
        return 0
    if not body.tucked and sensors.on_corner and _nudge(body):
        return time
    body.fall_until(shrink(body.gravity * (WHOLE - time), 8))  # to the speed of this very moment
    angle = sensors.angle
    if speed_into(body.vx, body.vy, fine_sin(angle), fine_sin(angle + QUARTER)) <= _GRAZE:
        # Not heading into the surface at all: only the tip of one stair is in the way.
        used = min(time, 256 * 256 // max(abs(body.vx), abs(body.vy), 1))
        if _skim(body, side_of(angle), used):
            return time - used
        sensors.angle = fine_atan2(sensors.to_x, sensors.to_y)
    strike(body)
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
    body.move_to(x, y)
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
        if body.vx * to_x <= 0 or abs(sensors.angle) <= body.tuning.max_climb * 16:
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
    body.move_to(x, y)
    if side == ABOVE:
        body.vy = min(body.vy, 0)
    return True
