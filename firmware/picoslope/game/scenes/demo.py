"""What the title plays when it is left alone: one level's proof run, from each world in turn."""

from picoslope.game.routes import Route, Scene, ToPlay, ToTitle
from picoslope.game.scenes.play import Play
from picoslope.game.shared import Shared
from picoslope.kit.sound import Sound
from picoslope.runtime import const

_GOAL_PAUSE_TICKS = const(60)


class Demo(Scene):
    """`keys` is the buttons of each tick."""

    def __init__(self, shared: Shared, route: ToPlay, turn: int, keys: bytes) -> None:
        self._font = shared.font
        self._play = Play(shared, route, Sound(lambda hertz: None))  # the room may be empty
        self._keys = keys
        self._turn = turn
        self._tick = 0

    def update(self, buttons: int, pressed: int) -> "Route | None":
        self._play.step(self._keys[self._tick] if self._tick < len(self._keys) else 0)
        self._tick += 1
        if pressed or self._tick == len(self._keys) + _GOAL_PAUSE_TICKS:
            return ToTitle((self._turn + 1) & 255)
        return None

    def draw(self, frame: bytearray) -> None:
        self._play.draw(frame)
        self._font.centre(frame, b"PRESS A" if self._tick & 64 else b"DEMO", 56)
