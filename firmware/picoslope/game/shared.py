"""The few things that outlast a scene. scene_table.py hands each scene the ones that it uses."""

# Nearly every scene needs these three, so their code stays too.
import picoslope.engine.body
import picoslope.engine.terrain.tiles
import picoslope.game.sounds  # noqa: F401
from picoslope.engine.terrain.level import Level
from picoslope.engine.terrain.pages import Room
from picoslope.game.quick_scroll import scroll_words, shunt_words
from picoslope.game.routes import Route
from picoslope.game.troubles import Troubles
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import Font
from picoslope.kit.assets import Assets
from picoslope.kit.loop import Pad
from picoslope.kit.sound import Sound
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from picoslope.kit.board import Board

# Bytes: two minutes, with room for over a hundred returns to a checkpoint. See rules/ghost.py.
LONGEST_PATH = const(4096)


class Shared:
    def __init__(self, board: "Board", invited: "str | None") -> None:
        self.board = board
        self.invited = invited  # the level that the game was started in, as by a link
        self.assets = Assets(board)
        self.font = Font(self.assets.sprites("font"))
        self.scenery = Scenery(scroll_words, shunt_words)
        self.sound = Sound(board.tone)
        self.pad = Pad()
        self.troubles = Troubles()
        self.has_settings = False  # whether those in the save have taken effect
        self.level = ""  # the last that was chosen
        self.seed = 1  # of Endless
        # All that is large is set aside now, so that the heap's shape can never keep a level out.
        self._ground_room = Room()
        self.run_room = bytearray(LONGEST_PATH)

    def open_level(self, path: str) -> Level:
        return Level(self.board.open_level(path), self._ground_room)

    def remember(self, route: Route) -> None:
        if route.level is not None:
            self.level = route.level
        if route.seed is not None:
            self.seed = route.seed
