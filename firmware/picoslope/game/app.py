"""Our game: it loads one scene after another. `run` plays it.

What is imported at the top stays in a Pico's heap for good. The rest lasts only while it is in use.
"""

from picoslope.engine.buttons import A
from picoslope.game.routes import (
    Dismiss,
    Route,
    Scene,
    ToDemo,
    ToLevel,
    ToPlay,
    ToTitle,
    Unplayable,
)
from picoslope.game.shared import Shared
from picoslope.gfx.frame import FRAME_SIZE
from picoslope.kit.loop import run as run
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.kit.board import Board


class Game:
    """Runs one scene at a time, and follows the route that each returns to the next."""

    def __init__(self, board: "Board", first: "Route | None" = None) -> None:
        self.frame = bytearray(FRAME_SIZE)
        self.shared = Shared(board, first.level if isinstance(first, ToLevel) else None)
        self.scene = Scene()
        self._covered: list[Scene] = []  # the scenes behind a notice
        self.go(first or ToTitle())

    def update(self, buttons: int) -> None:
        shared = self.shared
        pad = shared.pad
        pad.update(buttons)
        route = self.scene.update(pad.held, pad.pressed)
        if route or shared.troubles.message:
            if isinstance(route, Dismiss):
                self.scene = self._covered.pop()
                pad.ignore(A)
            else:
                self.go(route)
                pad.ignore(pad.pressed)
        shared.sound.update()

    def keep(self) -> None:
        """Save whatever would be lost if the game were to end now. It can go on afterwards."""
        route = self.scene.keep()
        if route:
            self.go(route)

    def go(self, route: "Route | None") -> None:
        """Follow a route, if there is one. Then put any message for the player in front."""
        shared = self.shared
        shared.sound.hush()  # or the note would last as long as the loading does
        if route:
            self._load(route)
        if shared.troubles.message:
            from picoslope.game.scenes.notice import Notice

            self._covered.append(self.scene)
            self.scene = Notice(shared.font, shared.troubles.take_message())
        shared.board.after_loading()

    def _load(self, route: "Scene | Route") -> None:
        self.scene = Scene()  # first, so that the new one can have the old one's memory
        self._covered.clear()
        self.shared.sound.stop_looping_tune()
        while isinstance(route, Route):
            self.shared.board.before_loading()
            route = _follow(route, self.shared)
        self.scene = route


def _follow(route: Route, shared: Shared) -> Scene | Route:
    try:
        if not isinstance(route, ToPlay):
            from picoslope.game.scene_table import follow

            return follow(route, shared)
        if route.demo:
            from picoslope.game.scenes.demo import Demo

            return Demo(shared, route, *route.demo)
        from picoslope.game.scenes.play import Play

        return Play(shared, route, shared.sound)
    except (OSError, MemoryError, ValueError) as error:
        if isinstance(route, ToDemo):  # the player did not ask for it, and so is not told
            return ToTitle(route.turn + 1)
        if isinstance(route, ToPlay) and route.demo:
            return ToTitle(route.demo[0] + 1)
        if not isinstance(route, (ToLevel, ToPlay)):
            raise
        return Unplayable(shared.level, error)
