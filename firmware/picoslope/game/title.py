"""The title screen: the character rolls to and fro in a bowl, on the real physics."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, A
from picoslope.engine.level import Level
from picoslope.engine.native import TYPE_CHECKING
from picoslope.engine.tuning import Tuning
from picoslope.game.scene import Scene
from picoslope.gfx.sprites import draw_sprite

if TYPE_CHECKING:
    from picoslope.game.loop import Game

_CAPTIONS = (b"PRESS A", b"A: JUMP", b"PRESS A", b"DOWN: TUCK")
_BUTTONS = (b"LEFT", b"RIGHT", b"UP", b"DOWN", b"A", b"B")  # in the order of their bits


class Title(Scene):
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._logo = game.sprites["logo"]
        level = Level(game.board.read("title.lvl"))
        self._terrain = level.terrain
        self._body = Body(level.terrain, Tuning(roll_friction=0, dive=0, gravity=16))
        self._body.place(*level.start)
        self._ticks = 0

    def update(self, buttons: int, pressed: int) -> None:
        self._ticks = (self._ticks + 1) & 511
        self._body.step(DOWN)
        self._game.hero.update(self._body)
        if pressed & A:
            self._game.choose_level()

    def draw(self, frame: bytearray) -> None:
        game = self._game
        game.scenery.draw(frame, self._terrain, 0, 0)
        draw_sprite(frame, self._logo, 65 - (self._logo[0] >> 1), 3, 1)
        game.font.centre(frame, self._caption(), 25)
        game.hero.draw(frame, self._body, 0, 0)

    def _caption(self) -> bytes:
        """A switch that is fitted sideways is always closed, so name each such button in turn."""
        stuck = self._game.board.stuck_buttons()
        if not stuck:
            return _CAPTIONS[self._ticks >> 7]
        names = [_BUTTONS[bit] for bit in range(len(_BUTTONS)) if stuck >> bit & 1]
        return b"STUCK BUTTON: " + names[(self._ticks >> 6) % len(names)]
