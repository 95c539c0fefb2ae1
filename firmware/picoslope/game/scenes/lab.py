"""The Lab: one slope, one body, and the forces on it."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import LEFT, RIGHT, A, B
from picoslope.engine.maths.fixed import clamp, shrink
from picoslope.engine.maths.trig import FINE, QUARTER, cos, fine_sin, sin
from picoslope.engine.sensing.sensors import PROBE, TILE
from picoslope.engine.slope import slope_pull
from picoslope.engine.terrain.heights import Heights
from picoslope.engine.tuning import Tuning
from picoslope.game.routes import LAB, Route, Scene, ToMenu
from picoslope.game.sounds import CHOOSE
from picoslope.game.views.arrows import draw_arrow
from picoslope.game.views.hero import Hero
from picoslope.game.widgets.choices import Choices
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box
from picoslope.gfx.sprites import Font
from picoslope.kit.assets import Assets
from picoslope.kit.sound import Sound
from picoslope.runtime import const

_SPAN = const(96)  # px of slope, of which the screen shows the middle
_PIVOT = const(112)  # the row that it tilts about
_LEFT = const(16)  # of the view
_TOP = const(84)
_PANEL = const(66)  # the column at which the words begin
_STEEPEST = const(32)  # binary degrees
_TRAVEL = const(14 * 256)  # from the middle, before the body is put back
_ARROW = const(34)  # px, for all of gravity

# The rows of the menu.
_CANCEL = const(0)
_METHOD = const(1)
_BACK = const(2)


class _Slope(Heights):
    """Straight ground in pixels, which also knows its exact angle, as a level's tiles do."""

    def __init__(self) -> None:
        super().__init__([_PIVOT] * _SPAN, 2 * _PIVOT)
        self.angle = 0

    def tilt(self, angle: int) -> None:
        self.angle = angle
        sine, cosine = sin(angle), cos(angle)
        for x in range(_SPAN):
            self.set_top(x, _PIVOT - ((2 * x + 1 - _SPAN) * sine + cosine) // (2 * cosine))

    def tile_angle(self, layer: int, x: int, y: int) -> int:
        return self.angle * FINE


class Lab(Scene):
    def __init__(self, assets: Assets, font: Font, sound: Sound) -> None:
        self._font = font
        self._sound = sound
        self._hero = Hero(assets.sprites("hero"))
        # Weak gravity, to give the eye time. The legs are off, so only the cancellation holds it.
        self._tuning = Tuning(gravity=4, walk_accel=0, run_drag=0, max_climb=64)
        self.slope = _Slope()
        self.slope.tilt(24)
        self._probing = False
        self._choices = Choices(font, sound, [b"", b"", b"BACK"])
        self._held = 0  # ticks for which Left or Right has been down
        self._new_body()

    def _new_body(self) -> None:
        self.body = Body(self.slope, self._tuning, PROBE if self._probing else TILE)
        self._choices.items[_CANCEL] = b"CANCEL ON" if self._tuning.grip else b"CANCEL OFF"
        self._choices.items[_METHOD] = b"BY PROBES" if self._probing else b"BY TILE"
        self._put_back()

    def _put_back(self) -> None:
        self.body.place(_SPAN // 2, _PIVOT - 16)

    def update(self, buttons: int, pressed: int) -> "Route | None":
        tilt = (1 if buttons & LEFT else 0) - (1 if buttons & RIGHT else 0)
        self._held = self._held % 300 + 1 if tilt else 0
        if self._held == 1 or (self._held > 12 and self._held % 3 == 0):
            self.slope.tilt(clamp(self.slope.angle + tilt, -_STEEPEST, _STEEPEST))
            self.body.place(self.body.x >> 8, _PIVOT - 40, self.body.speed)
        if pressed & B or (pressed & A and self._choices.chosen == _BACK):
            return ToMenu(LAB)
        if pressed & A:
            self._sound.play(CHOOSE)
            if self._choices.chosen == _CANCEL:
                self._tuning.set("grip", 256 - self._tuning.grip)
            else:
                self._probing = not self._probing
            self._new_body()
        self._choices.update(pressed)
        self.body.step(0)
        self._hero.update(self.body)
        if abs(self.body.x - (_SPAN << 7)) > _TRAVEL:
            self._put_back()
        return None

    def draw(self, frame: bytearray) -> None:
        fill_box(frame, 0, 0, WIDTH, HEIGHT, 0)
        for x in range(_PANEL - 3):
            y = self.slope.top(_LEFT + x) - _TOP
            fill_box(frame, x, y, x + 1, y + 2, 1)
        self._draw_forces(frame)
        self._hero.draw(
            frame, self.body, (self.body.x + 128 >> 8) - _LEFT, (self.body.y + 128 >> 8) - _TOP
        )
        self._draw_panel(frame)

    def _draw_forces(self, frame: bytearray) -> None:
        """The arrows come from the angle that the body has read, and the physics' own function."""
        body = self.body
        x = ((body.x + 128) >> 8) - _LEFT
        y = ((body.y + 128) >> 8) - _TOP
        sine, cosine = fine_sin(body.fine_angle), fine_sin(body.fine_angle + QUARTER)
        pull = slope_pull(_ARROW, sine, 0)  # in 1/256 px
        cancel = slope_pull(_ARROW, sine, self._tuning.grip) - pull
        press = shrink(_ARROW * cosine, 6)
        draw_arrow(frame, x, y, shrink(press * sine, 22), shrink(press * cosine, 22), True)
        draw_arrow(frame, x, y, shrink(pull * cosine, 22), shrink(-pull * sine, 22), True)
        draw_arrow(frame, x, y, 0, _ARROW, False)
        self._font.draw(frame, b"G", x + (-8 if sine > 0 else 5), y + _ARROW - 5)
        across, down = shrink(cancel * cosine, 22), shrink(-cancel * sine, 22)
        if across:
            draw_arrow(frame, x, y, across, down, False)
            self._font.draw(
                frame, b"F", x + across + (-8 if across > 0 else 4), max(1, y + down - 11)
            )

    def _draw_panel(self, frame: bytearray) -> None:
        font = self._font
        angle = self.slope.angle
        fill_box(frame, _PANEL - 3, 0, WIDTH, HEIGHT, 0)
        lines = (
            f"{_tenths(shrink(angle * 3600, 8))}*  {angle} BD",
            f"READS {_tenths(shrink(self.body.fine_angle * 10, 4))}",
            f"SPEED {abs(self.body.speed)}",
        )
        for row, line in enumerate(lines):
            font.draw(frame, line.encode(), _PANEL, 1 + 10 * row)
        fill_box(frame, _PANEL, 31, WIDTH, 32, 1)
        self._choices.draw(frame, _PANEL, 35, 3)


def _tenths(value: int) -> str:
    return ("-" if value < 0 else "") + f"{abs(value) // 10}.{abs(value) % 10}"
