"""The font for other people's games, whose text can have any letter in it."""

from picoslope.gfx.frame import check_frame
from picoslope.gfx.sprites import Font
from picoslope.runtime import const, len

_SPACE = const(32)
_UNKNOWN = const(63)  # a question mark
_FIRST_ACCENTED = const(0xC0)
# The plain form of each letter from there to the end of Unicode's Latin Extended-A.
_PLAIN = (
    b"AAAAAA?CEEEEIIIIDNOOOOOXOUUUUY??AAAAAA?CEEEEIIIIDNOOOOO/OUUUUY?Y"
    b"AAAAAACCCCCCCCDDDDEEEEEEEEEEGGGGGGGGHHHHIIIIIIIIII??JJKKKLLLLLLL"
    b"LLLNNNNNNNNNOOOOOO??RRRRRRSSSSSSSSTTTTTTUUUUUUUUUUUUWWYYYZZZZZZS"
)
_SPELLED = {
    0xA0: b" ", 0xA1: b"!", 0xB0: b"*", 0xC6: b"AE", 0xDE: b"TH", 0xDF: b"SS", 0xE6: b"AE",
    0xFE: b"TH", 0x132: b"IJ", 0x133: b"IJ", 0x152: b"OE", 0x153: b"OE", 0x218: b"S", 0x219: b"S",
    0x21A: b"T", 0x21B: b"T", 0x2013: b"-", 0x2014: b"-", 0x2018: b"'", 0x2019: b"'",
    0x2026: b"...", 0x2212: b"-", 0xFE0F: b"", 0xFEFF: b"",
}  # fmt: skip


class Lettering(Font):
    """Takes `bytes` in UTF-8, or a `str`, although that allocates."""

    def width(self, text: "bytes | str") -> int:
        return self._write(None, text, 0, 0) - 1

    def draw(self, frame: bytearray, text: "bytes | str", x: int, y: int) -> int:
        check_frame(frame)
        return self._write(frame, text, x, y)

    def number(self, frame: bytearray, value: int, digits: int, x: int, y: int) -> int:
        x = self.draw(frame, b"-" if value < 0 else b"", x, y)
        return Font.number(self, frame, abs(value), digits, x, y)

    def _write(self, frame: "bytearray | None", text: "bytes | str", x: int, y: int) -> int:
        """With no frame, it only measures."""
        if isinstance(text, str):
            text = text.encode()
        at = 0
        while at < len(text):
            code = text[at]
            size = 1
            if code > 127:
                size = _size_of_letter(text, at)
                code = _code_point(text, at, size)
            at += size
            if code in _SPELLED:
                for plain in _SPELLED[code]:
                    x += self.put(frame, plain, x, y)
            elif not 0x300 <= code < 0x370:  # an accent that follows its letter
                x += self.put(frame, code if code < 128 else _plain_form(code), x, y)
        return x


def _size_of_letter(text: bytes, at: int) -> int:
    """In bytes. It is 1 for a stray byte that is not UTF-8."""
    first = text[at]
    size = 1 if first < 0xC2 else 2 if first < 0xE0 else 3 if first < 0xF0 else 4
    for index in range(at + 1, at + size):
        if index >= len(text) or text[index] & 0xC0 != 0x80:
            return 1
    return size


def _code_point(text: bytes, at: int, size: int) -> int:
    if size == 1:
        return _UNKNOWN
    code = text[at] & 0x7F >> size
    for index in range(at + 1, at + size):
        code = code << 6 | text[index] & 0x3F
    return code


def _plain_form(code: int) -> int:
    index = code - _FIRST_ACCENTED
    return _PLAIN[index] if 0 <= index < len(_PLAIN) else _UNKNOWN
