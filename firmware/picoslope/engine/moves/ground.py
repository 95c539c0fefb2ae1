"""Moving along the ground: stride along the surface, settle onto the pixels, and read the angle."""

from picoslope.engine.events import BOUNCED, HIT_WALL, INTERRUPTED
from picoslope.engine.maths.fixed import WHOLE, clamp, shrink
from picoslope.engine.maths.trig import QUARTER, fine_sin, turn_between
from picoslope.engine.moves.contact import (
    ANY_SPEED,
    line_up,
    rebound,
    report_hit,
    rest,
    settle,
    strike,
    take_off,
)
from picoslope.engine.moves.context import Context
from picoslope.engine.moves.crest import lead_twin, raise_twin, restart_twin
from picoslope.engine.moves.motion import (
    Motion,
    move_to,
    set_speed,
    stand_on,
    start_afresh,
    stride_to,
)
from picoslope.engine.sensing.disc import BELOW, RADIUS, SIDE_X, SIDE_Y, side_of
from picoslope.engine.sensing.sensors import feel_at
from picoslope.engine.sensing.sweeps import BLOCKED, NO_GROUND, SNAP, ride
from picoslope.engine.slope import can_stand, speed_into, velocity_x, velocity_y
from picoslope.engine.states import AIR, WALK
from picoslope.engine.terrain.base import SPRING
from picoslope.runtime import abs, const, min

# Lengths, in 1/256 px.
_LONGEST_STRIDE = const(2048)  # the furthest between two readings of the angle
_ROUGH_STRIDE = const(2560)
_ONE_HOP = const(1024)  # a longer stride goes in hops of 2 px or a little more
_SHORTEST_STRIDE = const(64)  # a stride this short that still fails has met something
_BRINK = const(384)  # see `_shortest`
_MOST_STRIDES = const(32)  # bounds the work of a tick; 16 px of clear ground takes 2

# Bends from one reading to the next, as fine angles.
_SAME_FACE = const(16 * 16)  # an obstacle that bends less than this is a bump in the same ground
_SHARPEST_CURVE = const(36 * 16)  # a sharper hollow than this is a collision, not a curve
_HEAD_ON = const(62 * 16)  # and one this sharp is a wall
_TIGHTEST_AIM = const(24 * 16)  # the tightest hollow that a stride aims for, for each 8 px
_UNREAD = const(-1)  # in place of the curve, since a landing

_CRAWL = const(64)  # times gravity: the energy of a fall of 1/8 px

# How a stride ends, if not as BLOCKED or NO_GROUND.
_MOVED = const(0)
_SPENT = const(1)  # the stride is a climb that the body has no energy left for


def follow(motion: Motion, context: Context, time: int, landing: bool) -> int:
    """Go along the ground for `time` (in 1/256 tick). Returns what is left of it, if the body
    meets something or leaves the ground. `landing` says that it has only just come down.

    A stride that fails is tried again at half the length, which closes in on the obstacle.
    """
    speed = motion.speed
    if speed < 0:
        speed = -speed
    if not speed and motion.cosine < 0:  # only speed holds a body to a ceiling
        take_off(motion, context)
        return time
    distance = speed if time == WHOLE else (speed * time + 128) >> 8
    longest = _ROUGH_STRIDE if context.is_rough else _LONGEST_STRIDE
    going_well = False
    strides = _MOST_STRIDES
    while distance and strides:
        length = distance if distance < longest else longest
        closing = longest < _BRINK and _is_hurried(context)
        outcome = _stride(motion, context, length, landing, closing)
        if outcome == _MOVED:
            distance -= length
            if not distance or motion.state == AIR:
                return distance and distance * 256 // speed
            if going_well:
                longest = min(longest * 2, _LONGEST_STRIDE)
            going_well = True
        elif (
            motion.curve == _UNREAD
            and outcome == BLOCKED
            and _enter_hollow(motion, context, length)
        ):
            distance -= length
            if motion.state == AIR:
                return distance * 256 // speed
        elif length > _shortest(context, outcome):
            longest = length >> 1
            going_well = False
        elif outcome == BLOCKED and _enter_passage(motion, context):
            going_well = True
        else:
            _give_up(motion, context, outcome)
            return distance * 256 // speed
        landing = False
        strides -= 1
    return 0


