"""Endless, drawn at half size so that a flyer can see where to land. Nothing here allocates."""

from picoslope.engine.buttons import TUCK, UP, A
from picoslope.engine.fixed import clamp
from picoslope.engine.heights import Heights
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.engine.terrain import Terrain
from picoslope.game import sound
from picoslope.game.effects import BURST, Effects
from picoslope.game.flight import BROKEN, CLEAN, LINK_POINTS, Flight
from picoslope.game.hud import Hud
from picoslope.game.look import Look
from picoslope.game.pause import LEAVE, RETRY, Pause
from picoslope.game.scene import ENDLESS, LOBBY, Scene
from picoslope.gfx.sprites import draw_sprite

if TYPE_CHECKING:
    from picoslope.game.loop import Game

_COLUMN = const(24)  # of the screen, where the body stays
_TOP = const(36)  # the row of the half-size hills that is at the top of the screen
_BOW = const(70)  # ticks after the time is up
_CHEER = const(40)  # ticks for which a clean landing is named


class _HalfSize(Terrain):
    def __init__(self, whole: Heights) -> None:
        super().__init__(0, whole.height >> 1)
        self._whole = whole

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        self._whole.paint_smaller(out, column, row, size, 1)


class Endless(Scene):
    def __init__(self, game: "Game") -> None:
        sprites = game.art("play")
        self._game = game
        self.flight = Flight(game.seed)
        self._picture = _HalfSize(self.flight.hills)
        self._effects = Effects(game, sprites)
        self._look = Look(game, "meadow")
        self._hud = Hud(sprites)
        self._pause = Pause(game)
        self._clean = sprites["clean"]
        self._plus = sprites["plus"]
        self._bow = self._cheer = 0

    def update(self, buttons: int, pressed: int) -> None:
        game = self._game
        flight = self.flight
        if flight.ticks_left == 0:
            buttons = 0
            self._bow += 1
            if self._bow == _BOW:
                game.go(LOBBY, flight.score)
        elif self._pause.on or (pressed == UP and buttons == UP):
            choice = self._pause.update(buttons, pressed)
            if choice == RETRY:
                game.go(ENDLESS)
            elif choice == LEAVE:
                game.go(LOBBY, flight.score)
            return
        news = flight.step(buttons & (A | TUCK) != 0)
        self._effects.update(flight.body)
        if self._cheer:
            self._cheer -= 1
        if news == CLEAN:
            self._cheer = _CHEER
            self._effects.puff(BURST, flight.body.x >> 8, flight.body.y >> 8)
            game.sound.play(sound.GEM)
        elif news == BROKEN:
            game.sound.play(sound.REFUSE)
        elif flight.ticks_left == 1:
            game.sound.play(sound.LOST)
        elif 0 < flight.ticks_left <= 300 and flight.ticks_left % 60 == 0:
            game.sound.play(sound.MOVE)

    def draw(self, frame: bytearray) -> None:
        flight = self.flight
        body = flight.body
        x = body.x >> 9
        left = clamp(x - _COLUMN, (flight.hills.left + 1) >> 1, (flight.hills.right >> 1) - 128)
        self._look.draw(frame, self._picture, left, _TOP)
        self._effects.draw(frame, left, _TOP, 1)
        # The character is not drawn smaller, so it stands 2 px further from the ground.
        y = (body.y >> 9) - _TOP - 2
        self._effects.hero.draw_at(frame, body, x - left, y if y > -1 else -1)
        self._hud.time(frame, flight.ticks_left)
        self._hud.number(frame, flight.score, 127)
        if flight.chain and flight.ticks_left:
            self._hud.number(frame, LINK_POINTS * flight.chain, 56)
            draw_sprite(frame, self._plus, 45, 1, 1)
        if self._pause.on:
            self._pause.draw(frame)
        elif flight.ticks_left == 0:
            self._game.font.centre(frame, b"TIME UP!", 1)
        elif not flight.started:
            self._game.font.centre(frame, b"HOLD A TO DIVE", 1)
        elif self._cheer:
            draw_sprite(frame, self._clean, 60, 1, 1)
