"""The rules of a level: from the start to the flag, against the clock. It draws nothing."""

from picoslope.engine.body import Body
from picoslope.engine.level import CHECKPOINT, GOAL, Level
from picoslope.engine.native import const
from picoslope.engine.states import OUT
from picoslope.game.things import Things, standing_place, touches_hazard

# What `step` can report, besides the kind of a mark that was touched.
LOST = const(-1)
BACK = const(-2)

_LONGEST = const(999 * 60)  # ticks; the clock stops here
_AWAY = const(24)  # ticks for which a lost body stays so, to show the player what happened


class Attempt:
    """Raises ValueError if the level has nowhere to start."""

    def __init__(self, level: Level) -> None:
        self.terrain = level.terrain
        self.things = Things(level.marks)
        self.body = Body(level.terrain)
        self._places = {-1: level.start}
        for index, mark in enumerate(level.marks):
            if mark[0] == CHECKPOINT:
                self._places[index] = standing_place(mark)
        self.restart()

    def restart(self) -> None:
        self.things.reset()
        self.finished = False
        self.come_back()

    def come_back(self) -> None:
        """To the last checkpoint, with the clock running on, or else to the very start."""
        self.away = 0
        x, y = self._places[self.things.checkpoint]
        if self.things.checkpoint < 0:
            self.body.place(x, y)
            self.things.reset()
            self.time = 0  # in ticks, from the first press
            return
        try:
            self.body.place(x, y)
        except ValueError:  # it has no ground, which `picoslope check` would have said
            self.restart()

    def step(self, buttons: int) -> int:
        """Advance by one tick. Returns what happened, or 0."""
        body = self.body
        if self.finished:
            body.step(0)
            return 0
        if (buttons or self.time) and self.time < _LONGEST:
            self.time += 1
        if self.away:
            self.away -= 1
            if self.away:
                return 0
            self.come_back()
            return BACK
        x = body.x
        y = body.y
        body.step(buttons)
        if body.state == OUT or touches_hazard(self.terrain, x, y, body.x, body.y):
            self.away = _AWAY
            return LOST
        news = self.things.touch(body, x, y)
        if news == GOAL:
            self.finished = True
            self.time = self.time or 1  # a time of 0 stands for none
        return news
