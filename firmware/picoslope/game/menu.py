"""The list of levels: the game's, then the owner's own."""

from picoslope.engine.buttons import DOWN, LEFT, UP, A, B
from picoslope.engine.native import TYPE_CHECKING, const, max, min
from picoslope.game.scene import Scene
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box

if TYPE_CHECKING:
    from picoslope.game.loop import Game

OWN_LEVELS = "own"  # a folder among the game's data
_ROWS = const(5)
_INDENT = const(10)


def level_title(path: str) -> str:
    return path[path.rfind("/") + 1 : -4].replace("-", " ")


class Menu(Scene):
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._chosen = 0
        self._titles = []
        for path in game.levels:
            title = level_title(path).encode()
            while game.font.width(title) > WIDTH - _INDENT:
                title = title[:-1]
            self._titles.append(title)

    def leave_out(self, path: str) -> None:
        index = self._game.levels.index(path)
        del self._game.levels[index], self._titles[index]
        self._chosen = max(0, min(index, len(self._titles) - 1))

    def update(self, buttons: int, pressed: int) -> None:
        game = self._game
        step = (1 if pressed & DOWN else 0) - (1 if pressed & UP else 0)
        self._chosen = (self._chosen + step) % len(self._titles)
        if pressed & A:
            game.start_level(game.levels[self._chosen])
        elif pressed & (LEFT | B):
            game.show_title()

    def draw(self, frame: bytearray) -> None:
        font = self._game.font
        chosen = self._chosen
        count = len(self._titles)
        fill_box(frame, 0, 0, WIDTH, HEIGHT, 0)
        x = font.number(frame, chosen + 1, 1, font.draw(frame, b"LEVEL ", 1, 1), 1)
        font.number(frame, count, 1, font.draw(frame, b" OF ", x, 1), 1)
        fill_box(frame, 0, 10, WIDTH, 11, 1)
        first = max(0, min(chosen - _ROWS // 2, count - _ROWS))
        for index in range(first, min(count, first + _ROWS)):
            y = 14 + 10 * (index - first)
            font.draw(frame, self._titles[index], _INDENT, y)
            if index == chosen:
                for column in range(4):  # an arrow
                    fill_box(frame, 2 + column, y + column, 3 + column, y + 7 - column, 1)
