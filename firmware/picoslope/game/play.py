"""Playing a level: get from the start to the flag, against the clock."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import A
from picoslope.engine.level import GOAL, Level
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.engine.states import OUT
from picoslope.game.notice import Notice
from picoslope.game.scene import Scene
from picoslope.gfx.camera import Camera
from picoslope.gfx.frame import WIDTH, fill_box
from picoslope.gfx.sprites import draw_sprite

if TYPE_CHECKING:
    from picoslope.game.loop import Game

_FLAG_HEIGHT = const(16)
_GOAL_HEIGHT = const(48)  # a goal counts this far above its foot, so that a jump cannot miss it
_LONGEST = const(999 * 60)  # ticks; the clock stops here
_PAUSE = const(30)  # ticks at the goal before A counts, so that a last jump does not skip the time


def start_level(game: "Game", name: str) -> None:
    try:
        game.scene = Play(game, Level(game.board.read(f"levels/{name}.lvl")))
    except OSError:
        game.scene = Notice(game, f"Level {name} is missing. Flash the game again.")
    except ValueError as error:
        game.scene = Notice(game, f"Cannot play {name}: {error}. Flash the game again.")


class Play(Scene):
    def __init__(self, game: "Game", level: Level) -> None:
        self._game = game
        self._level = level
        self._flags = (game.sprites["flag0"], game.sprites["flag1"])
        self._goals = [mark for mark in level.marks if mark[0] == GOAL]
        self.body = Body(level.terrain)
        self.camera = Camera(level.terrain)
        self.finished = False
        self._age = 0  # ticks since the start or the finish; it wraps
        self._restart()

    def _restart(self) -> None:
        x, y = self._level.start
        self.body.place(x, y)
        self.camera.cut_to(self.body)
        self.time = 0  # in ticks, from the first press

    def update(self, buttons: int, pressed: int) -> None:
        body = self.body
        self._age = self._age + 1 if self._age < 1023 else 512
        if self.finished:
            if pressed & A and self._age > _PAUSE:
                self._game.show_title()
            buttons = 0
        elif (buttons or self.time) and self.time < _LONGEST:
            self.time += 1
        body.step(buttons)
        self._game.hero.update(body)
        self.camera.follow(body)
        if self.finished:
            return
        if body.state == OUT:
            self._restart()
        elif self._at_goal():
            self.finished = True
            self._age = 0

    def _at_goal(self) -> bool:
        x = self.body.x >> 8
        y = self.body.y >> 8
        reach = max(4, abs(self.body.vx) >> 9)  # a fast body must not step over it
        for _, left, top, width, height in self._goals:
            foot = top + height
            if (
                left - reach <= x < left + width + reach
                and min(top, foot - _GOAL_HEIGHT) <= y < foot + 4
            ):
                return True
        return False

    def draw(self, frame: bytearray) -> None:
        game = self._game
        left = self.camera.left
        top = self.camera.top
        game.scenery.draw(frame, self._level.terrain, left, top)
        flag = self._flags[self._age >> 4 & 1]
        for _, x, y, width, height in self._goals:
            draw_sprite(frame, flag, x + width // 2 - left, y + height - _FLAG_HEIGHT - top, 1)
        game.hero.draw(frame, self.body, left, top)

        font = game.font
        if self.finished:
            fill_box(frame, 0, 0, WIDTH, 11, 0)
            x = font.draw(frame, b"GOAL! ", 2, 2)
            self._draw_time(frame, self.time * 100 // 60, 100, x, 2)
            if self._age > _PAUSE:
                font.draw(frame, b"PRESS A", WIDTH - 2 - font.width(b"PRESS A"), 2)
        else:
            self._draw_time(frame, self.time // 6, 10, 1, 1)

    def _draw_time(self, frame: bytearray, parts: int, per_second: int, x: int, y: int) -> None:
        font = self._game.font
        x = font.number(frame, parts // per_second, 1, x, y)
        x = font.draw(frame, b".", x, y)
        font.number(frame, parts % per_second, 2 if per_second == 100 else 1, x, y)
