"""Two bodies that meet. Each has a mass of its radius squared.

They give each other equal and opposite pushes, along the line between their centres, so momentum
is kept. A body on the ground can only go along the ground, which takes the rest of its push. That
is why a boulder can be stood on, and why nothing is ever pushed into the floor.

Directions and shares here are of 256.
"""

from picoslope.engine.body import Body
from picoslope.engine.events import BUMPED, HURT, LANDED
from picoslope.engine.maths.fixed import WHOLE, clamp, divide, isqrt, shrink
from picoslope.engine.moves.motion import launch, limit_speed
from picoslope.engine.slope import speed_along, velocity_x, velocity_y
from picoslope.engine.states import AIR, OUT, WALK
from picoslope.engine.world.contacts.member import Member, change_speed
from picoslope.runtime import abs, const, micropython, min

_REBOUND = const(128)  # the share of their closing speed at which two balls part
_KNOCK = const(128)  # closing more slowly than this, they only lean on each other
_GIVE = const(64)  # 1/256 px; they may overlap this much, which keeps a long push cheap
_UNDERFOOT = const(181)  # the downward part of a direction that is 45° from straight down
_FARTHEST = const(16 * 256)  # that one is moved at a time, which is as far as it can see solids
_NEVER = const(-1)


def meet(one: Member, other: Member) -> None:
    """Both have taken their steps. If they have touched on the way, part them."""
    a = one.body
    b = other.body
    if one.at_rest and other.at_rest:
        return
    apart = (a.radius + b.radius) << 8
    x = other.from_x - one.from_x
    y = other.from_y - one.from_y
    dx = b.x - a.x - x
    dy = b.y - a.y - y
    when = _first_touch(x, y, dx, dy, apart)
    if when == _NEVER or a.state == OUT or b.state == OUT:
        return
    x += shrink(dx * when, 8)
    y += shrink(dy * when, 8)
    distance = isqrt(x * x + y * y)
    way_x = divide(x << 8, distance) if distance else 0  # from a to b
    way_y = divide(y << 8, distance) if distance else WHOLE
    a_closes = _speed_toward(one, way_x, way_y)
    b_closes = _speed_toward(other, -way_x, -way_y)
    closing = a_closes + b_closes
    if closing >= _KNOCK:
        one.events |= BUMPED | HURT if other.deadly and b_closes >= _KNOCK else BUMPED
        other.events |= BUMPED | HURT if one.deadly and a_closes >= _KNOCK else BUMPED
        if a.tucked and b.tucked:
            closing += closing * _REBOUND >> 8
    elif closing > 0 and (a.state == WALK or b.state == WALK) and a.state != AIR != b.state:
        closing += min(apart - distance, _GIVE)  # a push that eases them apart saves moving them
    if closing > 0:
        _exchange(a, b, way_x, way_y, closing)
    if way_y > _UNDERFOOT or way_y < -_UNDERFOOT:
        upper = a if way_y > 0 else b
        if upper.state == AIR and closing >= 0:
            upper._controls.give_footing(upper)
    _part(one, other, way_x, way_y, apart)


@micropython.viper
def _first_touch(x: int, y: int, dx: int, dy: int, apart: int) -> int:
    """The share of the way from (x, y) along (dx, dy) at which it is first `apart` from (0, 0)."""
    length = (dx if dx > 0 else 0 - dx) + (dy if dy > 0 else 0 - dy)
    reach = apart + length
    if x > reach or x < 0 - reach or y > reach or y < 0 - reach:
        return _NEVER
    hops = (length >> 6) + 1  # each of a quarter of a pixel
    for hop in range(hops + 1):
        when = 256 * hop // hops
        at_x = x + int(shrink(dx * when, 8))
        at_y = y + int(shrink(dy * when, 8))
        if (
            0 - apart < at_x < apart
            and 0 - apart < at_y < apart
            and at_x * at_x + at_y * at_y < apart * apart
        ):
            return when
    return _NEVER


def _speed_toward(member: Member, way_x: int, way_y: int) -> int:
    vx = member.body.vx + member.carried_x()
    vy = member.body.vy + member.carried_y()
    return shrink(vx * way_x + vy * way_y, 8)


def _freedom(body: Body, way_x: int, way_y: int) -> int:
    """The share of a push this way that can move the body. On the ground it has a sign."""
    return WHOLE if body.state == AIR else speed_along(way_x, way_y, body.sine, body.cosine)


def _exchange(a: Body, b: Body, way_x: int, way_y: int, change: int) -> None:
    """Push them apart just hard enough to take `change` off the speed at which they close."""
    if a.radius < b.radius:
        _exchange(b, a, -way_x, -way_y, change)
        return
    a_free = _freedom(a, way_x, way_y)
    b_free = _freedom(b, way_x, way_y)
    a_mass = a.radius * a.radius
    b_mass = b.radius * b.radius
    ease = (a_free * a_free * b_mass + b_free * b_free * a_mass + 255) >> 8
    if not ease:
        return
    a_speed = divide(-change * a_free * b_mass, ease)
    b_speed = divide(change * b_free * a_mass, ease)
    a_x = shrink(a_speed * way_x, 8)
    a_y = shrink(a_speed * way_y, 8)
    if change >= _KNOCK and a_free == b_free and (a.state == AIR) == (b.state == AIR):
        # To round the heavier's push would lose momentum, unless the lighter's is made to match.
        b_speed = divide(-a_speed * a_mass, b_mass)
        _push(b, b_speed, divide(-a_x * a_mass, b_mass), divide(-a_y * a_mass, b_mass))
    else:
        _push(b, b_speed, shrink(b_speed * way_x, 8), shrink(b_speed * way_y, 8))
    _push(a, a_speed, a_x, a_y)


def _push(body: Body, speed: int, vx: int, vy: int) -> None:
    """A body on the ground gains the speed, and one in the air gains the velocity."""
    if body.state == AIR:
        launch(body, body.vx + vx, body.vy + vy)
        limit_speed(body)
    elif speed:
        change_speed(body, speed)


def _part(one: Member, other: Member, way_x: int, way_y: int, apart: int) -> None:
    """Move them out of each other. Each goes its share, and then whatever the other could not."""
    a = one.body
    b = other.body
    share = (a.radius * a.radius << 8) // (a.radius * a.radius + b.radius * b.radius)
    for turn in range(4):
        overlap = apart - shrink((b.x - a.x) * way_x + (b.y - a.y) * way_y, 8)
        if overlap <= (_GIVE if turn != 1 else 0):
            return
        if turn == 3:  # neither can move, so something is pressing them together
            if overlap > min(a.radius, b.radius) << 8:
                (one if a.radius <= b.radius else other).crush()
        elif turn == 1:
            _shift(one, -way_x, -way_y, overlap)
        else:
            _shift(other, way_x, way_y, overlap if turn else overlap * share >> 8)


def _shift(member: Member, way_x: int, way_y: int, distance: int) -> None:
    body = member.body
    # One that has only landed by falling through the other goes back up, as if it were in the air.
    lifted = member.events & LANDED and way_x * body.sine + way_y * body.cosine < 0
    if body.state != AIR and not lifted:
        free = _freedom(body, way_x, way_y)
        if -64 < free < 64:  # the push is all but square to its ground
            return
        distance = divide((distance if free > 0 else -distance) << 8, abs(free))
        way_x = velocity_x(WHOLE, body.cosine)
        way_y = velocity_y(WHOLE, body.sine)
    distance = clamp(distance, -_FARTHEST, _FARTHEST)
    member.shift(shrink(distance * way_x, 8), shrink(distance * way_y, 8))
