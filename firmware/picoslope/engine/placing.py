"""Finding room for a body, and the ground under it."""

from picoslope.engine.disc import BELOW, RADIUS
from picoslope.engine.native import const
from picoslope.engine.sensors import Sensors

_HIGHEST = const(-65536)  # px


def free_spot(sensors: Sensors, x: int, y: int) -> tuple[int, int]:
    """Where a disc fits at the middle of pixel (x, y), in 1/256 px.

    People mark a start just above the ground or just beside a wall, so if the pixel is air and
    the disc does not fit, it moves up, and failing that to one side or down, by up to its size.
    """
    terrain = sensors.terrain
    if not terrain.left <= x < terrain.right or not _HIGHEST <= y < terrain.height:
        raise ValueError(f"{x},{y} is outside the map, which is {terrain.right}×{terrain.height}")
    middle_x = (x << 8) + 128
    middle_y = (y << 8) + 128
    if _fits(sensors, middle_x, middle_y):
        return middle_x, middle_y
    if sensors.is_solid(x, y):
        raise ValueError(f"{x},{y} is inside the ground")
    for rise in range(1, 9):
        if _fits(sensors, middle_x, middle_y - rise * 256):
            return middle_x, middle_y - rise * 256
    for reach in range(128, RADIUS + 1, 128):
        for across in (0, reach, -reach):
            for down in (0, -reach, reach):
                if _fits(sensors, middle_x + across, middle_y + down):
                    return middle_x + across, middle_y + down
    raise ValueError(f"there is no room for the body, 8 px across, at {x},{y}")


def lower(sensors: Sensors, x: int, y: int) -> int:
    """The y at which a disc lowered from (x, y) touches the ground."""
    start = y
    while y < (sensors.terrain.height << 8) + RADIUS:
        sensors.body_y = y
        gap = sensors.gap(x, y, BELOW, RADIUS)
        y += gap
        if gap < RADIUS:
            return y
    raise ValueError(f"there is no ground below {x >> 8},{start >> 8}")


def _fits(sensors: Sensors, x: int, y: int) -> bool:
    sensors.body_x = x
    sensors.body_y = y
    sensors.stale = True
    return sensors.gap(x, y, BELOW, 0) == 0
