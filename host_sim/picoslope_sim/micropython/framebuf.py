"""MicroPython's `framebuf`. It draws the same pixels, except that `text` has other letters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import index
from typing import Any

import numpy as np

FORMATS = {
    "MONO_VLSB": 0, "MVLSB": 0, "RGB565": 1, "GS4_HMSB": 2, "MONO_HLSB": 3, "MONO_HMSB": 4,
    "GS2_HMSB": 5, "GS8": 6,
}  # fmt: skip
_VERTICAL = 0
_BITS = (1, 16, 4, 1, 1, 2, 8)  # in a pixel, by format
_LEFTMOST_IS_HIGH = (2, 3)  # the formats that fill a byte from its top bit
_QUADRANTS = ((1, -1), (-1, -1), (-1, 1), (1, 1))  # by their bits in `ellipse`'s mask

Point = tuple[int, int]


class FrameBuffer:
    """A subclass, such as a display's driver, has its own `width`, so these names are mangled."""

    _glyphs: Mapping[str, bytes] = {}

    def __init__(
        self, buffer: bytearray, width: int, height: int, format: int, stride: int | None = None, /
    ) -> None:
        stride = width if stride is None else stride
        if format not in FORMATS.values():
            raise ValueError("invalid format")
        if min(width, height) < 1 or stride < width:
            raise ValueError("a FrameBuffer needs a width and height, and a stride no less wide")
        self.__buffer, self.__format, self.__bits = buffer, format, _BITS[format]
        self.__width, self.__height = width, height
        self.__in_a_byte = 1 if format == _VERTICAL else max(1, 8 // self.__bits)  # across
        self.__stride = stride + -stride % self.__in_a_byte
        if self.__locate(width - 1, height - 1)[0] >= len(self.__words()):
            raise ValueError("the buffer is too small for a FrameBuffer of that size")

    def _bytes(self) -> bytearray:
        """For viper's pointers."""
        return self.__buffer

    def pixel(self, x: int, y: int, colour: int | None = None, /) -> int | None:
        if not (0 <= index(x) < self.__width and 0 <= index(y) < self.__height):
            return None
        if colour is None:
            return int(self.__get(x, y))
        self.__set(np.array([x]), np.array([y]), index(colour))
        return None

    def fill(self, colour: int, /) -> None:
        self.__box(0, 0, self.__width, self.__height, colour)

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int, /) -> None:
        self.__set(*self.__grid(x, y, width, height), index(colour))

    __box = fill_rect  # which a subclass cannot replace

    def hline(self, x: int, y: int, width: int, colour: int, /) -> None:
        self.__box(x, y, width, 1, colour)

    def vline(self, x: int, y: int, height: int, colour: int, /) -> None:
        self.__box(x, y, 1, height, colour)

    def rect(
        self, x: int, y: int, width: int, height: int, colour: int, filled: bool = False, /
    ) -> None:
        sides = [(x, row, width, 1) for row in (y, y + height - 1)]
        sides += [(column, y, 1, height) for column in (x, x + width - 1)]
        for box in [(x, y, width, height)] if filled else sides:
            self.__box(*box, colour)

    def line(self, x0: int, y0: int, x1: int, y1: int, colour: int, /) -> None:
        self.__plot(_line((index(x0), index(y0)), (index(x1), index(y1))), colour)

    def ellipse(
        self, x: int, y: int, across: int, down: int, colour: int, filled: bool = False,
        quadrants: int = 15, /,
    ) -> None:  # fmt: skip
        arc = [*_arc(index(across), index(down)), *((a, b) for b, a in _arc(down, across))]
        signs = [sign for bit, sign in enumerate(_QUADRANTS) if quadrants >> bit & 1]
        if filled and (across or down):
            arc = [(inner, b) for a, b in arc for inner in range(a + 1)]
        self.__plot(
            [(x + right * a, y + below * b) for right, below in signs for a, b in arc], colour
        )

    def poly(
        self, x: int, y: int, coordinates: Sequence[int], colour: int, filled: bool = False, /
    ) -> None:
        numbers = memoryview(coordinates).tolist()  # type: ignore[arg-type]
        corners = list(zip(numbers[::2], numbers[1::2], strict=False))
        edges = list(zip(corners[1:] + corners[:1], corners, strict=True))
        points = _inside(edges) if filled else [it for edge in edges for it in _line(*edge)]
        self.__plot([(x + a, y + b) for a, b in points], colour)

    def text(self, text: str | bytes, x: int, y: int, colour: int = 1, /) -> None:
        """In picoslope's capitals, with each byte in a cell of 8 by 8 as on a Pico."""
        points = []
        for cell, code in enumerate(text.encode() if isinstance(text, str) else text):
            if code != ord(" "):
                glyph = self._glyphs.get(chr(code).upper(), self._glyphs["?"])
                left = x + 8 * cell + (8 - glyph[0]) // 2
                points += [
                    (left + column, y + row)
                    for column, bits in enumerate(glyph[2 :: 2 * glyph[1]])
                    for row in range(7)
                    if bits >> row + 1 & 1
                ]
        self.__plot(points, colour)

    def scroll(self, right: int, down: int, /) -> None:
        self.__copy(self, right, down, -1, None)

    def blit(self, source: Any, x: int, y: int, key: int = -1, palette: Any = None, /) -> None:  # noqa: ANN401
        self.__copy(_readable(source), x, y, key, None if palette is None else _readable(palette))

    def __copy(
        self, source: "FrameBuffer", x: int, y: int, key: int, palette: "FrameBuffer | None"
    ) -> None:
        xs, ys = self.__grid(x, y, source.__width, source.__height)
        colours = source.__get(xs - x, ys - y)
        if palette:
            colours = palette.__get(colours, 0)
        kept = colours != key
        self.__set(xs[kept], ys[kept], colours[kept])

    def __plot(self, points: Iterable[Point], colour: int) -> None:
        seen = [
            (x, y)
            for x, y in points
            if 0 <= index(x) < self.__width and 0 <= index(y) < self.__height
        ]
        xs, ys = np.array(seen, dtype=int).reshape(-1, 2).T
        self.__set(xs, ys, index(colour))

    def __grid(self, x: int, y: int, width: int, height: int) -> tuple[Any, Any]:
        """The coordinates of the pixels of a box that are in the buffer."""
        xs = np.arange(max(0, index(x)), min(self.__width, x + index(width)))
        ys = np.arange(max(0, index(y)), min(self.__height, y + index(height)))
        return np.tile(xs, len(ys)), np.repeat(ys, len(xs))

    def __words(self) -> Any:  # noqa: ANN401
        """Made afresh each time, since a view that was kept would lock the size of the buffer."""
        raw = np.frombuffer(self.__buffer, np.uint8)
        return raw[: len(raw) & ~1].view("<u2") if self.__bits == 16 else raw

    def __locate(self, x: Any, y: Any) -> tuple[Any, Any]:  # noqa: ANN401
        """The word that a pixel is in, and its lowest bit there."""
        if self.__format == _VERTICAL:
            return (y >> 3) * self.__stride + x, y & 7
        slot = x % self.__in_a_byte
        if self.__format in _LEFTMOST_IS_HIGH:
            slot = self.__in_a_byte - 1 - slot
        return (y * self.__stride + x) // self.__in_a_byte, slot * self.__bits

    def __get(self, x: Any, y: Any) -> Any:  # noqa: ANN401
        word, shift = self.__locate(x, y)
        return self.__words()[word].astype(int) >> shift & (1 << self.__bits) - 1

    def __set(self, xs: Any, ys: Any, colours: Any) -> None:  # noqa: ANN401
        words, mask = self.__words(), (1 << self.__bits) - 1
        word, shift = self.__locate(xs, ys)
        colours = (colours != 0) * 1 if self.__bits == 1 else colours & mask
        np.bitwise_and.at(words, word, (~(mask << shift)).astype(words.dtype))
        np.bitwise_or.at(words, word, (colours << shift).astype(words.dtype))


