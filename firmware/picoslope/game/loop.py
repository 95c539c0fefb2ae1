"""The game's loop, and what its scenes share."""

from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.hero import Hero
from picoslope.game.scene import Scene
from picoslope.game.title import Title
from picoslope.gfx.frame import FRAME_SIZE
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import load_sprites
from picoslope.gfx.text import Font

if TYPE_CHECKING:
    from picoslope.game.board import Board


class Game:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.frame = bytearray(FRAME_SIZE)
        self.sprites = load_sprites(board.read("sprites.bin"))
        self.font = Font(self.sprites)
        self.hero = Hero(self.sprites)
        self.scenery = Scenery()
        self.levels = str(board.read("levels.txt"), "utf-8").split()
        self.scene: Scene = Title(self)
        self._held = 0
        self._left_over = 0  # buttons still down from the scene before, which this one ignores

    def update(self, buttons: int) -> None:
        pressed = buttons & ~self._held
        self._held = buttons
        self._left_over &= buttons
        scene = self.scene
        scene.update(buttons & ~self._left_over, pressed)
        if self.scene is not scene:
            self._left_over = pressed

    def show_title(self) -> None:
        self.scene = Title(self)


def run(game: Game, board: "Board") -> None:
    """Play until the board says to stop. A slow frame costs pictures, never ticks of physics."""
    scene = None
    while True:
        ticks = board.wait()
        if ticks == 0:
            return
        for _ in range(ticks):
            game.update(board.buttons())
        if game.scene is not scene:
            scene = game.scene
            board.tidy()
        scene.draw(game.frame)
        board.present(game.frame)
