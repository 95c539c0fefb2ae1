"""The settings. Each is saved as it is changed."""

from picoslope.engine.buttons import LEFT, RIGHT, A, B
from picoslope.game.routes import SETTINGS, Route, Scene, ToMenu
from picoslope.game.sounds import CHOOSE, LOST
from picoslope.game.storage.progress import setting_line
from picoslope.game.storage.saves import Saves
from picoslope.game.troubles import Troubles
from picoslope.game.widgets.choices import ROW, Choices
from picoslope.game.widgets.page import draw_page, draw_right
from picoslope.gfx.sprites import Font
from picoslope.kit.sound import Sound
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable

# For each setting: its name in the save, its name on the screen, and the words for its values.
_ROWS = (
    ("sound", b"SOUND", (b"OFF", b"ON")),
    ("music", b"MUSIC", (b"OFF", b"ON")),
    ("brightness", b"BRIGHTNESS", (b"1/4", b"2/4", b"3/4", b"4/4")),
    ("turned", b"TURN THE SCREEN", (b"NO", b"YES")),
)
_ERASE = const(4)
_BACK = const(5)


class Settings(Scene):
    def __init__(
        self,
        saves: Saves,
        troubles: Troubles,
        adjust_screen: "Callable[[int, bool], None]",
        font: Font,
        sound: Sound,
    ) -> None:
        self._font = font
        self._sound = sound
        self._saves = saves
        self._adjust_screen = adjust_screen
        self._troubles = troubles
        self._progress = saves.load()
        self._choices = Choices(
            font, sound, [row[1] for row in _ROWS] + [b"ERASE PROGRESS", b"BACK"]
        )
        self._question: Choices | None = None
        self._erased = False

    def update(self, buttons: int, pressed: int) -> "Route | None":
        if self._question:
            self._ask(self._question, pressed)
            return None
        self._choices.update(pressed)
        row = self._choices.chosen
        if pressed & B or (row >= _ERASE and pressed & LEFT) or (row == _BACK and pressed & A):
            # After erasing, the campaign begins again from its first level.
            return ToMenu(SETTINGS, level="" if self._erased else None)
        if row == _ERASE and pressed & A:
            answers = [b"NO, KEEP THEM", b"YES, ERASE THEM"]
            self._question = Choices(self._font, self._sound, answers)
        elif row < _ERASE and pressed & (A | LEFT | RIGHT):
            self._change(row, -1 if pressed & LEFT else 1)
        return None

    def _change(self, row: int, step: int) -> None:
        name, _, values = _ROWS[row]
        progress = self._progress
        settings = progress.settings
        settings[name] = (settings[name] + step) % len(values)
        progress.apply(self._sound, self._adjust_screen)
        self._sound.hush()
        self._saves.save([setting_line(name, settings[name])])
        self._sound.play(CHOOSE)

    def _ask(self, question: Choices, pressed: int) -> None:
        if not pressed & (A | B | LEFT):
            question.update(pressed)
            return
        self._question = None
        if pressed & A and question.chosen:
            self._sound.hush()
            if self._saves.erase():
                self._erased = True
                self._sound.play(LOST)
                self._troubles.tell("Your progress has been erased.")

    def draw(self, frame: bytearray) -> None:
        font = self._font
        if self._question:
            draw_page(frame, font, b"ERASE PROGRESS?")
            font.draw(frame, b"ALL TIMES, GEMS, GHOSTS", 1, 14)
            font.draw(frame, b"AND SCORES WILL GO.", 1, 24)
            self._question.draw(frame, 4, 42, 2)
            return
        draw_page(frame, font, b"SETTINGS")
        first = self._choices.draw(frame, 4, 14, 5)
        for index, (name, _, values) in enumerate(_ROWS[first:]):
            draw_right(frame, font, values[self._progress.settings[name]], 14 + ROW * index)
