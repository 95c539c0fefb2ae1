"""Putting a body somewhere: finding room for it, and the ground under it."""

from picoslope.engine.disc import BELOW, RADIUS
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.engine.stance import stand_on
from picoslope.engine.states import AIR

if TYPE_CHECKING:
    from picoslope.engine.body import Body

_HIGHEST = const(-65536)  # px
_MAX_LIFTS = const(64)  # a buried body comes up about its own height with each


def make_room(body: "Body", x: int, y: int) -> None:
    """Move the body to the middle of pixel (x, y).

    People mark a start just above the ground or just beside a wall, so if the pixel is air and
    the disc does not fit, it moves up, and failing that to one side or down, by up to its size.
    """
    terrain = body.sensors.terrain
    if not terrain.left <= x < terrain.right or not _HIGHEST <= y < terrain.height:
        raise ValueError(f"{x},{y} is outside the map, which is {terrain.right}×{terrain.height}")
    middle_x = (x << 8) + 128
    middle_y = (y << 8) + 128
    if _fits(body, middle_x, middle_y):
        return
    if body.sensors.is_solid(x, y):
        raise ValueError(f"{x},{y} is inside the ground")
    for rise in range(1, 9):
        if _fits(body, middle_x, middle_y - rise * 256):
            return
    for reach in range(128, RADIUS + 1, 128):
        for across in (0, reach, -reach):
            for down in (0, -reach, reach):
                if _fits(body, middle_x + across, middle_y + down):
                    return
    raise ValueError(f"there is no room for the body, 8 px across, at {x},{y}")


def lower(body: "Body") -> None:
    """Move the body straight down until it touches."""
    start = body.y
    gap = RADIUS
    while gap == RADIUS:
        if body.y > (body.sensors.terrain.height << 8) + RADIUS:
            raise ValueError(f"there is no ground below {body.x >> 8},{start >> 8}")
        gap = body.sensors.gap(body.x, body.y, BELOW, RADIUS)
        body.y += gap


def reseat(body: "Body") -> None:
    """The ground has changed. Come up out of it, and see whether it is still underfoot."""
    sensors = body.sensors
    sensors.look(body.x, body.y)
    for _ in range(_MAX_LIFTS):
        overlap = sensors.gap(body.x, body.y, BELOW, 0)
        if overlap == 0:
            break
        body.y += overlap
    if body.state != AIR:
        if sensors.feel(body.x, body.y, body.sine, body.cosine, 2):
            stand_on(body, sensors.angle, body.speed)
        else:
            body.state = AIR


def _fits(body: "Body", x: int, y: int) -> bool:
    body.x = x
    body.y = y
    body.sensors.look(x, y)
    return body.sensors.gap(x, y, BELOW, 0) == 0
