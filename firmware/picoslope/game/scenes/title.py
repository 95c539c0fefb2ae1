"""The title screen: the character rolls to and fro in a bowl, on the real physics."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, A
from picoslope.engine.terrain.level import Level
from picoslope.engine.tuning import Tuning
from picoslope.game.routes import Route, Scene, ToDemo, ToMenu
from picoslope.game.sounds import CHOOSE
from picoslope.game.views.hero import Hero
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import Font, draw_sprite
from picoslope.kit.assets import Assets
from picoslope.kit.sound import Sound
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable

_IDLE_TICKS = const(8 * 60)  # with no press, before the demo
_BUTTONS = (b"LEFT", b"RIGHT", b"UP", b"DOWN", b"A", b"B")  # in the order of their bits


class Title(Scene):
    def __init__(
        self,
        assets: Assets,
        font: Font,
        scenery: Scenery,
        sound: Sound,
        stuck_buttons: "Callable[[], int]",
        demo_turn: int,
    ) -> None:
        self._font = font
        self._sound = sound
        self._scenery = scenery
        self._stuck_buttons = stuck_buttons
        self._demo_turn = demo_turn
        self._hero = Hero(assets.sprites("hero"))
        self._logo = assets.sprites("logo")["logo"]
        level = Level(assets.read("title.lvl"))
        self._terrain = level.terrain
        self._body = Body(level.terrain, Tuning(roll_friction=0, dive=0, gravity=16))
        self._body.place(*level.start)
        self._ticks = 0
        if not demo_turn:  # or else it may be playing to an empty room
            sound.play_tune(assets.tune("title"), False)

    def update(self, buttons: int, pressed: int) -> "Route | None":
        self._ticks = 0 if pressed else self._ticks + 1
        self._body.step(DOWN)
        self._hero.update(self._body)
        if pressed & A:
            self._sound.play(CHOOSE)
            return ToMenu()
        return ToDemo(self._demo_turn) if self._ticks == _IDLE_TICKS else None

    def draw(self, frame: bytearray) -> None:
        self._scenery.draw(frame, self._terrain, 0, 0)
        draw_sprite(frame, self._logo, 65 - (self._logo[0] >> 1), 3, 1)
        self._font.centre(frame, self._caption(), 25)
        self._hero.draw(frame, self._body, self._body.x + 128 >> 8, self._body.y + 128 >> 8)

    def _caption(self) -> bytes:
        """A switch that is fitted sideways is always closed, so name each such button in turn."""
        stuck = self._stuck_buttons()
        if not stuck:
            return b"PRESS A"
        names = [_BUTTONS[bit] for bit in range(len(_BUTTONS)) if stuck >> bit & 1]
        return b"STUCK BUTTON: " + names[(self._ticks >> 6) % len(names)]
