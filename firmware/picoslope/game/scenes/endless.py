"""Playing Endless. Nothing here allocates, but for saving a best when the run pauses or ends."""

from picoslope.audio import make_sound
from picoslope.engine.buttons import TUCK, UP, A
from picoslope.engine.states import AIR
from picoslope.engine.terrain.level import LOOKS
from picoslope.game import sounds
from picoslope.game.routes import Route, Scene, ToEndless, ToEndlessMenu
from picoslope.game.rules.endless_rules import BROKEN, CLEAN, FEVER, LAUNCHED, EndlessRun
from picoslope.game.views.hero import BURST, Effects, Hero
from picoslope.game.views.hud import Hud
from picoslope.game.views.look import Look, invert
from picoslope.game.views.panorama import COLUMN, Panorama
from picoslope.game.widgets.choices import LEAVE, RETRY, Pause
from picoslope.gfx.sprites import Font, draw_sprite
from picoslope.kit.assets import Assets
from picoslope.kit.loop import Pad
from picoslope.kit.sound import Sound
from picoslope.runtime import TYPE_CHECKING, const, len

if TYPE_CHECKING:
    from collections.abc import Callable

    from picoslope.game.storage.saves import Saves

_END_PAUSE_TICKS = const(70)  # after the time is up
_CHEER_TICKS = const(40)  # for which a clean landing is named
_LAND = const(4096)  # px, after which the scenery and the tune are those of the next world
_FEVER_SOUND = make_sound("660*2 880*2 1100*2 1320*2 1760*2 2200*2 2640*6")


class Endless(Scene):
    """`tidy` puts memory in order for play, after a save."""

    def __init__(
        self, assets: Assets, saves: "Saves", tidy: "Callable[[], None]", font: Font,
        sound: Sound, pad: Pad, seed: int,
    ) -> None:  # fmt: skip
        self._saves = saves
        self._tidy = tidy
        self._best_before = self._best = saves.load([seed]).scores.get(seed, 0)
        sprites = assets.sprites("looks")
        self._looks = [Look(sprites, name) for name in LOOKS]
        self._tunes = [assets.tune(name) for name in LOOKS]
        self.land = 0  # which of those it is in
        sound.play_tune(self._tunes[0])
        self._font = font
        self._sound = sound
        self.seed = seed
        self.run = EndlessRun(seed)
        self.view = Panorama(self.run.hills, self.run.body)
        self._hero = Hero(assets.sprites("hero"))
        sprites = assets.sprites("play")
        self._effects = Effects(sprites, sound, self._hero)
        self._hud = Hud(sprites)
        self.pause = Pause(font, sound, pad)
        sprites = assets.sprites("endless")
        self._clean = sprites["clean"]
        self._fever = sprites["fever"]
        self._plus = sprites["plus"]
        self._haloes = (sprites["halo0"], sprites["halo1"])
        self._ticks_over = 0  # since the time ran out
        self._cheer_ticks = 0

    def update(self, buttons: int, pressed: int) -> "Route | None":
        run = self.run
        if self.pause.on or (pressed & UP and run.ticks_left):
            self.keep()  # a pause is where a handheld is switched off
            choice = self.pause.update(buttons, pressed, False)
            if choice == RETRY:
                return ToEndless(self.seed)
            is_over = choice == LEAVE
        elif run.ticks_left:
            self._step(buttons & (A | TUCK) != 0)
            is_over = False
        else:
            self.keep()
            self._ticks_over += 1
            self._step(False)
            is_over = self._ticks_over == _END_PAUSE_TICKS
        return ToEndlessMenu(run.score, self._best_before) if is_over else None

    def keep(self) -> None:
        if self.run.score > self._best:
            self._sound.hush()
            self._saves.save_score(self.seed, self.run.score)
            self._best = self.run.score
            self._tidy()

    def _step(self, diving: bool) -> None:
        run = self.run
        landing = run.step(diving)
        self._effects.update(run.body, run.events, run.body.impact)
        self.view.follow(run.body)
        land = run.travelled // _LAND % len(self._looks)
        if land != self.land:
            self.land = land
            self._sound.play_tune(self._tunes[land])
        if self._cheer_ticks:
            self._cheer_ticks -= 1
        if landing == CLEAN or landing == FEVER:
            self._cheer_ticks = _CHEER_TICKS
            self._effects.puff(BURST, run.body)
            self._sound.play(sounds.GEM if landing == CLEAN else _FEVER_SOUND)
        elif landing == LAUNCHED:
            self._sound.play(sounds.BOOST)
        elif landing == BROKEN:
            self._sound.play(sounds.REFUSE)
        elif run.ticks_left == 1:
            self._sound.stop_tune()
            self._sound.play(sounds.LOST)
        elif 0 < run.ticks_left <= 300 and run.ticks_left % 60 == 0:  # the last five seconds
            self._sound.play(sounds.MOVE)

    def draw(self, frame: bytearray) -> None:
        run = self.run
        body = run.body
        view = self.view
        look = self._looks[self.land]
        view.draw(frame)
        look.finish(frame, run.travelled >> 1)
        if body.state == AIR:
            look.draw_specks(frame, run.travelled >> 2, view.top)
        scale = view.scale
        self._effects.draw(frame, body, view.left * scale, view.top * scale, scale)
        y = body.y // scale - view.top
        y = y if y > 1 else 1
        self._hero.draw(frame, body, COLUMN, y, True)
        if run.in_fever:
            draw_sprite(frame, self._haloes[run.ticks_left >> 2 & 1], COLUMN - 7, y - 8, 1)
        self._draw_figures_and_words(frame)
        if look.is_negative:
            invert(frame)

    def _draw_figures_and_words(self, frame: bytearray) -> None:
        run = self.run
        self._hud.time(frame, run.ticks_left)
        self._hud.number(frame, run.score, 127)
        if run.chain and run.ticks_left:
            self._hud.number(frame, run.link_points(), 56)
            draw_sprite(frame, self._plus, 41, 1, 1)
        if self.pause.on:
            self.pause.draw(frame)
        elif run.ticks_left == 0:
            self._font.centre(frame, b"TIME UP!", 1)
        elif not run.started:
            self._font.centre(frame, b"HOLD A TO DIVE", 1)
        elif run.in_fever:
            draw_sprite(frame, self._fever, 60, 1, 1)
        elif self._cheer_ticks:
            draw_sprite(frame, self._clean, 60, 1, 1)
