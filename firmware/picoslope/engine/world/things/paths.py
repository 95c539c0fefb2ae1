"""Things that follow a path. Where one is depends on the clock alone, so it can sleep for free.

Their places are whole pixels. A body that rides on one is carried by whole pixels too, and so the
two never shiver against each other on the screen, and the body never drifts.
"""

from struct import unpack_from

from picoslope.engine.terrain.things import STOP, STOP_SIZE, Thing
from picoslope.engine.world.things.nearby import Sleeper
from picoslope.runtime import len


class Follower(Sleeper):
    """`left` and `top` are where its box is now, and `vx` and `vy` are in 1/256 px a tick."""

    def __init__(self, thing: Thing) -> None:
        self.left = self.home_x = thing.left
        self.top = self.home_y = thing.top
        self.width = thing.width
        self.height = thing.height
        self.vx = self.vy = 0
        self.stops = stops = thing.stops
        self.phase = thing.first
        self.period = stops[-STOP_SIZE] | stops[1 - STOP_SIZE] << 8 if stops else 0
        if stops:  # only then is this code loaded, for the heap budget's sake
            from picoslope.engine.terrain.stops import go_to

            self.go_to = go_to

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
            self.go_to(self, tick)

    def wind_back(self, ticks: int) -> None:
        """The world's clock is being put back by so much. Go on as if it were not."""
        if self.period:
            self.phase = (self.phase + ticks) % self.period
