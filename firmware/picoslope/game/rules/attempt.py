"""The rules of a level: from the start to the flag, against the clock."""

from picoslope.engine.body import Body
from picoslope.engine.events import HURT, LANDED
from picoslope.engine.sensing.disc import RADIUS
from picoslope.engine.states import AIR, OUT
from picoslope.engine.terrain.level import GOAL
from picoslope.engine.terrain.tiles import HAZARDS, TileMap, touches
from picoslope.game.rules.marks import Marks, Reach, foot_of, middle_of
from picoslope.runtime import TYPE_CHECKING, abs, const, max

if TYPE_CHECKING:
    from picoslope.engine.terrain.level import Level
    from picoslope.engine.tuning import Tuning

# What `step` can report, besides the kind of a mark that was touched.
LOST = const(-1)  # the body has fallen off the map, met a hazard, or been hurt or crushed
PUT_BACK = const(-2)  # and now it is back, at the start or at a checkpoint

LONGEST = const(999 * 60)  # ticks; the clock stops here
_LOST_TICKS = const(24)  # before a lost body is put back, to show the player what happened
_SAFE_TICKS = const(60)  # after it is put back at a checkpoint, in which nothing hurts it

_CORE = const(2 * 256)  # only the middle of a body is hurt, so that a near miss is a miss
_CHECK_EVERY = const(4 * 256)  # along a move


class Attempt:
    """Raises ValueError if the level has nowhere to start."""

    def __init__(self, level: "Level", tuning: "Tuning | None" = None) -> None:
        self.terrain = level.terrain
        self.body = Body(level.terrain, tuning)
        self.world = None
        self._advance = self.body.step
        if level.things:  # only then is this code loaded
            from picoslope.engine.world.world import World

            self.world = World(level, self.body.tuning)
            self.world.add(self.body)
            self._advance = self.world.step
        self.marks = Marks(level.marks, Reach(level.terrain, self.world))
        self.events = 0  # what happened to the body in the last tick
        self.impact = 0  # how hard it landed, if it did
        self._broken_fall = 0
        self._start = level.start
        self.restart()

    def restart(self) -> None:
        self.marks.reset()
        self.finished = False
        self.put_back()

    def put_back(self) -> None:
        """To the last checkpoint, with the clock running on, or else to the very start."""
        body = self.body
        self.lost_ticks = 0  # left until a lost body is put back
        self._broken_fall = body.vy if body.state == AIR else 0
        self.safe_ticks = _SAFE_TICKS if self.marks.checkpoint >= 0 else 0
        if self.world:
            self.world.reset()
        if self.marks.checkpoint < 0:
            body.place(self._start[0], self._start[1])
            self.marks.reset()
            self.marks.look_for_sign(body.x, body.y)
            self.time = 0  # in ticks, from the first press
            return
        mark = self.marks.listed[self.marks.checkpoint]
        try:
            body.place(middle_of(mark), foot_of(mark))
        except ValueError:  # it has no ground, which `picoslope check` would have said
            self.restart()

    def step(self, buttons: int) -> int:
        """Advance by one tick. Returns LOST, PUT_BACK, the kind of a mark, or 0."""
        body = self.body
        if self.finished:
            self._note(self._advance(0))
            return 0
        if not (buttons or self.time):  # nothing moves until the clock does
            self._note(0)
            return 0
        if self.time < LONGEST:
            self.time += 1
        if self.lost_ticks:
            self.lost_ticks -= 1
            if not self.lost_ticks:
                self.put_back()
            self._note(0)
            return 0 if self.lost_ticks else PUT_BACK
        x = body.x
        y = body.y
        self.events = events = self._advance(buttons)
        if events or self._broken_fall:
            self._note(events)
        if self.safe_ticks:
            self.safe_ticks -= 1
            hurt = False
        else:
            hurt = events & HURT != 0 or (
                self.terrain.has_hazards and touches_hazard(self.terrain, x, y, body.x, body.y)
            )
        if hurt or body.state == OUT:
            self.lost_ticks = _LOST_TICKS
            return LOST
        touched = self.marks.touch(x, y, body.x, body.y)
        if touched == GOAL:
            self.finished = True
        return touched

    def _note(self, events: int) -> None:
        self.events = events
        if self._broken_fall:  # to be put back in mid-fall is a landing too
            self.events |= LANDED
            self.impact = self._broken_fall - self.body.vy
            self._broken_fall = 0
        elif events:
            self.impact = self.body.impact


def touches_hazard(terrain: TileMap, x0: int, y0: int, x1: int, y1: int) -> bool:
    """Whether a body that goes from one place to another, in 1/256 px, meets one on the way.

    The engine takes no notice of hazards: they are the game's rule.
    """
    # Look first in one box round the whole way, where there is nearly always none.
    across = _CORE if x1 > x0 else -_CORE
    top = y0 if y0 < y1 else y1
    if not touches(terrain, HAZARDS, x0 - across, top - _CORE, x1 + across, y0 + y1 - top + RADIUS):
        return False
    return _touches_on_the_way(terrain, x0, y0, x1, y1)


def _touches_on_the_way(terrain: TileMap, x0: int, y0: int, x1: int, y1: int) -> bool:
    steps = max(abs(x1 - x0), abs(y1 - y0)) // _CHECK_EVERY + 1
    while steps:
        x0 += (x1 - x0) // steps
        y0 += (y1 - y0) // steps
        steps -= 1
        # The core reaches down to 1 px above the feet.
        if terrain.hazard_in(x0 - _CORE, y0 - _CORE, x0 + _CORE, y0 + RADIUS - 256):
            return True
    return False
