"""Playing a level, beside the ghost of the best run. Until it is over, nothing allocates."""

from picoslope.engine.buttons import UP
from picoslope.engine.level import CHECKPOINT, GEM, GOAL
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.game import sound
from picoslope.game.attempt import BACK, LOST, Attempt
from picoslope.game.effects import BURST, Effects
from picoslope.game.ghost import Ghost, Recorder
from picoslope.game.hud import Hud
from picoslope.game.look import Look
from picoslope.game.pause import LEAVE, RETRY, Pause
from picoslope.game.scene import RESULTS, SELECT, Scene
from picoslope.gfx.camera import Camera
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box, put_page

if TYPE_CHECKING:
    from picoslope.game.loop import Game

AT_THE_GOAL = const(-2)  # among the signs

_BOW = const(50)  # ticks at the goal, before the results
_READ = const(30)  # ticks for which a sign stays, after the body has passed it
_LONGEST_PATH = const(3000)  # bytes: 100 s
_FOR_CUTS = const(64)  # bytes, for the times that a lost body is put back


class Play(Scene):
    """`best` is the time to beat, or 0, and `path` is its ghost's. `signs` are pages."""

    def __init__(
        self, game: "Game", attempt: Attempt, look: str, signs: dict[int, bytes], best: int,
        path: bytes,
    ) -> None:  # fmt: skip
        sprites = game.art("play")
        self._game = game
        self.attempt = attempt
        self.body = attempt.body
        self.camera = Camera(attempt.terrain)
        self.ghost = Ghost(path, sprites)
        # A run that is slower than the best will not be kept.
        self._recorder = Recorder(min(_LONGEST_PATH, best // 2 + _FOR_CUTS if best else 9999))
        self._effects = Effects(game, sprites)
        self._look = Look(game, look)
        self._hud = Hud(sprites)
        self._pause = Pause(game)
        self._signs = signs
        self._pictures = {
            kind: [sprites[name + "0"], sprites[name + "1"]]
            for kind, name in ((GOAL, "flag"), (GEM, "gem"), (CHECKPOINT, "post"))
        }
        self._age = self._bow = self._sign = 0
        self._come_back()

    def _come_back(self) -> None:
        self.camera.cut_to(self.body)
        self._cut = True
        self._reading = 0
        if self.attempt.time == 0:
            self.ghost.restart()
            self._recorder.note(self.body, 0, True)

    def update(self, buttons: int, pressed: int) -> None:
        attempt = self.attempt
        if attempt.finished:
            self._bow += 1
            if self._bow == _BOW:
                self._game.go(RESULTS, self._outcome())
        elif self._pause.on or (pressed == UP and buttons == UP):
            choice = self._pause.update(buttons, pressed)
            if choice == RETRY:
                attempt.restart()
                self._come_back()
            elif choice == LEAVE:
                self._game.go(SELECT)
            return
        self.step(buttons & ~UP)

    def _outcome(self) -> tuple[int, int, bytes]:
        return self.attempt.time, self.attempt.things.gems, self._recorder.path()

    def step(self, buttons: int) -> None:
        attempt = self.attempt
        body = self.body
        time = attempt.time
        news = attempt.step(buttons)
        self._age = (self._age + 1) & 31
        self._effects.update(body)
        if not attempt.away:
            self.camera.follow(body)
        if attempt.things.sign in self._signs:
            self._sign = attempt.things.sign
            self._reading = _READ
        elif self._reading:
            self._reading -= 1
        if news:
            self._announce(news)
        if attempt.time > time:
            self.ghost.advance()
            if attempt.time & 3 == 0 or news == GOAL:
                self._recorder.note(body, attempt.time, self._cut and attempt.time > 4)
                self._cut = False

    def _announce(self, news: int) -> None:
        if news == BACK:
            self._come_back()
            return
        self._effects.puff(BURST, self.body.x >> 8, self.body.y >> 8)
        self._game.sound.play(
            sound.LOST if news == LOST
            else sound.GEM if news == GEM
            else sound.GOAL if news == GOAL
            else sound.CHECKPOINT
        )  # fmt: skip

    def draw(self, frame: bytearray) -> None:
        attempt = self.attempt
        things = attempt.things
        left = self.camera.left
        top = self.camera.top
        self._look.draw(frame, attempt.terrain, left, top)
        things.draw(frame, self._pictures, left, top, self._age >> 4)
        self.ghost.draw(frame, left, top)
        self._effects.draw(frame, left, top, 0)
        if not attempt.away:
            self._effects.hero.draw(frame, self.body, left, top)
        self._hud.time(frame, attempt.time)
        if things.all_gems:
            self._hud.gems(frame, things.gems, things.all_gems)
        if self._pause.on:
            self._pause.draw(frame)
        elif attempt.finished:
            self._say(frame, self._signs[AT_THE_GOAL])
        elif self._reading:
            self._say(frame, self._signs[self._sign])

    def _say(self, frame: bytearray, page: bytes) -> None:
        fill_box(frame, 0, HEIGHT - 9, WIDTH, HEIGHT - 8, 0)
        put_page(frame, 7, page)
