"""Moving along the ground: step along the surface, settle back onto the pixels, read the angle."""

from picoslope.engine.contact import ANY_SPEED, rebound, rest, settle, strike, take_off
from picoslope.engine.disc import SIDE_X, SIDE_Y
from picoslope.engine.fixed import clamp, shrink
from picoslope.engine.motion import speed_into, velocity_x, velocity_y
from picoslope.engine.native import TYPE_CHECKING, abs, const, min
from picoslope.engine.stance import can_stand, set_speed, side_of, stand_on, start_afresh
from picoslope.engine.states import AIR, WALK
from picoslope.engine.sweeps import BLOCKED, NO_GROUND, RIDE_OFFSET, SNAP
from picoslope.engine.terrain import SPRING
from picoslope.engine.trig import QUARTER, fine_sin, turn_between

if TYPE_CHECKING:
    from picoslope.engine.body import Body

_STRIDE = const(2048)  # the furthest between two readings of the angle
_ONE_HOP = const(1024)  # a longer step goes in hops of 2 px or a little more
_MIN_STRIDE = const(64)  # a step this short that still fails has met something
_MAX_STEPS = const(32)  # bounds the work of a tick; 16 px of clear ground takes 2

_MAX_BEND = const(36 * 16)  # fine angle; a sharper hollow than this is a collision, not a curve
_HEAD_ON = const(62 * 16)  # and one this sharp is a wall
_MAX_CURVE = const(24 * 16)  # the tightest hollow that a step allows for, in fine angles to 8 px
_SAME_FACE = const(16 * 16)  # an obstacle that bends less than this is a bump in the same ground
_CRAWL = const(64)  # times gravity: the energy of a fall of 1/8 px
_NOISE = const(12)  # one stair can tip a reading by 1 in 12, so a parting that slight is ignored
_LIFT_OFF = const(96)  # how far free flight must part from the ground, beyond that, to be flight

# How a step ends, if not as BLOCKED or NO_GROUND.
_MOVED = const(0)
_SPENT = const(-3)  # the step is a climb that the body has no energy left for


def follow(body: "Body", time: int, landing: bool) -> int:
    """Move along the ground for `time` (in 1/256 tick). Returns what is left if something happens.

    A step that fails is tried again at half the length, which closes in on the obstacle.
    `landing` says that the body has this moment come down from the air.
    """
    speed = abs(body.speed)
    if speed == 0 and body.cosine < 0:  # only speed holds a body to a ceiling
        take_off(body)
        return time
    distance = (speed * time + 128) >> 8
    stride = _STRIDE
    clear = False
    for _ in range(_MAX_STEPS):
        if distance == 0:
            break
        length = distance if distance < stride else stride
        outcome = _step(body, length, speed, landing)
        landing = False
        if outcome == _MOVED:
            distance -= length
            if body.state == AIR:
                return distance * 256 // speed
            if clear and stride < _STRIDE:
                stride = min(stride * 2, _STRIDE)
            clear = True
        elif length > _MIN_STRIDE:
            stride = length >> 1
            clear = False
        else:
            if outcome == NO_GROUND:
                take_off(body)
            elif outcome == _SPENT:
                _stop(body, 0)
            else:
                _meet_obstacle(body)
            return distance * 256 // speed
    return 0


