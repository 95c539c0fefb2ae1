"""A screenful of words that the player must dismiss."""

from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box
from picoslope.gfx.sprites import Font


class Message:
    def __init__(self, font: Font, text: str) -> None:
        self._font = font
        self._lines = font.wrap(text)[:5]

    def draw(self, frame: bytearray) -> None:
        fill_box(frame, 0, 0, WIDTH, HEIGHT, 0)
        for row in range(len(self._lines)):
            self._font.centre(frame, self._lines[row], 2 + 10 * row)
        self._font.centre(frame, b"PRESS A", 56)
