"""The pause. Up begins it, and Up held on is the quickest way to start again."""

from picoslope.engine.buttons import UP, A, B
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.game.choices import Choices
from picoslope.gfx.frame import fill_box

if TYPE_CHECKING:
    from picoslope.game.loop import Game

RESUME = const(0)
RETRY = const(1)
LEAVE = const(2)

_HOLD = const(24)  # ticks


class Pause:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._choices = Choices(game, [b"GO ON", b"RETRY", b"LEAVE"])
        self._held = 0  # ticks for which the Up that began it has been down
        self.on = False

    def update(self, buttons: int, pressed: int) -> int:
        """Returns RETRY or LEAVE when that has been chosen."""
        choices = self._choices
        if not self.on:
            self.on = True
            self._held = 1
            choices.chosen = RESUME
            return RESUME
        self._held = self._held + 1 if self._held and buttons == UP else 0
        choices.update(pressed)
        if self._held == _HOLD or pressed & (A | B):
            self.on = False
            self._game.ignore(buttons & (UP | A | B))
            return RETRY if self._held else choices.chosen if pressed & A else RESUME
        return RESUME

    def draw(self, frame: bytearray) -> None:
        fill_box(frame, 20, 8, 108, 58, 0)
        fill_box(frame, 21, 9, 107, 57, 1)
        fill_box(frame, 22, 10, 106, 56, 0)
        self._choices.draw(frame, 46, 13, 3)
        fill_box(frame, 22, 43, 22 + self._held * 84 // _HOLD, 45, 1)
        fill_box(frame, 22, 44, 106, 45, 1)
        self._game.font.centre(frame, b"HOLD UP: RETRY", 47)
