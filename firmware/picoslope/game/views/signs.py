"""The line of words over a level: a sign's, a hint, or the cheer at the goal."""

from picoslope.engine.terrain.base import Terrain
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box, put_page
from picoslope.gfx.text import Font
from picoslope.runtime import const

READING_TICKS = const(120)  # the least for which a sign is shown, after the body has passed it
_BAND = const(9)  # rows that the line takes, with its margin


class Signs:
    """`words` is each sign's, by the index of its mark. `showing` is empty when there is none."""

    def __init__(self, font: Font, words: dict[int, bytes]) -> None:
        self._font = font
        self._words = words
        # Text is too slow to draw in every frame, and a picture of every sign would fill the heap.
        # So the latest is kept: the top page of a frame, and the page that its outline reaches.
        self._line = bytearray(2 * WIDTH)
        self._drawn = b""
        self.hide()

    def hide(self) -> None:
        self.showing = self._next = b""
        self._age = self._ticks_left = 0

    def say(self, text: bytes) -> None:
        """Show these words, as soon as there has been time to read those before them."""
        if text is self.showing:
            self._ticks_left = READING_TICKS
        else:
            self._next = text

    def update(self, sign: int) -> None:
        """`sign` is the one that the body is at, or -1."""
        if sign >= 0 and sign in self._words:
            self.say(self._words[sign])
        if self.showing:
            self._age += self._age < READING_TICKS
            self._ticks_left -= 1
            if self._ticks_left < 0 or (self._next and self._age == READING_TICKS):
                self.showing = b""
        if self._next and not self.showing:
            self.showing = self._next
            self._next = b""
            self._age = 0
            self._ticks_left = READING_TICKS

    def draw(self, frame: bytearray, terrain: Terrain, left: int, top: int) -> None:
        """It takes the place of the clock, unless it would hide a hazard there."""
        text = self.showing
        if text is not self._drawn:
            self._drawn = text
            fill_box(self._line, 0, 0, WIDTH, 8, 0)
            self._font.centre(self._line, text, 0)
        if terrain.hazard_in(left << 8, top << 8, left + WIDTH << 8, top + _BAND << 8):
            fill_box(frame, 0, HEIGHT - _BAND, WIDTH, HEIGHT - 8, 0)
            put_page(frame, 7, self._line)
        else:
            fill_box(frame, 0, 8, WIDTH, _BAND, 0)
            put_page(frame, 0, self._line)
