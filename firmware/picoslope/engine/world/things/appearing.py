"""Ground that comes back, or is switched on, waits until no body is in its place."""

from struct import pack_into

from picoslope.engine.sensing.disc import BELOW
from picoslope.engine.states import OUT
from picoslope.engine.world.things.awake import Awake
from picoslope.engine.world.things.rows import KIND
from picoslope.engine.world.things.shapes import PLAIN


def is_in_the_way(awake: Awake, at: int) -> bool:
    """Whether a thing that is not present overlaps a body. Each body's picture is used to see."""
    member = awake.first
    while member is not None:
        body = member.body
        sensors = body.context.sensors
        if body.state != OUT:
            sensors.cover(body.x, body.y, body.x, body.y)
            pack_into("512s", sensors.pixels, 0, b"")
            kind = awake.kinds[awake.rows[at + KIND]]
            kind.paint(sensors.pixels, at, sensors.left >> 8, sensors.top >> 8, 64, 8, 1, PLAIN)
            member.around.is_stale = True
            if sensors.gap(body.x, body.y, BELOW, 0) < 0:
                return True
        member = member.next
    return False
