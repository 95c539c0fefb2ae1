"""Runs someone else's game in place of ours. docs/engine.md says what it must provide."""

from picoslope.engine.level import Level
from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.catalogue import OWN_LEVELS
from picoslope.gfx.frame import FRAME_SIZE
from picoslope.gfx.sprites import load_sprites
from picoslope.gfx.text import Font

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from picoslope.game.board import Board


class Lettering(Font):
    """Takes `str` too, which allocates."""

    def draw(self, frame: bytearray, text: "bytes | str", x: int, y: int) -> int:
        return Font.draw(self, frame, text.encode() if isinstance(text, str) else text, x, y)


class Kit:
    """What a game is given to start with."""

    def __init__(self, board: "Board") -> None:
        self._board = board
        self.font = Lettering(load_sprites(board.read("art/font")))

    def level(self, name: str) -> Level:
        known = []
        for folder in (OWN_LEVELS, "levels"):
            known += [file[:-4] for file in self._board.names(folder)]
            if name in known:
                return Level(self._board.read(f"{folder}/{name}.lvl"))
        raise ValueError(f"no level is called {name}: use --levels, or one of {', '.join(known)}")


class OwnGame:
    """Has what `loop.run` needs of a game."""

    def __init__(self, board: "Board", make: "Callable[[Kit], Any]") -> None:
        self.frame = bytearray(FRAME_SIZE)
        self.scene = make(Kit(board))
        self.update = self.scene.update
        board.tidy()
