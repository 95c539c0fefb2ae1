"""Our game: it loads one scene after another. `run` plays it."""

from picoslope.engine.buttons import A
from picoslope.game.routes import Dismiss, Route, ToLevel, ToTitle
from picoslope.game.scenes.base import Scene, wipe_stack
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
        self._load(first or ToTitle(), True)
        self.go(None)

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
                wipe_stack()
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
            wipe_stack()
            self._load(route, False)
        if shared.troubles.message:
            from picoslope.game.scenes.notice import Notice

            self._covered.append(self.scene)
            self.scene = Notice(shared.font, shared.troubles.take_message())
        shared.board.after_loading()

    def _load(self, route: Route, at_power_on: bool) -> None:
        # Drop the old scene first, so that the new one can have its memory.
        self.scene = Scene()
        self._covered.clear()
        self.shared.sound.stop_looping_tune()
        loaded = self._make(route, at_power_on).load()
        if isinstance(loaded, Route):  # it could not be loaded, and says where to go instead
            self._load(loaded, False)
        else:
            self.scene = loaded

    def _make(self, route: Route, at_power_on: bool) -> Scene:
        self.shared.board.before_loading()
        from picoslope.game.scene_table import apply_settings, make_scene

        if at_power_on:
            apply_settings(self.shared)
        return make_scene(route, self.shared)
