"""Loads a level to play by itself, behind the title. This scene is never drawn."""

from picoslope.game.routes import Route, ToTitle
from picoslope.game.scenes.base import Scene
from picoslope.game.scenes.demo import Demo
from picoslope.game.scenes.loading import load_play
from picoslope.game.shared import Shared
from picoslope.kit.sound import Sound


class LoadingDemo(Scene):
    def __init__(self, shared: Shared, turn: int) -> None:
        self._shared = shared
        self._turn = turn

    def load(self) -> "Scene | Route":
        """The player did not ask for a demo, and so is not told if it cannot be loaded."""
        shared = self._shared
        names = sorted(shared.assets.names("demos"))
        silence = Sound(lambda hertz: None)  # it may be playing to an empty room
        try:
            name = names[self._turn % len(names)]
            keys = shared.assets.read("demos/" + name)
            play = load_play(name, shared, silence, False)
        except (OSError, ValueError, ZeroDivisionError, MemoryError):
            return ToTitle(self._turn + 1)
        return Demo(shared.font, play, keys, self._turn)
