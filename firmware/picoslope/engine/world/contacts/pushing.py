"""Moves a solid through one tick, and the bodies that are on it or in its way.

It goes a pixel or two at a time. A body that it runs into becomes its passenger for the rest of
the tick. A passenger moves as far as the solid does, and then shifts a little if that has put it
into other ground. If no small shift gives it room, it is crushed.
"""

from picoslope.engine.body import Body
from picoslope.engine.events import LEFT_GROUND
from picoslope.engine.moves.crest import restart_twin
from picoslope.engine.moves.motion import launch, limit_speed, move_to, stand_on
from picoslope.engine.moves.placing import check_ground
from picoslope.engine.sensing.disc import ABOVE, BELOW, SIDE_X, SIDE_Y
from picoslope.engine.sensing.sensors import Sensors
from picoslope.engine.sensing.sweeps import BLOCKED, SNAP, ride
from picoslope.engine.states import AIR, OUT
from picoslope.engine.terrain.base import NO_ANGLE
from picoslope.engine.world.contacts.member import Member
from picoslope.engine.world.contacts.surroundings import Surroundings
from picoslope.engine.world.things.nearby import Nearby
from picoslope.engine.world.things.solids import OPEN, SOLID, Solid
from picoslope.runtime import const

_HALF_A_PIXEL = const(128)
_BESIDE = const(4)  # 1/256 px: a body this near to a solid may be leaning on it


class Solids(Nearby):
    """All of a world's solids. Its methods deal with those that are awake."""

    def aim(self, tick: int) -> int:
        """Plan their moves. Returns the most px that any will go."""
        furthest = 0
        for at in range(self.count):
            solid = self.awake[at]
            solid.is_watched = False
            solid.distance = distance = solid.aim(tick)
            if distance > furthest:
                furthest = distance
        return furthest

    def move(self, first: Member, stride: int) -> None:
        """`first` starts the chain of the bodies that take part."""
        for at in range(self.count):
            solid = self.awake[at]
            if solid.is_watched:
                if solid.distance:
                    _move_among(solid, first, stride)
                if solid.jolt:
                    _throw_riders(solid, first)
            elif solid.distance:
                solid.advance(1)


def _move_among(solid: Solid, first: Member, stride: int) -> None:
    """Make the move that it has aimed at, in parts of at most `stride` px."""
    parts = (solid.distance + stride - 1) // stride
    most = (stride + 1) << 8  # a body is never shifted so far that it could pass through anything
    while parts:
        solid.advance(parts)
        parts -= 1
        if not _all_give_way(solid, first, most, False):
            solid.back_off()
            _all_give_way(solid, first, most, True)
            break


def _all_give_way(solid: Solid, member: "Member | None", most: int, backed_off: bool) -> bool:
    """False if one of them has no room, and the solid should back off."""
    room = True
    while member is not None:
        around = member.surroundings
        if (
            around is not None
            and around.chosen[solid.index] == SOLID
            and not _give_way(solid, member, around, most)
        ):
            if solid.one_way:  # the body drops through it
                around.chosen[solid.index] = OPEN
                around.refresh()
                _reseat(member, 0)
                member.board(around, None)
            elif backed_off or solid.crushes:
                member.crush()
            else:
                room = False
        member = member.next
    return room


def _give_way(solid: Solid, member: Member, around: Surroundings, most: int) -> bool:
    """The solid has advanced. Returns False, and leaves the body where it is, if it has no room."""
    body = member.body
    x = body.x
    y = body.y
    riding = around.carrier is solid
    if body.state == OUT or not (riding or solid.is_at(x, y, (body.radius << 8) + _BESIDE)):
        around.stale = True
        return True
    sensors = member.sensors
    around.refresh()
    if not riding and not sensors.gap(x, y, BELOW, 0):
        if solid.reshapes or member.at_rest:  # it may have been one side of a notch
            _reseat(member, 0)
        return True

    to_x = x + solid.carry_x(body)
    to_y = y + solid.carry_y(body)
    if riding and not solid.reshapes and not sensors.gap_at(x, y, to_x, to_y, BELOW, 0):
        move_to(body, to_x, to_y)  # nothing has changed for it but its place
        return True
    if riding and solid.reshapes and _turn_with(solid, member, to_x, to_y):
        return True
    if not _find_room(body, sensors, to_x, to_y, most, solid):
        return False
    if not riding:
        member.board(around, solid)
    _reseat(member, most if solid.present else 0)
    return True


