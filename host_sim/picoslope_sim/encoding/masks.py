"""A level's pixels, and a way to work on thousands of them at once without NumPy.

A *mask* is a one-bit image, kept as one column after another, with the top pixel in the lowest bit.
Read as one long integer, `|` and `&` combine two masks and a shift moves one, all at C's speed.
"""

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

# The last three say what the pixels of `ground` are made of.
NAMES = ("ground", "layer_0", "layer_1", "gates", "one_way", "hazards", "ice", "springs", "boosts")

SLAB = 256  # columns that are worked on at once, so that a large level needs little memory
MARGIN = 32  # more on each side. No step looks further than this, even at half size


class Masks:
    """Those of NAMES that a level has, as bytes. A column takes `stride` of them."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # An even number, to be halved. The spare rows keep a shift out of the next column.
        self.stride = (height + 15) // 16 * 2 + 2
        self.drawn: dict[str, bytes | bytearray] = {}

    def has(self, name: str, x: int, y: int) -> bool:
        """There are no pixels outside the level."""
        if not (name in self.drawn and 0 <= x < self.width and 0 <= y < self.height):
            return False
        return self.drawn[name][x * self.stride + (y >> 3)] >> (y & 7) & 1 == 1

    def tops(self, name: str, x: int) -> list[int]:
        """Each row of a column that is set, where the row above it is not."""
        column = bytes(self.drawn[name][x * self.stride : (x + 1) * self.stride])
        below = column.lstrip(b"\0")
        y = 8 * (len(column) - len(below))
        tops = []
        above = 0
        for byte in below.rstrip(b"\0"):
            if begun := byte & ~(byte << 1 | above):
                tops += [y + bit for bit in range(8) if begun >> bit & 1]
            above = byte >> 7
            y += 8
        return tops

    def slabs(self) -> "Iterator[Slab]":
        for left in range(0, self.width, SLAB):
            slab = Slab(self.width, self.height, self.stride, left - MARGIN, SLAB + 2 * MARGIN)
            start, end = max(slab.left, 0), slab.left + slab.columns
            for name, data in self.drawn.items():
                mask = number(memoryview(data)[start * self.stride : end * self.stride])
                slab.masks[name] = mask if start == slab.left else mask << MARGIN * slab.step
            yield slab


class Slab:
    """So many `columns` of a level, from `left`, with each mask as an integer."""

    def __init__(self, width: int, height: int, stride: int, left: int, columns: int) -> None:
        self.width, self.height, self.stride = width, height, stride
        self.left, self.columns = left, columns
        self.masks = {name: 0 for name in NAMES}
        self.step = 8 * stride  # the shift that moves a mask by one column
        first, end = max(-left, 0), min(width - left, columns)
        column = ((1 << height) - 1).to_bytes(stride, "little")
        self.inside = number(bytes(first * stride) + column * (end - first))  # the level

    def moved(self, mask: int, across: int, down: int) -> int:
        """By up to 8 rows. What leaves the level is lost."""
        shift = across * self.step + down
        return (mask << shift if shift > 0 else mask >> -shift) & self.inside

    def grown(self, mask: int, reach: int = 1) -> int:
        """With its copies that are `reach` px away, in all eight directions."""
        mask |= mask << reach | mask >> reach
        return mask | mask << reach * self.step | mask >> reach * self.step

    def pattern(self, tile: "Sequence[int]") -> int:
        """Repeats a tile, which is a byte for each of 8 columns."""
        return number(b"".join([bytes([it]) * self.stride for it in tile]) * (self.columns // 8))

    def cut(self, mask: int, left: int, columns: int) -> bytes:
        """The bytes of some columns. `left` is in the level."""
        data = (mask & self.inside).to_bytes(self.columns * self.stride, "little")
        return data[(left - self.left) * self.stride : (left - self.left + columns) * self.stride]


def tile_of(is_set: "Callable[[int, int], bool]") -> list[int]:
    return [sum(is_set(x, y) << y for y in range(8)) for x in range(8)]


def number(data: "bytes | memoryview") -> int:
    return int.from_bytes(data, "little")


def without(mask: int, other: int) -> int:
    return mask ^ (mask & other)
