"""Lists to choose from with Up and Down, and the pause, which has one. They allocate nothing."""

from picoslope.engine.buttons import DOWN, UP, A, B
from picoslope.game.sounds import MOVE
from picoslope.gfx.frame import fill_box
from picoslope.gfx.sprites import Font
from picoslope.kit.loop import Pad
from picoslope.kit.sound import Sound
from picoslope.runtime import const, len, max, min

ROW = const(10)  # px

RESUME = const(0)
TO_CHECKPOINT = const(1)
RETRY = const(2)
LEAVE = const(3)

_HOLD = const(24)  # ticks for which Up must be held, to start again


class Choices:
    def __init__(self, font: Font, sound: Sound, items: list[bytes], chosen: int = 0) -> None:
        self._font = font
        self._sound = sound
        self.items = items
        self.chosen = chosen

    def update(self, pressed: int) -> None:
        if pressed & (UP | DOWN):
            self.chosen = (self.chosen + (1 if pressed & DOWN else -1)) % len(self.items)
            self._sound.play(MOVE)

    def draw(self, frame: bytearray, x: int, y: int, rows: int) -> int:
        """Draw as many items as fit in `rows`, round the chosen one. Returns the first's index."""
        first = max(0, min(self.chosen - rows // 2, len(self.items) - rows))
        for index in range(first, min(len(self.items), first + rows)):
            self._font.draw(frame, self.items[index], x + 7, y)
            if index == self.chosen:
                for column in range(4):  # an arrow
                    fill_box(frame, x + column, y + column, x + column + 1, y + 7 - column, 1)
            y += ROW
        return first


class Pause:
    """Pressing Up begins it, and holding Up is the quickest way to start again."""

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