def _turn_with(solid: Solid, member: Member, x: int, y: int) -> bool:
    """Move a rider to the surface near (x, y), if the solid knows the angle there.

    This is the usual case on a see-saw, and is several times quicker than to find room and feel.
    """
    body = member.body
    angle = solid.carry_angle(body)
    if angle == NO_ANGLE or body.state == AIR:
        return False
    down = ride(member.sensors, body.x, body.y, x - body.x, y - body.y, 1, BELOW, SNAP)
    if down >= BLOCKED:
        return False
    move_to(body, x, y + down)
    stand_on(body, angle, body.material, body.speed)
    restart_twin(body.twin, body.vx, body.vy)
    member.at_rest = False
    return True


def _find_room(body: Body, sensors: Sensors, x: int, y: int, most: int, solid: Solid) -> bool:
    """Move the body to the nearest column to x in which it fits, within `most` of (x, y)."""
    if _fit_column(body, sensors, x, y, most):
        return True
    # The others are on half pixels, so as to find a gap that is exactly the body's width.
    way = x - body.x or ((2 * solid.left + solid.width) << 7) - x or body.facing
    back = -1 if way > 0 else 1  # this way is tried first
    behind = x + back * (_HALF_A_PIXEL - (back * x) % _HALF_A_PIXEL)
    ahead = x - back * (_HALF_A_PIXEL - (-back * x) % _HALF_A_PIXEL)
    across = 0
    while across < most:
        if _fit_column(body, sensors, behind + back * across, y, most) or _fit_column(
            body, sensors, ahead - back * across, y, most
        ):
            return True
        across += _HALF_A_PIXEL
    return False


def _fit_column(body: Body, sensors: Sensors, x: int, y: int, most: int) -> bool:
    """Move the body to (x, y), or up or down from there to where it overlaps nothing."""
    from_x = body.x
    from_y = body.y
    down = sensors.gap_at(from_x, from_y, x, y, BELOW, 0)
    if down and (down < -most or sensors.gap_at(from_x, from_y, x, y + down, BELOW, 0)):
        down = -sensors.gap_at(from_x, from_y, x, y, ABOVE, 0)
        if down > most or sensors.gap_at(from_x, from_y, x, y + down, BELOW, 0):
            return False
    move_to(body, x, y + down)
    return True


def _reseat(member: Member, most: int) -> None:
    """Keep a body on the surface that it was on, if that is still within `most` of it."""
    body = member.body
    sensors = member.sensors
    member.at_rest = False
    if body.state == AIR:
        return
    side = body.side
    gap = sensors.gap(body.x, body.y, side, most + 1)
    if gap <= most:
        move_to(body, body.x + SIDE_X[side] * gap, body.y + SIDE_Y[side] * gap)
    check_ground(body, sensors)
    restart_twin(body.twin, body.vx, body.vy)
    if body.state == AIR:
        member.events |= LEFT_GROUND


def _throw_riders(solid: Solid, member: "Member | None") -> None:
    while member is not None:
        body = member.body
        around = member.surroundings
        speed = solid.throw_speed(body) if around is not None and around.carrier is solid else 0
        if speed and body.state != OUT:
            member.events |= LEFT_GROUND
            launch(body, body.vx, body.vy - speed)
            limit_speed(body)
        member = member.next
