"""The rules of Endless: dive, fly, and chain clean landings against the clock."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, RIGHT
from picoslope.engine.sensing.sensors import PROBE
from picoslope.engine.states import AIR
from picoslope.engine.tuning import Tuning
from picoslope.game.rules.great_hills import GREAT_HEIGHT, GreatHills
from picoslope.runtime import const, max, min

# What `step` can report.
CLEAN = const(1)
BROKEN = const(2)  # a landing that ends a chain
FEVER = const(3)  # a clean landing that makes the chain long enough for a fever
LAUNCHED = const(4)  # by the updraft over a great hill

_LINK_POINTS = const(10)  # what a clean landing wins, for each link of its chain
_FEVER_CHAIN = const(5)  # from this many links, all points are doubled and the body goes faster
_FASTEST = const(1664)
_FASTEST_IN_FEVER = const(2048)
_UPDRAFT = const(1100)  # the upward speed that it gives to a body that is rising over the hill
_LAUNCH_SPEED = const(560)  # across; a slower body is not caught by it
_CRAWL = const(288)  # a ball that is slower than a walk gets up and runs, unless it is going down
_TIME = const(30 * 60)  # ticks on the clock at the start, and the most that it holds
_REAL_FLIGHT = const(14)  # ticks; a shorter hop neither makes a chain nor breaks one
_PRIZE = const(210)  # ticks for the first clean landing. Each wins less, so every run ends
_LEAST_PRIZE = const(15)
_LONGEST_CHAIN = const(9)
_POINT = const(16 * 256)  # a point for each 16 px
_AHEAD = const(480 * 256)  # more ground than Hills would make, for the widest view


class EndlessRun:
    def __init__(self, seed: int) -> None:
        self.hills = GreatHills(seed)
        self.hills.extend(_AHEAD)
        tuning = Tuning(gravity=15, dive=57, grip=96, run_drag=1, probe_distance=16)
        tuning.set("max_speed", _FASTEST)
        self.body = Body(self.hills, tuning, PROBE)
        self.body.place(32, 0)
        self.events = 0  # what happened to the body in the last tick
        self.ticks_left = _TIME
        self.started = False
        self.score = self.chain = 0
        self.travelled = 0  # px
        self.in_fever = False
        self._soaring = False  # whether the updraft has the body, which cannot dive until the top
        self._stalled = False  # whether it runs, whatever is held, until the ground falls away
        self._launched = False  # in this flight
        self._prize = _PRIZE
        self._ticks_flown = 0
        self._next_point = self.body.x + _POINT

    def step(self, diving: bool) -> int:
        """Advance by one tick. When it is not diving, the body runs on by itself."""
        self.started = self.started or diving
        if not self.started:
            return 0
        body = self.body
        energy = body.vx * body.vx + body.vy * body.vy
        self._soaring = self._soaring and body.vy < 0
        is_falling = body.state == AIR or body.fine_angle < 0 < body.speed
        self._stalled = not is_falling and (self._stalled or body.speed < _CRAWL)
        diving = diving and not (self._soaring or self._stalled)
        buttons = DOWN if diving else RIGHT if self.ticks_left else 0
        x = body.x >> 8
        self.events = body.step(buttons)
        self.travelled += max((body.x >> 8) - x, 0)
        shift = self.hills.extend(body.x + _AHEAD)
        body.x -= shift
        self._next_point -= shift
        if self.ticks_left == 0:
            return 0
        self.ticks_left -= 1
        if body.x >= self._next_point:
            self._next_point += _POINT
            self.score = min(self.score + (2 if self.in_fever else 1), 999_999)
        if body.state == AIR:
            self._ticks_flown += 1
            return self._catch_updraft()
        if self._launched:  # from that height, any dive onto a downslope will do
            self._launched = False
            energy = 0
        flown = self._ticks_flown
        self._ticks_flown = 0
        return self._land(energy) if flown >= _REAL_FLIGHT else 0

    def _catch_updraft(self) -> int:
        body = self.body
        if self._launched or body.vy >= 0 or body.vx < _LAUNCH_SPEED:
            return 0
        if self.hills.top(body.x >> 8) > GREAT_HEIGHT:
            return 0
        self._launched = self._soaring = True
        body.push(0, min(-_UPDRAFT - body.vy, 0))
        return LAUNCHED

    def _land(self, energy: int) -> int:
        """A landing is clean if the body dives into a downslope, and keeps 5/8 of its `energy`."""
        body = self.body
        downhill = body.fine_angle < 0 < body.speed
        if body.tucked and downhill and body.speed * body.speed > energy * 5 >> 3:
            self.chain = min(self.chain + 1, _LONGEST_CHAIN)
            was_in_fever = self.in_fever
            self._set_fever(self.chain >= _FEVER_CHAIN)
            self.score = min(self.score + self.link_points(), 999_999)
            self.ticks_left = min(self.ticks_left + self._prize, _TIME)
            self._prize = max(self._prize - 5, _LEAST_PRIZE)
            return CLEAN if self.in_fever == was_in_fever else FEVER
        broken = self.chain
        self.chain = 0
        self._set_fever(False)
        return BROKEN if broken else 0

    def link_points(self) -> int:
        """What the last link of the chain has won."""
        return _LINK_POINTS * self.chain * (2 if self.in_fever else 1)

    def _set_fever(self, on: bool) -> None:
        self.in_fever = on
        # Not by `set`, which would load the table of limits in play.
        self.body.tuning.max_speed = _FASTEST_IN_FEVER if on else _FASTEST  # type: ignore[attr-defined]
