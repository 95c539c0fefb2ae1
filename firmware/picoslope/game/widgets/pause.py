"""The pause. Pressing Up begins it, and holding Up is the quickest way to start again."""

from picoslope.engine.buttons import UP, A, B
from picoslope.game.widgets.choices import Choices
from picoslope.gfx.frame import fill_box
from picoslope.gfx.text import Font
from picoslope.kit.pad import Pad
from picoslope.kit.sound import Sound
from picoslope.runtime import const

RESUME = const(0)
TO_CHECKPOINT = const(1)
RETRY = const(2)
LEAVE = const(3)

_HOLD = const(24)  # ticks for which Up must be held, to start again


class Pause:
    def __init__(self, font: Font, sound: Sound, pad: Pad) -> None:
        self._font = font
        self._pad = pad
        self._usual = [b"GO ON", b"RETRY", b"LEAVE"]
        self._longer = [b"GO ON", b"BACK TO CHECKPOINT", b"RETRY", b"LEAVE"]
        self._choices = Choices(font, sound, self._usual)
        self._held = 0  # ticks for which the Up that began it has been down
        self.on = False

    def begin(self) -> None:
        self.on = True
        self._held = 1
        self._choices.chosen = RESUME

    def update(self, buttons: int, pressed: int, has_checkpoint: bool) -> int:
        """Returns what has been chosen, which is RESUME until something else is."""
        choices = self._choices
        choices.items = self._longer if has_checkpoint else self._usual
        if not self.on:
            self.begin()
            return RESUME
        if not buttons & UP:
            self._held = 0
        elif self._held and buttons == UP:  # a thumb that slips onto Up must not cost the run
            self._held += 1
        choices.update(pressed)
        if self._held == _HOLD or pressed & (A | B):
            self.on = False
            self._pad.ignore(buttons & (UP | A | B))
            if self._held == _HOLD:
                return RETRY
            if pressed & A and choices.chosen:
                return choices.chosen if has_checkpoint else choices.chosen + 1
        return RESUME

    def draw(self, frame: bytearray) -> None:
        top = 12 if self._choices.items is self._usual else 2
        fill_box(frame, 6, top, 122, 63, 0)
        fill_box(frame, 7, top + 1, 121, 62, 1)
        fill_box(frame, 8, top + 2, 120, 61, 0)
        self._choices.draw(frame, 12, top + 6, 4)
        fill_box(frame, 8, 48, 8 + self._held * 112 // _HOLD, 50, 1)
        fill_box(frame, 8, 49, 120, 50, 1)
        self._font.centre(frame, b"HOLD UP: RETRY", 52)
