"""The few things that outlast a scene. scene_table.py hands each scene the ones that it uses."""

# What is loaded before the first scene stays for them all. A package stays for good in any case, so
# one that a level was first to need would lie in the middle of the heap, in the way of the next.
import picoslope.engine
import picoslope.engine.sensing
import picoslope.engine.terrain
import picoslope.engine.world
import picoslope.game.storage
import picoslope.game.views
import picoslope.game.widgets  # noqa: F401
from picoslope.game.quick_scroll import scroll_words
from picoslope.game.routes import Route
from picoslope.game.troubles import Troubles
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.text import Font
from picoslope.kit.assets import Assets
from picoslope.kit.pad import Pad
from picoslope.kit.sound import Sound
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.kit.board import Board


class Shared:
    def __init__(self, board: "Board", invited: "str | None") -> None:
        self.board = board
        self.invited = invited  # the level that the game was started in, as by a link
        self.assets = Assets(board)
        self.font = Font(self.assets.sprites("font"))
        self.scenery = Scenery(scroll_words)
        self.sound = Sound(board.tone)
        self.pad = Pad()
        self.troubles = Troubles()
        self.level = ""  # the last that was chosen
        self.seed = 1  # of Endless

    def remember(self, route: Route) -> None:
        if route.level is not None:
            self.level = route.level
        if route.seed is not None:
            self.seed = route.seed
