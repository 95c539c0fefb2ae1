"""Text and numbers. Text is `bytes`, because walking along a `str` allocates."""

from picoslope.gfx.frame import WIDTH
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import const

_SPACE = const(32)
_ZERO = const(48)


class Font:
    """Capitals, digits and some punctuation: the sprites whose names are one character."""

    def __init__(self, sprites: dict[str, bytes]) -> None:
        self._glyphs = glyphs = [sprites["?"]] * 128
        for name, sprite in sprites.items():
            if len(name) == 1:
                glyphs[ord(name)] = glyphs[ord(name.lower())] = sprite

    def width(self, text: bytes) -> int:
        width = -1
        for code in text:
            width += 4 if code == _SPACE else self._glyphs[code & 127][0] - 1
        return width

    def draw(self, frame: bytearray, text: bytes, x: int, y: int) -> int:
        """Draw with the top left at (x, y). Returns the x at which more would follow."""
        for code in text:
            x += 4 if code == _SPACE else draw_sprite(frame, self._glyphs[code & 127], x, y, 1) + 1
        return x

    def centre(self, frame: bytearray, text: bytes, y: int) -> None:
        self.draw(frame, text, (WIDTH - self.width(text)) >> 1, y)

    def number(self, frame: bytearray, value: int, digits: int, x: int, y: int) -> int:
        """Draw a `value` of 0 or more, with zeros in front to make at least `digits` digits."""
        place = 1
        while digits > 1 or value // place >= 10:
            place *= 10
            digits -= 1
        while place:
            x += draw_sprite(frame, self._glyphs[_ZERO + value // place % 10], x, y, 1) + 1
            place //= 10
        return x

    def wrap(self, text: str) -> list[bytes]:
        """Break text into lines that fit the screen. Unlike the rest, this allocates."""
        lines: list[bytes] = []
        for word in text.encode().split():
            if lines and self.width(lines[-1] + b" " + word) <= WIDTH:
                lines[-1] += b" " + word
            else:
                lines.append(word)
        return lines
