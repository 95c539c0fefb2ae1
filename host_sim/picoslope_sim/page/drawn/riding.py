"""Our game, started in a sketch. It notes the buttons and the path of each run."""

import io

from picoslope.engine.buttons import UP
from picoslope.game.app import Game
from picoslope.game.routes import Route, ToLevel, ToLevelMenu, ToPlay, ToResults
from picoslope.game.rules.splits import splits_of
from picoslope.game.scene_table import follow
from picoslope.game.scenes.play import Play
from picoslope.game.shared import Shared
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.sketch.model import LONGEST_RUN

if TYPE_CHECKING:
    from collections.abc import Callable

    from picoslope.kit.board import Board

_TRAIL_EVERY = 2  # ticks


class Ride:
    """A compiled sketch, and what is to become of its runs."""

    def __init__(self, name: str, level: bytes) -> None:
        self.name, self.level = name, level
        self.rival: tuple[int, bytes] | None = None  # the time and the path of a run to race
        # This is given each time and its run. Without it no time is set, and the goal is a way out.
        self.finished: Callable[[int, bytes], None] | None = None
        self.left: Callable[[], None] | None = None  # takes the place of the menu of levels
        self.trails: list[list[int]] = [[], []]  # x and y by turns, of the last two runs

    def game(self, board: "Board", name: str) -> Game:
        return RiddenGame(board, name, self)


class RiddenGame(Game):
    """`name` is what the board calls the ride's level."""

    def __init__(self, board: "Board", name: str, ride: Ride) -> None:
        self._name, self._ride = name, ride
        super().__init__(board, ToLevel(name))

    def go(self, route: "Route | None") -> None:
        ride = self._ride
        if isinstance(route, Route) and route.level == self._name:
            if isinstance(route, ToLevel):
                self.scene = _NotedPlay(self.shared, self._race(route), ride.trails)
                route = None
            elif isinstance(route, ToResults) and ride.finished:
                assert isinstance(self.scene, _NotedPlay)
                ride.finished(route.ticks, bytes(self.scene.run))
            elif isinstance(route, (ToResults, ToLevelMenu)) and ride.left:
                ride.left()
                return
        super().go(route)

    def _race(self, route: ToLevel) -> ToPlay:
        race = follow(route, self.shared)
        assert isinstance(race, ToPlay)
        if self._ride.rival:
            path = self._ride.rival[1]
            race.ghost = io.BytesIO(path), len(path)
            race.splits = splits_of(race.opened, *race.ghost)
        return race


class _NotedPlay(Play):
    def __init__(self, shared: Shared, race: ToPlay, trails: list[list[int]]) -> None:
        super().__init__(shared, race, shared.sound)
        self.run = bytearray()
        self._trails = trails
        self._returned = 0  # UP, if the pause menu has just gone back to the checkpoint

    def update(self, buttons: int, pressed: int) -> "Route | None":
        was_paused, safe_ticks = self.pause.on, self.attempt.safe_ticks
        route = super().update(buttons, pressed)
        if was_paused and self.attempt.safe_ticks > safe_ticks:
            self._returned = UP
        return route

    def step(self, buttons: int) -> None:
        attempt = self.attempt
        if buttons and not attempt.time:
            self.run, self._returned = bytearray(), 0
            self._trails[:] = [self._trails[1], []]
        if (buttons or attempt.time) and not attempt.finished and len(self.run) <= LONGEST_RUN:
            self.run.append(buttons | self._returned)
            self._returned = 0
            if attempt.time % _TRAIL_EVERY == 0:
                self._trails[1].extend((self.body.x >> 8, self.body.y >> 8))
        super().step(buttons)
