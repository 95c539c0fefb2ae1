"""A list to choose from with Up and Down. Moving in it and drawing it allocate nothing."""

from picoslope.engine.buttons import DOWN, UP
from picoslope.game.sounds import MOVE
from picoslope.gfx.frame import fill_box
from picoslope.gfx.text import Font
from picoslope.kit.sound import Sound
from picoslope.runtime import const, len, max, min

ROW = const(10)  # px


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
