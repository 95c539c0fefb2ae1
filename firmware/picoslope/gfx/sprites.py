"""Sprites and the font: small pictures with a dark outline, which show against lit ground.

A sprite's bytes are its width, its height in pages, and then for each column and each page of it
a byte of pixels and a byte of mask. The outline is part of it, one pixel all round.
"""

from picoslope.gfx.frame import WIDTH
from picoslope.runtime import const, micropython, ptr8

_SPACE = const(32)
_ZERO = const(48)


def load_sprites(data: bytes) -> dict[str, bytes]:
    """Split a compiled sheet, in which each sprite follows its name and the name's length."""
    sprites = {}
    at = 0
    while at < len(data):
        start = at + 1 + data[at]
        end = start + 2 + 2 * data[start] * data[start + 1]
        if end > len(data):
            raise ValueError("the sprite sheet is cut short")
        sprites[str(data[at + 1 : start], "ascii")] = data[start:end]
        at = end
    return sprites


@micropython.viper
def draw_sprite(frame: ptr8, sprite: ptr8, x: int, y: int, facing: int) -> int:
    """Draw with the picture's top left at (x, y), mirrored if `facing` is -1 and not 1.

    Returns the picture's width.
    """
    width = int(sprite[0])
    pages = sprite[1]
    x -= 1  # the outline
    y -= 1
    if facing < 0:
        x += width - 1
    # Of the sprite's columns, those from `first` to just before `end` are on the frame.
    first = 0 - x if facing > 0 else x - 127
    end = first + 128
    if first < 0:
        first = 0
    if end > width:
        end = width
    shift = y & 7
    step = 2 * pages
    for page in range(pages):
        # A page of the sprite lies across two pages of the frame, unless it happens to line up.
        upper = (y >> 3) + page
        has_upper = upper >= 0 and upper < 8
        has_lower = shift != 0 and upper >= -1 and upper < 7
        at = upper * 128 + x + first * facing
        source = first * step + 2 * page + 2
        stop = end * step + 2
        while source < stop:
            ink = sprite[source]
            cover = sprite[source + 1] | ink
            if cover:
                dark = (cover ^ ink) << shift
                cover <<= shift
                if has_upper:
                    frame[at] = ((frame[at] | cover) ^ dark) & 255
                if has_lower:
                    frame[at + 128] = (frame[at + 128] | cover >> 8) ^ dark >> 8
            source += step
            at += facing
    return width - 2


class Font:
    """Capitals, digits and some punctuation: the sprites whose names are one character.

    Text is `bytes`, because walking along a `str` allocates.
    """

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
