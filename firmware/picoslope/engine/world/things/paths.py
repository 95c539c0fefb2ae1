"""Things that follow a path. Where one is depends on the clock alone, so it can sleep for free.

Their places are whole pixels. A body that rides on one is carried by whole pixels too, and so the
two never shiver against each other on the screen, and the body never drifts.
"""

# Viper knows an argument only as an `object`, which has no attributes for the type checker.
# mypy: disable-error-code="attr-defined"

from struct import unpack_from

from picoslope.engine.terrain.things import STOP, STOP_SIZE, Thing
from picoslope.engine.world.things.nearby import Sleeper
from picoslope.runtime import len, micropython, ptr8


class Follower(Sleeper):
    """`left` and `top` are where its box is now, and `vx` and `vy` are in 1/256 px a tick."""

    def __init__(self, thing: Thing) -> None:
        self.left = self.home_x = thing.left
        self.top = self.home_y = thing.top
        self.width = thing.width
        self.height = thing.height
        self.vx = self.vy = 0
        self.stops = stops = thing.stops
        self.phase, _ = thing.numbers
        self.period = stops[-STOP_SIZE] | stops[1 - STOP_SIZE] << 8 if stops else 0

    def path(self) -> "list[tuple[int, ...]]":
        """Its stops: each a tick, and how far across and down it is then."""
        stops = self.stops
        return [unpack_from(STOP, stops, at) for at in range(0, len(stops), STOP_SIZE)]

    def range(self) -> tuple[int, int, int, int]:
        path = self.path() or [(0, 0, 0)]
        xs = [self.home_x + stop[1] for stop in path]
        ys = [self.home_y + stop[2] for stop in path]
        return min(xs), min(ys), max(xs) + self.width, max(ys) + self.height

    def wake(self, tick: int) -> None:
        if self.period:
            go_to(self, tick)

    def wind_back(self, ticks: int) -> None:
        """The world's clock is being put back by so much. Go on as if it were not."""
        if self.period:
            self.phase = (self.phase + ticks) % self.period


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
