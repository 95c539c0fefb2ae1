"""Finds a place on a path, from its stops. Only a level with movers or creatures loads this."""

# Viper knows an argument only as an `object`, which has no attributes for the type checker.
# mypy: disable-error-code="attr-defined"

from picoslope.engine.terrain.things import STOP_SIZE
from picoslope.runtime import micropython, ptr8


@micropython.viper
def go_to(thing: object, tick: int) -> int:
    """Put a Follower where its path is at this tick, with the velocity of the way there."""
    period = int(thing.period)
    if period == 0:
        return 0
    tick = (tick + int(thing.phase) + period - 1) % period + 1
    stops = ptr8(thing.stops)
    size = int(STOP_SIZE)
    at = 0
    start = 0
    end = stops[0] | stops[1] << 8
    while end < tick:
        at += size
        start = end
        end = stops[at] | stops[at + 1] << 8
    x = 0
    y = 0
    if at:  # `^` and `-` give a 16-bit number its sign
        x = ((stops[at - 4] | stops[at - 3] << 8) ^ 32768) - 32768
        y = ((stops[at - 2] | stops[at - 1] << 8) ^ 32768) - 32768
    across = ((stops[at + 2] | stops[at + 3] << 8) ^ 32768) - 32768 - x
    down = ((stops[at + 4] | stops[at + 5] << 8) ^ 32768) - 32768 - y
    ticks = end - start
    tick -= start
    # Each is rounded by its size, and then given its sign, so that a mirror image agrees.
    way_x = -1 if across < 0 else 1
    way_y = -1 if down < 0 else 1
    across *= way_x
    down *= way_y
    thing.left = int(thing.home_x) + x + (across * tick + (ticks >> 1)) // ticks * way_x
    thing.top = int(thing.home_y) + y + (down * tick + (ticks >> 1)) // ticks * way_y
    thing.vx = (across << 8) // ticks * way_x
    thing.vy = (down << 8) // ticks * way_y
    return 0
