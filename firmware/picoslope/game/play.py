"""Playing a level: get from the start to the flag, against the clock."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import UP, A
from picoslope.engine.level import Level
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.engine.states import OUT
from picoslope.game.scene import Scene
from picoslope.game.things import Things, standing_place, touches_hazard
from picoslope.gfx.camera import Camera
from picoslope.gfx.frame import WIDTH, fill_box
from picoslope.gfx.sprites import draw_sprite

if TYPE_CHECKING:
    from picoslope.game.loop import Game

_LONGEST = const(999 * 60)  # ticks; the clock stops here
_PAUSE = const(30)  # ticks at the goal before A counts, so that a last jump does not skip the time
_LEAVE = const(60)  # ticks for which Up, and nothing else, is held to give up


class Play(Scene):
    """Raises ValueError if the level has nowhere to start."""

    def __init__(self, game: "Game", level: Level) -> None:
        self._game = game
        self._level = level
        self._gem = game.sprites["gem0"]
        self.things = Things(level, game.sprites)
        self.body = Body(level.terrain)
        self.camera = Camera(level.terrain)
        self.finished = False
        self.time = 0  # in ticks, from the first press
        self._age = 0  # ticks since the start or the finish; it wraps
        self._leaving = 0
        self._come_back()

    def _come_back(self) -> None:
        """To the last checkpoint, with the clock running on, or else to the very start."""
        try:
            if self.things.checkpoint:
                self.body.place(*standing_place(self.things.checkpoint))
        except ValueError:  # it has no ground, which `picoslope check` would have said
            self.things.checkpoint = None
        if not self.things.checkpoint:
            self.body.place(*self._level.start)
            self.things.reset()
            self.time = 0
        self.camera.cut_to(self.body)

    def update(self, buttons: int, pressed: int) -> None:
        body = self.body
        self._age = self._age + 1 if self._age < 1023 else 512
        self._leaving = self._leaving + 1 if buttons == UP else 0
        if self._leaving == _LEAVE or (self.finished and pressed & A and self._age > _PAUSE):
            self._game.leave_level()
        if self.finished:
            buttons = 0
        elif (buttons or self.time) and self.time < _LONGEST:
            self.time += 1
        x = body.x
        y = body.y
        body.step(buttons)
        self._game.hero.update(body)
        self.camera.follow(body)
        if self.finished:
            return
        if body.state == OUT or touches_hazard(self._level.terrain, x, y, body.x, body.y):
            self._come_back()
        elif self.things.touch(body, x, y):
            self.finished = True
            self._age = 0

    def draw(self, frame: bytearray) -> None:
        game = self._game
        left = self.camera.left
        top = self.camera.top
        game.scenery.draw(frame, self._level.terrain, left, top)
        self.things.draw(frame, left, top, self._age >> 4 & 1)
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
        if self._leaving > _LEAVE >> 2:
            font.centre(frame, b"HOLD TO LEAVE", 24)
        if self.things.all_gems:
            self._draw_gems(frame, 13 if self.finished else 1)

    def _draw_time(self, frame: bytearray, parts: int, per_second: int, x: int, y: int) -> None:
        font = self._game.font
        x = font.number(frame, parts // per_second, 1, x, y)
        x = font.draw(frame, b".", x, y)
        font.number(frame, parts % per_second, 2 if per_second == 100 else 1, x, y)

    def _draw_gems(self, frame: bytearray, y: int) -> None:
        font = self._game.font
        total = self.things.all_gems
        digits = 1 if total < 10 else 2 if total < 100 else 3
        x = WIDTH - 4 - 10 * digits
        draw_sprite(frame, self._gem, x - 7, y, 1)
        x = font.number(frame, self.things.gems, digits, x, y)
        font.number(frame, total, digits, font.draw(frame, b"/", x, y), y)
