"""The game's loop, and the little that outlasts a scene."""

from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.scene import TITLE, Scene
from picoslope.game.sound import Sound
from picoslope.gfx.frame import FRAME_SIZE
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import load_sprites
from picoslope.gfx.text import Font

if TYPE_CHECKING:
    from typing import Any

    from picoslope.game.board import Board
    from picoslope.game.own_game import OwnGame
    from picoslope.game.saves import Saves


class Game:
    """It starts at the scene `first`. `level` is a level's name, as catalogue.py describes."""

    def __init__(self, board: "Board", first: int = TITLE, level: str = "", seed: int = 1) -> None:
        self.board = board
        self.frame = bytearray(FRAME_SIZE)
        self.font = Font(self.art("font"))
        self.scenery = Scenery()
        self.sound = Sound(board)
        self.level = level  # the one last chosen
        self.seed = seed  # of Endless
        self.left_out: list[str] = []  # levels that turned out to be damaged
        self.message = ""  # for the player, before anything else happens
        self.unsaved = b""  # progress that could not be written
        self.scene = Scene()
        self._held = 0
        self._left_over = 0  # buttons still down from the scene before, which this one ignores
        self.go(first)
        self._change_scene(True)
        board.tidy()

    def art(self, sheet: str) -> dict[str, bytes]:
        return load_sprites(self.board.read("art/" + sheet))

    def saves(self) -> "Saves":
        from picoslope.game.saves import Saves

        return Saves(self.board.saves(), self)

    def go(self, scene: int, news: "Any" = None) -> None:  # noqa: ANN401
        """Change scene when this tick ends. `news` is what the next should know of this one."""
        self._next = scene
        self._news = news

    def ignore(self, buttons: int) -> None:
        """Until they are let go: the A that ends a pause must not also jump."""
        self._left_over |= buttons

    def update(self, buttons: int) -> None:
        pressed = buttons & ~self._held
        self._held = buttons
        self._left_over &= buttons
        self.scene.update(buttons & ~self._left_over, pressed)
        if self._next >= 0 or self.message:
            self._change_scene(False)
            self.ignore(pressed)
            self.board.tidy()  # here, where nothing is left of the loading
        self.sound.update()

    def _change_scene(self, starting: bool) -> None:
        """Only one scene is in memory at a time, and that goes for its code too."""
        board = self.board
        board.tone(0)  # or it would last as long as the loading does
        if self._next >= 0:
            self.scene = Scene()
            board.clear()
            from picoslope.game.stage import make_scene

            if starting:
                self.saves().progress.apply(self)
            self.scene = make_scene(self, self._next, self._news)
            self.go(-1)
        if self.message:
            from picoslope.game.notice import Notice

            self.scene = Notice(self, self.message, self.scene)
            self.message = ""


def run(game: "Game | OwnGame", board: "Board") -> None:
    """Play until the board says to stop. A slow frame costs pictures, never ticks of physics."""
    while True:
        ticks = board.wait()
        if ticks == 0:
            return
        for _ in range(ticks):
            game.update(board.buttons())
        game.scene.draw(game.frame)
        board.present(game.frame)
