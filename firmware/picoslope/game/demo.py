"""What the title plays when it is left alone: one level's proof run, from each world in turn."""

from picoslope.engine.level import Level
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.game.attempt import Attempt
from picoslope.game.catalogue import Card, path_of
from picoslope.game.launch import draw_signs
from picoslope.game.play import Play
from picoslope.game.scene import TITLE, Scene

if TYPE_CHECKING:
    from picoslope.game.loop import Game

_BOW = const(60)


def start_demo(game: "Game", turn: int) -> "Demo | None":
    names = sorted(game.board.names("demos"))
    try:
        name = names[turn % len(names)]
        keys = game.board.read("demos/" + name)
        data = game.board.read(path_of(name))
        level = Level(data)
        play = Play(game, Attempt(level), Card(data).look, draw_signs(game, level, data), 1, b"")
    except (OSError, ValueError, ZeroDivisionError):  # nobody asked for it, so nobody is told
        return None
    return Demo(game, play, keys, turn)


class Demo(Scene):
    """`keys` is the buttons of each tick. It is silent, since it may play to an empty room."""

    def __init__(self, game: "Game", play: Play, keys: bytes, turn: int) -> None:
        self._game = game
        self._play = play
        self._keys = keys
        self._turn = turn
        self._tick = 0

    def update(self, buttons: int, pressed: int) -> None:
        game = self._game
        was_on = game.sound.on
        game.sound.on = False
        self._play.step(self._keys[self._tick] if self._tick < len(self._keys) else 0)
        game.sound.on = was_on
        self._tick += 1
        if pressed or self._tick == len(self._keys) + _BOW:
            game.go(TITLE, (self._turn + 1) & 255)

    def draw(self, frame: bytearray) -> None:
        self._play.draw(frame)
        self._game.font.centre(frame, b"PRESS A" if self._tick & 64 else b"DEMO", 1)
