"""A scene is one screen of the game. It moves on by calling `game.go` with one of these."""

from picoslope.engine.native import const

TITLE = const(0)
DEMO = const(1)
MENU = const(2)
SELECT = const(3)  # the campaign's levels or the owner's, as `game.level` says
PLAY = const(4)
RESULTS = const(5)
LOBBY = const(6)  # before and after a run of Endless
ENDLESS = const(7)
LAB = const(8)
SETTINGS = const(9)


class Scene:
    def update(self, buttons: int, pressed: int) -> None:
        """Advance one tick. `pressed` is the buttons that were up in the tick before."""
        raise NotImplementedError

    def draw(self, frame: bytearray) -> None:
        """Draw all of the frame. It must change nothing else, because frames can be skipped."""
        raise NotImplementedError
