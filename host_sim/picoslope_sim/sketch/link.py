"""A sketch and its run, in as few letters as will do, to follow `#sketch=` in an address.

Nothing is compressed in a way that could swell: each number is written in fewer bits the smaller it
is, and each count is checked against the sketch's limits before what it counts is read.
"""

import binascii

from picoslope.engine.terrain.level import LOOKS
from picoslope_sim.sketch import model
from picoslope_sim.sketch.model import KIND_NAMED, KINDS, MATERIALS, Item, Sketch, SketchError

LONGEST_LINK = 16_000  # letters
_VERSION = "1"
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"  # of 6 bits each
_CHECK = 8  # hexadecimal digits, so a link never ends in a mark that a chat program would drop
_DAMAGED = "it is damaged"
# The fewest bits that each sort of number takes, less one. A usual value fits in those.
_LETTER, _COUNT, _SMALL, _ACROSS, _DOWN, _TICKS = 7, 2, 2, 6, 5, 3
_BUTTONS = 6
_MOST_ITEMS = model.MOST_STROKES + model.MOST_MARKS + model.MOST_MOVING


def write_link(sketch: Sketch) -> str:
    """It may be over LONGEST_LINK."""
    out = _Writer()
    out.number(len(sketch.name), _COUNT)
    for letter in sketch.name:
        out.number(ord(letter), _LETTER)
    out.number(LOOKS.index(sketch.look), _SMALL)
    out.number(len(sketch.items), _COUNT)
    x = y = 0
    for item in sketch.items:
        kind = KIND_NAMED[item.kind]
        out.number(KINDS.index(kind), _SMALL)
        if kind.materials:
            out.number(MATERIALS.index(item.material), 0)
        if kind.sizes[1]:
            out.number(item.size, _DOWN)
        if kind.points[0] < kind.points[1]:
            out.number(len(item.points), _COUNT)
        for at, (to_x, to_y) in enumerate(item.points):
            (out.number if at and kind.name == "hill" else out.signed)(to_x - x, _ACROSS)
            out.signed(to_y - y, _DOWN)
            x, y = to_x, to_y
    _write_run(out, sketch.run)
    return _sealed(_VERSION + out.letters())


def read_link(link: str) -> Sketch:
    """Raises SketchError."""
    model.require_at_most(len(link), LONGEST_LINK, "letters in its link")
    link = link.rstrip(".,;:!?)]>'\" ")  # of the sentence that it was sent in
    if len(link) <= _CHECK or _sealed(link[:-_CHECK]) != link:
        raise SketchError("it is cut short or has been changed. Ask for the whole link again")
    if link[0] != _VERSION:
        raise SketchError("it is from a newer picoslope, which is needed to open it")
    bits = _Reader(link[1:-_CHECK])
    letters = range(bits.count(model.LONGEST_NAME, "letters in its name"))
    name = "".join([chr(bits.below(0x110000, _LETTER)) for _ in letters])
    sketch = Sketch(name.strip(" "), LOOKS[bits.below(len(LOOKS), _SMALL)], [])
    x = y = points = 0
    for _ in range(bits.count(_MOST_ITEMS, "strokes and things")):
        kind = KINDS[bits.below(len(KINDS), _SMALL)]
        material = MATERIALS[bits.below(len(MATERIALS), 0)] if kind.materials else ""
        item = Item(kind.name, [], material, bits.number(_DOWN) if kind.sizes[1] else 0)
        count = bits.number(_COUNT) if kind.points[0] < kind.points[1] else kind.points[0]
        points += count
        model.require_at_most(points, model.MOST_POINTS, "points")
        if not count:
            raise SketchError(_DAMAGED)
        for at in range(count):
            x += (bits.number if at and kind.name == "hill" else bits.signed)(_ACROSS)
            y += bits.signed(_DOWN)
            item.points.append((x, y))
        sketch.items.append(item)
    sketch.run = _read_run(bits)
    return model.checked(sketch)


def _sealed(letters: str) -> str:
    return f"{letters}{binascii.crc32(letters.encode()):08x}"


def _write_run(out: "_Writer", run: bytes) -> None:
    """Each press and release is the ticks since the last, and its button. A last one ends it."""
    held = since = 0
    for buttons in run:
        for button in range(_BUTTONS if buttons != held else 0):
            if (buttons ^ held) >> button & 1:
                out.number(since, _TICKS)
                out.number(button + 1, _SMALL)
                since = 0
        held = buttons
        since += 1
    out.number(since, _TICKS)
    out.number(0, _SMALL)


def _read_run(bits: "_Reader") -> bytes:
    run = bytearray()
    held = 0
    while True:
        ticks = bits.number(_TICKS)
        model.require_at_most(len(run) + ticks, model.LONGEST_RUN, "ticks in its run")
        run.extend(bytes([held]) * ticks)
        if not (button := bits.below(_BUTTONS + 1, _SMALL)):
            return bytes(run)
        held ^= 1 << button - 1


class _Writer:
    """Numbers go in the exponential Golomb code: a 0 for each extra bit, and then the bits."""

    def __init__(self) -> None:
        self._bits: list[str] = []

    def number(self, value: int, order: int) -> None:
        digits = f"{value + (1 << order):b}"
        self._bits.append("0" * (len(digits) - 1 - order) + digits)

    def signed(self, value: int, order: int) -> None:
        self.number(2 * value if value >= 0 else -2 * value - 1, order)

    def letters(self) -> str:
        bits = "".join(self._bits).encode()
        bits += b"0" * (-len(bits) % 6)
        return "".join([_LETTERS[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6)])


class _Reader:
    _LONGEST = 24  # zeros before a number

    def __init__(self, letters: str) -> None:
        if letters.strip(_LETTERS):
            raise SketchError(_DAMAGED)
        self._bits = "".join([f"{_LETTERS.index(it):06b}" for it in letters]).encode()
        self._at = 0

    def number(self, order: int) -> int:
        first = self._bits.find(b"1", self._at, self._at + self._LONGEST)
        self._at = first + (first - self._at) + 1 + order
        if first < 0 or self._at > len(self._bits):
            raise SketchError(_DAMAGED)
        return int(self._bits[first : self._at], 2) - (1 << order)

    def signed(self, order: int) -> int:
        value = self.number(order)
        return -(value + 1 >> 1) if value & 1 else value >> 1

    def below(self, end: int, order: int) -> int:
        if (value := self.number(order)) >= end:
            raise SketchError(_DAMAGED + ", or is from a newer picoslope")
        return value

    def count(self, most: int, what: str) -> int:
        model.require_at_most(count := self.number(_COUNT), most, what)
        return count
