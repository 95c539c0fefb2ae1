"""The title screen: the character rolls to and fro in a bowl, on the real physics."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, A
from picoslope.engine.level import Level
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.engine.tuning import Tuning
from picoslope.game.hero import Hero
from picoslope.game.scene import DEMO, MENU, Scene
from picoslope.game.sound import CHOOSE
from picoslope.gfx.sprites import draw_sprite

if TYPE_CHECKING:
    from picoslope.game.loop import Game

_PATIENCE = const(8 * 60)  # ticks with no press, before the demo
_BUTTONS = (b"LEFT", b"RIGHT", b"UP", b"DOWN", b"A", b"B")  # in the order of their bits


class Title(Scene):
    def __init__(self, game: "Game", demo: int) -> None:
        self._game = game
        self._demo = demo  # whose turn is next
        self._hero = Hero(game.art("hero"))
        self._logo = game.art("logo")["logo"]
        level = Level(game.board.read("title.lvl"))
        self._terrain = level.terrain
        self._body = Body(level.terrain, Tuning(roll_friction=0, dive=0, gravity=16))
        self._body.place(*level.start)
        self._ticks = 0

    def update(self, buttons: int, pressed: int) -> None:
        self._ticks = 0 if pressed else self._ticks + 1
        self._body.step(DOWN)
        self._hero.update(self._body)
        if pressed & A:
            self._game.sound.play(CHOOSE)
            self._game.go(MENU)
        elif self._ticks == _PATIENCE:
            self._game.go(DEMO, self._demo)

    def draw(self, frame: bytearray) -> None:
        game = self._game
        game.scenery.draw(frame, self._terrain, 0, 0)
        draw_sprite(frame, self._logo, 65 - (self._logo[0] >> 1), 3, 1)
        game.font.centre(frame, self._caption(), 25)
        self._hero.draw(frame, self._body, 0, 0)

    def _caption(self) -> bytes:
        """A switch that is fitted sideways is always closed, so name each such button in turn."""
        stuck = self._game.board.stuck_buttons()
        if not stuck:
            return b"PRESS A"
        names = [_BUTTONS[bit] for bit in range(len(_BUTTONS)) if stuck >> bit & 1]
        return b"STUCK BUTTON: " + names[(self._ticks >> 6) % len(names)]
