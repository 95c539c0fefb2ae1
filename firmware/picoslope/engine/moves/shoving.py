"""Changes to a body's velocity and place that come from outside it, between two steps."""

from picoslope.engine.maths.fixed import WHOLE, clamp, shrink
from picoslope.engine.moves.context import Context
from picoslope.engine.moves.motion import (
    Motion,
    launch,
    limit_speed,
    move_to,
    set_speed,
    start_afresh,
)
from picoslope.engine.moves.placing import check_ground, look_around
from picoslope.engine.sensing.disc import BELOW, SIDE_X, SIDE_Y
from picoslope.engine.sensing.sensors import Sensors
from picoslope.engine.sensing.sweeps import BLOCKED, SNAP
from picoslope.engine.slope import can_stand, speed_along, speed_into
from picoslope.engine.states import AIR
from picoslope.runtime import abs


def add_velocity(motion: Motion, context: Context, vx: int, vy: int) -> None:
    """The ground takes the part that heads into it. A part that heads away launches the body."""
    context.ledger.waive()
    if motion.state == AIR or _into_ground(motion, vx, vy) < 0:
        launch(motion, motion.vx + vx, motion.vy + vy)
        limit_speed(motion)
    else:
        limit = motion.tuning.max_speed
        speed = motion.speed + speed_along(vx, vy, motion.sine, motion.cosine)
        set_speed(motion, clamp(speed, -limit, limit))
        start_afresh(motion)


def shift(motion: Motion, sensors: Sensors, dx: int, dy: int) -> bool:
    """Move by a pixel or less, along the ground or else straight. False if it is stopped."""
    look_around(motion, sensors)
    x = motion.x
    y = motion.y
    side = motion.side
    flown = WHOLE
    settled = BLOCKED
    if motion.state != AIR and ((side == BELOW and not dy) or not _into_ground(motion, dx, dy)):
        settled = sensors.ride(x, y, dx, dy, 1, side, SNAP)
    to_x = x + dx + SIDE_X[side] * settled
    to_y = y + dy + SIDE_Y[side] * settled
    if not (
        settled < BLOCKED
        and sensors.feel_at(x, y, to_x, to_y, motion.sine, motion.cosine, 2)
        and (
            can_stand(sensors.angle, motion.tuning.max_climb)
            or not can_stand(motion.fine_angle, motion.tuning.max_climb)
        )
    ):
        flown = sensors.sweep(x, y, dx, dy, WHOLE)
        to_x = x + shrink(dx * flown, 8)
        to_y = y + shrink(dy * flown, 8)
    move_to(motion, to_x, to_y)
    check_ground(motion, sensors)
    return flown == WHOLE


def _into_ground(motion: Motion, x: int, y: int) -> int:
    """The part of (x, y) that heads into the surface, or 0 if rounding could explain it."""
    into = speed_into(x, y, motion.sine, motion.cosine)
    return into if abs(into) > 2 + (abs(x) + abs(y) >> 6) else 0
