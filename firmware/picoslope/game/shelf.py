"""Choosing one of the owner's own levels."""

from picoslope.engine.buttons import LEFT, A, B
from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.catalogue import read_card, time_text, title_of
from picoslope.game.choices import Choices
from picoslope.game.menu import OWN
from picoslope.game.page import draw_page, fit
from picoslope.game.scene import MENU, PLAY, Scene
from picoslope.game.sound import CHOOSE
from picoslope.gfx.frame import WIDTH

if TYPE_CHECKING:
    from picoslope.game.loop import Game


class Shelf(Scene):
    def __init__(self, game: "Game", levels: list[str]) -> None:
        self._game = game
        self._levels = levels
        self._progress = game.saves().progress
        titles = [fit(game.font, title_of(level).encode(), WIDTH - 10) for level in levels]
        chosen = min(len([level for level in levels if level < game.level]), len(levels) - 1)
        self._choices = Choices(game, titles + [b"BACK"], chosen)
        self._describe()

    def _describe(self) -> None:
        chosen = self._choices.chosen
        self._heading, self._best = b"MY LEVELS", b""
        if chosen < len(self._levels):
            level = self._levels[chosen]
            best = self._progress.record(level, read_card(self._game.board, level).fingerprint)[0]
            self._heading = f"LEVEL {chosen + 1} OF {len(self._levels)}".encode()
            self._best = time_text(best) if best else b""

    def update(self, buttons: int, pressed: int) -> None:
        game = self._game
        chosen = self._choices.chosen
        if pressed & (LEFT | B) or (pressed & A and chosen == len(self._levels)):
            game.go(MENU, OWN)
        elif pressed & A:
            game.sound.play(CHOOSE)
            game.level = self._levels[chosen]
            game.go(PLAY)
        elif pressed:
            self._choices.update(pressed)
            self._describe()

    def draw(self, frame: bytearray) -> None:
        draw_page(frame, self._game.font, self._heading, self._best)
        self._choices.draw(frame, 2, 14, 5)