def _is_hurried(context: Context) -> bool:
    """Near ground that moves, and for a boulder, a tick has less time to close in on things."""
    return context.is_rough or context.sensors.has_solids > 0


def _shortest(context: Context, outcome: int) -> int:
    """A stride no longer than this, that ends in this way, is not tried again."""
    if outcome == _SPENT or not _is_hurried(context):
        return _SHORTEST_STRIDE
    return _BRINK if outcome == NO_GROUND else _BRINK >> 1


def _stride(motion: Motion, context: Context, length: int, landing: bool, closing: bool) -> int:
    """Try one stride. The body is changed only if the answer is _MOVED.

    Reading the angle is slow. It is left out if the body is `landing`, and has just read it, or is
    `closing` in on an obstacle in a hurry.
    """
    sensors = context.sensors
    travel = length if motion.speed > 0 else -length
    if length > _ONE_HOP:
        # A long stride aims along the chord of the curve so far, not along its tangent.
        curve = motion.curve if motion.curve > 0 else 0
        aim = motion.fine_angle + shrink(curve * travel, 12)
        side = motion.side if motion.glued else side_of(aim)
        dx = velocity_x(travel, fine_sin(aim + QUARTER))
        dy = velocity_y(travel, fine_sin(aim))
        hops = length >> 9
        climb = SNAP + (curve >> 1)  # a hollow rises to meet each hop
    else:
        dx = velocity_x(travel, motion.cosine)
        dy = velocity_y(travel, motion.sine)
        side = motion.side
        hops = 1
        climb = SNAP
    from_x = motion.x
    from_y = motion.y
    settled = ride(sensors, from_x, from_y, dx, dy, hops, side, climb)
    if settled >= BLOCKED:
        return settled
    x = from_x + dx
    y = from_y + dy
    if side == BELOW:
        y += settled
    else:
        x += SIDE_X[side] * settled
        y += SIDE_Y[side] * settled
    if y < context.ledger.highest:
        return _SPENT
    if landing and abs(settled) <= SNAP:
        stride_to(motion, x, y, _UNREAD)
        return _MOVED
    if closing and abs(settled) <= length >> 2:
        move_to(motion, x, y)
        return _MOVED
    if not feel_at(sensors, from_x, from_y, x, y, motion.sine, motion.cosine, 2):
        return NO_GROUND
    return _arrive(motion, context, x, y, length)


def _arrive(motion: Motion, context: Context, x: int, y: int, length: int) -> int:
    """Finish a stride at (x, y), if the body can go onto the surface that it has felt there."""
    sensors = context.sensors
    angle = sensors.angle
    old_angle = motion.fine_angle
    speed = motion.speed
    bend = 0  # positive into a hollow, negative over a crest
    if angle != old_angle:
        bend = turn_between(old_angle, angle) if speed > 0 else -turn_between(old_angle, angle)
    walking = motion.state == WALK
    standable = not motion.tucked and can_stand(angle, motion.tuning.max_climb)
    if motion.glued:
        if not standable:
            if speed * angle > 0 and _is_low_step(motion, context):
                angle = clamp(angle, -motion.tuning.max_climb << 4, motion.tuning.max_climb << 4)
                standable = True
            elif bend > 0:
                return BLOCKED
            elif sensors.on_corner:
                return NO_GROUND
    elif bend > _SHARPEST_CURVE and not (standable and walking):
        return BLOCKED
    elif bend > 0 and _crawls_in_crease(motion, context, angle):
        return _SPENT

    fast = speed > _ONE_HOP or speed < -_ONE_HOP
    stride_to(motion, x, y, _average_curve(motion.curve, bend, length) if fast else 0)
    material = sensors.material
    if angle != old_angle or material != motion.material or standable != walking:
        stand_on(motion, angle, material, speed)

    if material & SPRING:
        report_hit(sensors)
        strike(motion, context, angle, ANY_SPEED)
    elif not motion.glued:
        _race_twin(motion, context, length)
    elif not sensors.on_corner:  # so that it walks off a ledge level, not tipping over it
        lead_twin(motion.twin, motion.vx, motion.vy)
    return _MOVED


