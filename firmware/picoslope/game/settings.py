"""The settings. Each is saved as it is changed."""

from picoslope.engine.buttons import LEFT, RIGHT, A, B
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.game.choices import ROW, Choices
from picoslope.game.page import draw_page, draw_right
from picoslope.game.scene import MENU, SETTINGS, Scene
from picoslope.game.sound import CHOOSE, LOST

if TYPE_CHECKING:
    from picoslope.game.loop import Game

# Its name in the save, on the screen, and of each of its values.
_ROWS = (
    ("sound", b"SOUND", (b"OFF", b"ON")),
    ("brightness", b"BRIGHTNESS", (b"1/4", b"2/4", b"3/4", b"4/4")),
    ("turned", b"TURN THE SCREEN", (b"NO", b"YES")),
)
_ERASE = const(3)
_BACK = const(4)


class Settings(Scene):
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._settings = game.saves().progress.settings
        self._choices = Choices(game, [row[1] for row in _ROWS] + [b"ERASE PROGRESS", b"BACK"])
        self._question: Choices | None = None

    def update(self, buttons: int, pressed: int) -> None:
        game = self._game
        if self._question:
            self._ask(self._question, pressed)
            return
        self._choices.update(pressed)
        row = self._choices.chosen
        if pressed & B or (row >= _ERASE and pressed & LEFT) or (row == _BACK and pressed & A):
            game.go(MENU, SETTINGS)
        elif row == _ERASE and pressed & A:
            self._question = Choices(game, [b"NO, KEEP THEM", b"YES, ERASE THEM"])
        elif row < _ERASE and pressed & (A | LEFT | RIGHT):
            name, _, values = _ROWS[row]
            saves = game.saves()
            self._settings = settings = saves.progress.settings
            settings[name] = (settings[name] + (-1 if pressed & LEFT else 1)) % len(values)
            saves.progress.apply(game)
            game.board.tone(0)  # or it would last as long as the writing does
            saves.commit()
            game.sound.play(CHOOSE)

    def _ask(self, question: Choices, pressed: int) -> None:
        game = self._game
        if pressed & (A | B | LEFT):
            self._question = None
            if pressed & A and question.chosen:
                game.board.tone(0)
                game.saves().erase()
                game.level = ""
                game.sound.play(LOST)
                game.message = game.message or "Your progress has been erased."
        else:
            question.update(pressed)

    def draw(self, frame: bytearray) -> None:
        font = self._game.font
        if self._question:
            draw_page(frame, font, b"ERASE PROGRESS?")
            font.draw(frame, b"ALL TIMES, GEMS, GHOSTS", 1, 14)
            font.draw(frame, b"AND SCORES WILL GO.", 1, 24)
            self._question.draw(frame, 4, 42, 2)
            return
        draw_page(frame, font, b"SETTINGS")
        self._choices.draw(frame, 4, 14, 5)
        for index, (name, _, values) in enumerate(_ROWS):
            draw_right(frame, font, values[self._settings[name]], 14 + ROW * index)
