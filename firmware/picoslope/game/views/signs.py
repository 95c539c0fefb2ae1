"""The line of words at the foot of the screen: a sign's, or the cheer at the goal."""

from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box, put_page
from picoslope.gfx.text import Font
from picoslope.runtime import const

_LINGER_TICKS = const(30)  # for which a sign stays, after the body has passed it


class Signs:
    """`words` is each sign's, by the index of its mark."""

    def __init__(self, font: Font, words: dict[int, bytes]) -> None:
        self._font = font
        self._words = words
        self._showing = b""
        self._ticks_left = 0
        # Text is too slow to draw in every frame, and a picture of every sign would fill the heap.
        # So the latest is kept: the top page of a frame, and the page that its outline reaches.
        self._line = bytearray(2 * WIDTH)
        self._drawn = b""

    def hide(self) -> None:
        self._ticks_left = 0

    def update(self, sign: int) -> None:
        """`sign` is the one that the body is at, or -1."""
        if sign in self._words:
            self._showing = self._words[sign]
            self._ticks_left = _LINGER_TICKS
        elif self._ticks_left:
            self._ticks_left -= 1

    def draw(self, frame: bytearray, at_the_goal: bool) -> None:
        if at_the_goal or self._ticks_left:
            text = b"GOAL!" if at_the_goal else self._showing
            if text is not self._drawn:
                self._drawn = text
                fill_box(self._line, 0, 0, WIDTH, 8, 0)
                self._font.centre(self._line, text, 0)
            fill_box(frame, 0, HEIGHT - 9, WIDTH, HEIGHT - 8, 0)
            put_page(frame, 7, self._line)
