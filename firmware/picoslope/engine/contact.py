"""Arriving at a surface, and leaving one."""

from picoslope.engine.disc import BELOW, SIDE_X, SIDE_Y
from picoslope.engine.fixed import shrink
from picoslope.engine.gravity import cap, grip_on
from picoslope.engine.motion import speed_along, speed_into, velocity_x, velocity_y
from picoslope.engine.native import TYPE_CHECKING, abs, const, max, min
from picoslope.engine.stance import can_stand, side_of, stand_on, start_afresh
from picoslope.engine.states import AIR
from picoslope.engine.sweeps import SNAP
from picoslope.engine.terrain import SPRING
from picoslope.engine.trig import QUARTER, fine_sin

if TYPE_CHECKING:
    from picoslope.engine.body import Body

ANY_SPEED = const(-65536)
_FACES_UP = const(61 * 16)  # fine angle; anything steeper is a wall, which only a ball clings to


def settle(body: "Body", angle: int, speed: int) -> bool:
    """Put the body on a surface that it all but touches. False if it is too far away."""
    side = side_of(angle)
    gap = body.sensors.gap(body.x, body.y, side, SNAP + 1)
    if gap < 0 or gap > SNAP:
        return False
    body.x += SIDE_X[side] * gap
    body.y += SIDE_Y[side] * gap
    stand_on(body, angle, speed)
    start_afresh(body)
    return True


def rebound(body: "Body", into: int) -> int:
    """How fast the body comes back off a surface that it hits at this speed."""
    away = into * body.tuning.bounce >> 8 if body.tucked else 0
    return away if away >= body.tuning.min_bounce else 0


def rest(body: "Body") -> None:
    """Come to rest in a notch. Its two sides hold the body as level ground would."""
    if not settle(body, 0, 0):
        # It is only pinched, in a shaft as wide as itself, and can drop straight down.
        body.state = AIR
        body.vx = 0


def strike(body: "Body", least: int) -> bool:
    """Hit the surface just felt. False if the body is heading into it no faster than `least`.

    The velocity splits in two. The part along the surface is kept. The part into it is
    reflected and scaled by `bounce`, or, if that leaves little, dropped: the body lands.
    """
    sensors = body.sensors
    angle = sensors.angle
    sine = fine_sin(angle)
    cosine = fine_sin(angle + QUARTER)
    into = speed_into(body.vx, body.vy, sine, cosine)
    if into <= least:
        return False
    along = speed_along(body.vx, body.vy, sine, cosine)
    away = rebound(body, into)
    body.collided = True
    body.controls.rising = 0

    if sensors.material & SPRING:
        away = max(away, body.tuning.spring_speed)
        body.controls.grace = 0
        body.ledger.waive()
    elif away == 0 and (abs(angle) < _FACES_UP or (body.tucked and abs(along) > 2 * into)):
        speed = along
        if not body.tucked and body.vy > 0 and can_stand(body, angle):
            # Feet cancel the slope's share of a fall too, so a jump on the spot lands on the spot.
            fall = speed_along(0, body.vy, sine, cosine)
            speed -= shrink(fall * grip_on(body, sensors.material), 8)
        if settle(body, angle, speed):
            return True

    body.state = AIR
    body.vx = velocity_x(along, cosine) - shrink(away * sine, 14)
    body.vy = velocity_y(along, sine) - shrink(away * cosine, 14)
    cap(body)
    return True


def take_off(body: "Body") -> None:
    """Let go of the ground, and go on as the free-flying twin of ground.py would have."""
    if body.lift:
        x = body.x - shrink(min(body.lift, SNAP) * body.sine, 14)
        y = body.y - shrink(min(body.lift, SNAP) * body.cosine, 14)
        if y >= body.ledger.highest and body.sensors.gap(x, y, BELOW, 0) == 0:
            body.x = x
            body.y = y
    body.state = AIR
    body.collided = True
    body.vx = body.free_x
    body.vy = body.free_y
    cap(body)
