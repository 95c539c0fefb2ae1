"""Changes to a body's velocity and place that come from outside it, between two steps."""

from picoslope.engine.maths.fixed import WHOLE, clamp, shrink
from picoslope.engine.moves.context import Context
from picoslope.engine.moves.motion import (
    Motion,
    launch,
    limit_speed,
    move_to,
    set_speed,
    stand_on,
    start_afresh,
)
from picoslope.engine.moves.placing import check_ground, look_around
from picoslope.engine.sensing.disc import BELOW, SIDE_X, SIDE_Y
from picoslope.engine.sensing.sensors import Sensors
from picoslope.engine.sensing.sweeps import BLOCKED, SNAP
from picoslope.engine.slope import can_stand, speed_along, speed_into
from picoslope.engine.states import AIR
from picoslope.runtime import abs, max


def add_velocity(motion: Motion, context: Context, vx: int, vy: int) -> None:
    """The ground takes the part that heads into it. A part that heads away launches the body, if
    it is more than gravity would take back in a tick.
    """
    context.ledger.waive()
    weight = max(speed_into(0, motion.tuning.gravity, motion.sine, motion.cosine), 0)
    if motion.state == AIR or _into_ground(motion, vx, vy) + weight < 0:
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
    settled = BLOCKED
    if motion.state != AIR and ((side == BELOW and not dy) or not _into_ground(motion, dx, dy)):
        settled = sensors.ride(x, y, dx, dy, 1, side, SNAP)
    to_x = x + dx + SIDE_X[side] * settled
    to_y = y + dy + SIDE_Y[side] * settled
    if (
        settled < BLOCKED
        and sensors.feel_at(x, y, to_x, to_y, motion.sine, motion.cosine, 2)
        and (
            can_stand(sensors.angle, motion.tuning.max_climb)
            or not can_stand(motion.fine_angle, motion.tuning.max_climb)
        )
    ):
        move_to(motion, to_x, to_y)
        stand_on(motion, sensors.angle, sensors.material, motion.speed)
        return True
    flown = sensors.sweep(x, y, dx, dy, WHOLE)
    move_to(motion, x + shrink(dx * flown, 8), y + shrink(dy * flown, 8))
    check_ground(motion, sensors)
    return flown == WHOLE


def _into_ground(motion: Motion, x: int, y: int) -> int:
    """The part of (x, y) that heads into the surface, or 0 if rounding could explain it."""
    into = speed_into(x, y, motion.sine, motion.cosine)
    return into if abs(into) > 2 + (abs(x) + abs(y) >> 6) else 0
