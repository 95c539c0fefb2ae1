"""Arriving at a surface, and leaving one.

The surface is made of whatever material the sensors felt last.
"""

from picoslope.engine.events import BOUNCED, HIT_WALL, INTERRUPTED, SPRANG, STRUCK, TOUCHED_SPRING
from picoslope.engine.maths.fixed import shrink
from picoslope.engine.maths.trig import QUARTER, fine_sin
from picoslope.engine.moves.context import Context
from picoslope.engine.moves.motion import (
    Motion,
    grip_on,
    launch,
    limit_speed,
    move_to,
    stand_on,
    start_afresh,
)
from picoslope.engine.sensing.disc import BELOW, SIDE_X, SIDE_Y, side_of
from picoslope.engine.sensing.sensors import Sensors
from picoslope.engine.sensing.sweeps import SNAP
from picoslope.engine.slope import (
    can_stand,
    cancelling_force,
    speed_along,
    speed_into,
    velocity_x,
    velocity_y,
)
from picoslope.engine.terrain.base import SPRING
from picoslope.runtime import abs, const, max, min

ANY_SPEED = const(-65536)  # for `strike`, when even a body that is leaving the surface counts
_FACES_UP = const(61 * 16)  # fine angle; anything steeper is a wall, which only a ball clings to
_NEARLY_IN_LINE = const(64)  # 1/256 px
_SLIP = const(128)
_INSIDE = const(384)  # how far ahead a passage is looked for


def report_hit(sensors: Sensors) -> None:
    """The body has run into what it felt last. Tell its world, if it is in one.

    If that surface is moving, the world measures the body's velocity against it from here on. So
    all that follows can take the surface to be still.
    """
    if sensors.member is not None:
        sensors.member.meet_surface()


def rebound(motion: Motion, into: int) -> int:
    """How fast the body comes back off a surface that it hits at this speed."""
    away = into * motion.tuning.bounce >> 8 if motion.tucked else 0
    return away if away >= motion.tuning.min_bounce else 0


def strike(motion: Motion, context: Context, angle: int, least: int) -> bool:
    """Hit a surface of this fine angle. False if the speed into it is no more than `least`.

    The velocity splits in two. The part along the surface is kept. The part into it is
    reflected and scaled by `bounce`, or, if that leaves little, dropped: the body lands.
    """
    sine = fine_sin(angle)
    cosine = fine_sin(angle + QUARTER)
    into = speed_into(motion.vx, motion.vy, sine, cosine)
    if into <= least:
        return False
    along = speed_along(motion.vx, motion.vy, sine, cosine)
    away = rebound(motion, into)
    material = context.sensors.material
    is_wall = abs(angle) >= _FACES_UP
    events = INTERRUPTED | STRUCK

    if material & SPRING:
        away = max(away, motion.tuning.spring_speed)
        context.ledger.waive()
        events |= SPRANG | TOUCHED_SPRING
    elif away:
        events |= BOUNCED | HIT_WALL if is_wall else BOUNCED
    elif not is_wall or (motion.tucked and abs(along) > 2 * into):
        speed = along
        if not motion.tucked and motion.vy > 0 and can_stand(angle, motion.tuning.max_climb):
            # Feet cancel the slope's share of a fall too, so a jump on the spot lands there.
            downhill = speed_along(0, motion.vy, sine, cosine)
            speed += cancelling_force(downhill, grip_on(motion, material))
        if settle(motion, context, angle, speed):
            context.note(events)
            return True
    else:
        events |= HIT_WALL

    context.note(events)
    launch(
        motion,
        velocity_x(along, cosine) - shrink(away * sine, 14),
        velocity_y(along, sine) - shrink(away * cosine, 14),
    )
    limit_speed(motion)
    return True


def settle(motion: Motion, context: Context, angle: int, speed: int) -> bool:
    """Put the body on a surface that it all but touches. False if that is too far away."""
    sensors = context.sensors
    side = side_of(angle)
    gap = sensors.gap(motion.x, motion.y, side, SNAP + 1)
    if gap < 0 or gap > SNAP:
        return False
    move_to(motion, motion.x + SIDE_X[side] * gap, motion.y + SIDE_Y[side] * gap)
    stand_on(motion, angle, sensors.material, speed)
    start_afresh(motion)
    return True


def rest(motion: Motion, context: Context) -> None:
    """Come to rest in a notch. Its two sides hold the body as level ground would."""
    x = motion.x
    if line_up(motion, context, BELOW) or not settle(motion, context, 0, 0):
        # It is only pinched, in a shaft as wide as itself, and can drop straight down.
        launch(motion, 0, motion.vy)
        if motion.x == x:  # it was in line already, so steering must be holding it against a side
            move_to(motion, x, motion.y + context.sensors.gap(x, motion.y, BELOW, _SLIP))


def line_up(motion: Motion, context: Context, way: int) -> bool:
    """Line up with a passage that leads toward side `way` and is just as wide as the body.

    Only one line leads into such a passage, and no move would hit that line by luck.
    """
    x = motion.x
    y = motion.y
    off = ((y if way & 1 else x) + 128 & 255) - 128  # how far it is from a whole pixel
    if abs(off) > _NEARLY_IN_LINE:
        return False
    x -= 0 if way & 1 else off
    y -= off if way & 1 else 0
    sensors = context.sensors
    if sensors.gap_at(motion.x, motion.y, x, y, way, _INSIDE) < _INSIDE:
        return False
    inside_x = x + SIDE_X[way] * _INSIDE
    inside_y = y + SIDE_Y[way] * _INSIDE
    for turn in range(1, 4, 2):
        if sensors.gap_at(motion.x, motion.y, inside_x, inside_y, way + turn & 3, 1):
            return False
    move_to(motion, x, y)
    return True


def take_off(motion: Motion, context: Context) -> None:
    """Let go of the ground, and go on as the free-flying twin of crest.py would have."""
    twin = motion.twin
    if twin.height:
        height = min(twin.height, SNAP)
        x = motion.x - shrink(height * motion.sine, 14)
        y = motion.y - shrink(height * motion.cosine, 14)
        if y >= context.ledger.highest and not context.sensors.gap_at(
            motion.x, motion.y, x, y, BELOW, 0
        ):
            move_to(motion, x, y)
    context.note(INTERRUPTED)
    launch(motion, twin.vx, twin.vy)
    limit_speed(motion)