def _step(body: "Body", length: int, speed: int, landing: bool) -> int:
    """Try one step. The body is changed only if the answer is _MOVED."""
    sensors = body.sensors
    forward = body.speed > 0
    travel = length if forward else -length
    if length > _ONE_HOP:
        # A long step aims along the chord of the curve so far, not along its tangent.
        hops = length >> 9
        lift = SNAP + (body.curve >> 1)  # a hollow rises to meet each hop
        aim = body.fine_angle + shrink(body.curve * travel, 12)
        side = body.side if body.glued else side_of(turn_between(0, aim))
        dx = velocity_x(travel, fine_sin(aim + QUARTER))
        dy = velocity_y(travel, fine_sin(aim))
    else:
        hops = 1
        lift = SNAP
        side = body.side
        dx = velocity_x(travel, body.cosine)
        dy = velocity_y(travel, body.sine)
    settled = sensors.ride(body.x, body.y, dx, dy, hops, side, lift)
    if settled < 0:
        return settled
    settled -= RIDE_OFFSET
    x = body.x + dx + SIDE_X[side] * settled
    y = body.y + dy + SIDE_Y[side] * settled
    if y < body.ledger.highest:
        return _SPENT
    if landing and abs(settled) <= SNAP:
        # The angle was read at the landing, in this same tick, and reading it is the dear part.
        body.x = x
        body.y = y
        return _MOVED
    if not sensors.feel(x, y, body.sine, body.cosine, 2):
        return NO_GROUND

    angle = sensors.angle
    bend = turn_between(body.fine_angle, angle)  # positive into a hollow, negative over a crest
    if not forward:
        bend = -bend
    standable = can_stand(body, angle)
    if body.glued:
        if not standable and bend > 0:
            return BLOCKED
        if not standable and sensors.on_corner:
            return NO_GROUND
    elif bend > _MAX_BEND and not (standable and body.state == WALK):
        return BLOCKED
    elif body.speed * body.sine < 0 < body.speed * angle and speed * speed < body.gravity * _CRAWL:
        return _SPENT  # in a crease, where it would otherwise rock from side to side for ever

    body.x = x
    body.y = y
    curve = 0
    if speed > _ONE_HOP and bend >= 0:  # averaged with the last, because tiles turn in jumps
        curve = body.curve
        if length >= _ONE_HOP >> 1:
            curve = clamp((curve + (bend << 11) // length) >> 1, 0, _MAX_CURVE)
    body.curve = curve
    stand_on(body, angle, body.speed)
    if sensors.material & SPRING:
        strike(body, ANY_SPEED)
    elif body.glued:
        if not sensors.on_corner:
            body.free_x = body.vx  # so that it walks off a ledge level, not tipping over it
            body.free_y = body.vy
    else:
        _race_free_flight(body, length, speed)
    return _MOVED


def _race_free_flight(body: "Body", length: int, speed: int) -> None:
    """Leave a crest when gravity can no longer hold the body to it.

    (free_x, free_y) is the velocity of a twin that the ground does not hold. While the twin would
    sink, the ground is pushing, and the twin starts again from the body. While it would rise, add
    up how far. On a curve of radius r that happens when v²/r beats g·cos θ, with no need to know r.
    """
    rising = -speed_into(body.free_x, body.free_y, body.sine, body.cosine)
    if rising <= 0:
        body.lift = 0
        body.free_x = body.vx
        body.free_y = body.vy
    elif rising > speed // _NOISE:
        body.lift += (rising - speed // _NOISE) * length // speed
        if body.lift > _LIFT_OFF:
            take_off(body)


def _meet_obstacle(body: "Body") -> None:
    """Something is in the way, within the shortest step."""
    sensors = body.sensors
    forward = 1 if body.speed > 0 else -1
    if not sensors.feel(
        body.x, body.y, forward * body.cosine, -forward * body.sine, _MIN_STRIDE + 8
    ):
        _stop(body, 0)
        return
    bend = turn_between(body.fine_angle, sensors.angle) * forward
    if sensors.material & SPRING:
        strike(body, ANY_SPEED)
    elif body.glued:
        _stop(body, 0)
    elif bend >= _HEAD_ON or bend < _SAME_FACE:
        _stop(body, rebound(body, abs(body.speed)) * -forward)
    elif bend > _MAX_BEND:
        strike(body, ANY_SPEED)
    # What is left is a curve, which the step was looking the wrong way for.
    elif not settle(body, sensors.angle, body.speed):
        _stop(body, 0)


def _stop(body: "Body", speed: int) -> None:
    """Stop dead, or turn back. A body that gravity presses into the obstacle is wedged there."""
    wedged = speed == 0 and not body.glued and body.speed * body.sine < 0
    body.collided = True
    set_speed(body, speed)
    start_afresh(body)
    if wedged:
        rest(body)