def _is_low_step(motion: Motion, context: Context) -> bool:
    """Whether a large body has met a corner up to half its radius high, which is a bump to it."""
    sensors = context.sensors
    return (
        sensors.radius > RADIUS
        and sensors.on_corner
        and 2 * sensors.to_y >= sensors.radius
        and not motion.tucked
    )


def _crawls_in_crease(motion: Motion, context: Context, angle: int) -> bool:
    """Whether it is creeping downhill onto an uphill `angle`, to rock there for ever."""
    speed = motion.speed
    return (
        speed * motion.sine < 0 < speed * angle
        and speed * speed < context.gravity.strength * _CRAWL
    )


def _average_curve(curve: int, bend: int, length: int) -> int:
    """How fast a hollow is turning. The last figure counts for half, as tiles turn in jumps."""
    if bend < 0:
        return 0
    if curve < 0:
        curve = 0
    if length < _ONE_HOP >> 1:  # too short a stride to tell
        return curve
    curve = (curve + (bend << 11) // length) >> 1
    return curve if curve < _TIGHTEST_AIM else _TIGHTEST_AIM


def _race_twin(motion: Motion, context: Context, length: int) -> None:
    """Leave a crest when gravity can no longer hold the body to it: see crest.py."""
    twin = motion.twin
    sinking = speed_into(twin.vx, twin.vy, motion.sine, motion.cosine)
    if sinking >= 0:
        restart_twin(twin, motion.vx, motion.vy)
    elif raise_twin(twin, -sinking, length, abs(motion.speed)):
        take_off(motion, context)


def _enter_hollow(motion: Motion, context: Context, length: int) -> bool:
    """A fast body that has just landed is blocked. It may be in a tight hollow, so aim for one."""
    stride_to(motion, motion.x, motion.y, _TIGHTEST_AIM)
    if length > _ONE_HOP and _stride(motion, context, length, False, False) == _MOVED:
        return True
    stride_to(motion, motion.x, motion.y, 0)
    return False


def _enter_passage(motion: Motion, context: Context) -> bool:
    """Head straight along a passage that leaves no room to follow an angle. False if it is none."""
    side = motion.side
    speed = motion.speed
    if not line_up(motion, context, side + (1 if speed > 0 else 3) & 3):
        return False
    stand_on(motion, turn_between(0, side * QUARTER), motion.material, speed)
    start_afresh(motion)
    return True


def _give_up(motion: Motion, context: Context, outcome: int) -> None:
    """Even the shortest stride has failed."""
    if outcome == NO_GROUND:
        take_off(motion, context)
    elif outcome == _SPENT:
        _stop(motion, context, 0, 0)
    else:
        _meet_obstacle(motion, context)


def _meet_obstacle(motion: Motion, context: Context) -> None:
    sensors = context.sensors
    way = 1 if motion.speed > 0 else -1
    reach = _shortest(context, BLOCKED) + 8
    if not sensors.feel(motion.x, motion.y, way * motion.cosine, -way * motion.sine, reach):
        _stop(motion, context, 0, HIT_WALL)
        return
    report_hit(sensors)
    angle = sensors.angle
    bend = turn_between(motion.fine_angle, angle) * way
    if sensors.material & SPRING:
        strike(motion, context, angle, ANY_SPEED)
    elif motion.glued:
        _stop(motion, context, 0, HIT_WALL)
    elif bend >= _HEAD_ON or bend < _SAME_FACE:
        back = rebound(motion, motion.speed * way)
        _stop(motion, context, back * -way, HIT_WALL | BOUNCED if back else HIT_WALL)
    elif _crawls_in_crease(motion, context, angle):
        _stop(motion, context, 0, 0)
    elif bend > _SHARPEST_CURVE:
        strike(motion, context, angle, ANY_SPEED)
    # What is left is a curve, which the stride was looking the wrong way for.
    elif not settle(motion, context, angle, motion.speed):
        _stop(motion, context, 0, HIT_WALL)


def _stop(motion: Motion, context: Context, speed: int, events: int) -> None:
    """Stop dead, or turn back. A body that gravity presses into the obstacle stays wedged."""
    wedged = not speed and not motion.glued and motion.speed * motion.sine < 0
    context.note(events | INTERRUPTED)
    set_speed(motion, speed)
    start_afresh(motion)
    if wedged:
        rest(motion, context)
