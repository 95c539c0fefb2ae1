"""The game's loop, and what its scenes share."""

from picoslope.engine.level import Level
from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.hero import Hero
from picoslope.game.menu import OWN_LEVELS, Menu, level_title
from picoslope.game.notice import Notice
from picoslope.game.play import Play
from picoslope.game.scene import Scene
from picoslope.game.title import Title
from picoslope.gfx.frame import FRAME_SIZE
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import load_sprites
from picoslope.gfx.text import Font

if TYPE_CHECKING:
    from picoslope.game.board import Board
    from picoslope.game.own_game import OwnGame


class Game:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.frame = bytearray(FRAME_SIZE)
        self.sprites = load_sprites(board.read("sprites.bin"))
        self.font = Font(self.sprites)
        self.hero = Hero(self.sprites)
        self.scenery = Scenery()
        built_in = str(board.read("levels.txt"), "utf-8").split()
        own = sorted(name for name in board.names(OWN_LEVELS) if name.lower().endswith(".lvl"))
        self.levels = [f"levels/{name}.lvl" for name in built_in]
        self.levels += [f"{OWN_LEVELS}/{name}" for name in own]
        self._menu = Menu(self)  # now, so that it never splits the room that a level needs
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

    def choose_level(self) -> None:
        if len(self.levels) > 1:
            self.scene = self._menu
        elif self.levels:
            self.start_level(self.levels[0])
        else:
            self.scene = Notice(self, "No level can be played. Flash the game again.")

    def leave_level(self) -> None:
        self.scene = self._menu if len(self.levels) > 1 else Title(self)

    def start_level(self, path: str) -> None:
        """One that cannot be played is reported, and left out of the menu from then on."""
        try:
            self.scene = Play(self, Level(self.board.read(path)))
            return
        except OSError:
            reason = "it is missing"
        except MemoryError:
            reason = "it is too large"
        except ValueError as error:
            reason = str(error)
        message = f"Cannot play {level_title(path)}: {reason}. Flash it again."
        print("picoslope:", message)
        self._menu.leave_out(path)
        self.scene = Notice(self, message)


def run(game: "Game | OwnGame", board: "Board") -> None:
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