def framebuf_names(glyphs: Mapping[str, bytes]) -> dict[str, object]:
    """Those of the module. `glyphs` is the sprites that `text` draws."""
    with_font = type("FrameBuffer", (FrameBuffer,), {"_glyphs": glyphs})

    def vertical(buffer: bytearray, width: int, height: int, *stride: int) -> object:
        return with_font(buffer, width, height, _VERTICAL, *stride)

    return {"FrameBuffer": with_font, "FrameBuffer1": vertical, **FORMATS}


def _readable(source: Any) -> FrameBuffer:  # noqa: ANN401
    """`blit` also takes a tuple of what would make a FrameBuffer."""
    return source if isinstance(source, FrameBuffer) else FrameBuffer(*source)


def _line(start: Point, end: Point) -> list[Point]:
    """The nearest pixel at each step. A tie goes to the one that is further from the start."""
    spans = [to - at for at, to in zip(start, end, strict=True)]
    steps = max(1, *map(abs, spans))
    xs, ys = (
        [at + (2 * abs(span) * n + steps) // (2 * steps) * _sign(span) for n in range(steps + 1)]
        for at, span in zip(start, spans, strict=True)
    )
    return list(zip(xs, ys, strict=True))


def _arc(a: int, b: int) -> Iterator[Point]:
    """The steep part of a quarter of an ellipse, from (a, 0) on."""
    x, y = a, 0
    while b * b * x >= a * a * y:
        yield x, y
        if not (a or b):
            return
        y += 1
        outside = b * b * x * x + a * a * y * y - a * a * b * b
        if 2 * outside > b * b * (2 * x - 1):
            x -= 1


def _inside(edges: list[tuple[Point, Point]]) -> list[Point]:
    """By the even-odd rule. An edge crosses every row of it but its lowest, which is added."""
    points: list[Point] = []
    crossings: dict[int, list[int]] = {}
    for (x0, y0), (x1, y1) in edges:
        points += _line((x0, y0), (x1, y1)) if y0 == y1 else [(x0, y0) if y0 > y1 else (x1, y1)]
        for y in range(min(y0, y1), max(y0, y1)):
            fine = 32 * x0 + _toward_zero(32 * (x1 - x0) * (y - y0), y1 - y0)  # in 1/32 px
            crossings.setdefault(y, []).append(_toward_zero(fine + 16, 32))
    for y, xs in crossings.items():
        xs.sort()
        for left, right in zip(xs[::2], xs[1::2], strict=True):
            points += [(x, y) for x in range(left, right + 1)]
    return points


def _sign(value: int) -> int:
    return -1 if value < 0 else 1


def _toward_zero(value: int, by: int) -> int:
    return abs(value) // abs(by) * _sign(value * by)
