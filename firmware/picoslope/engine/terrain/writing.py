"""Writes a level's file. The compiler uses this, and so does a Pico that meets an older format."""

import struct

from picoslope.engine.terrain.base import LAYER_0, LAYER_1, NO_ANGLE, PICTURE
from picoslope.engine.terrain.ledges import STRIP_HEADER, THICKNESS
from picoslope.engine.terrain.pages import (
    FIRST_CELL,
    HAS_ANGLE,
    LAST_RUN,
    PAGE_HEADER,
    PAGE_SIZE,
    PLANES,
)
from picoslope.engine.terrain.sections import HEADER, MAGIC, SECTION, VERSION, checksum_of
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import BinaryIO

    # A count, a tile and a fine angle. A tile is its 8 bytes, and air is b"".
    Run = tuple[int, bytes, int]
    Column = dict[int, list[Run]]  # by plane, from the top down

# The heights of a band to try, as powers of two, in tiles. Tall bands take the least room.
# A cell of the last height fits in a page, whatever is in it.
BAND_SHIFTS = (6, 5, 4, 3)
_MOST_CELLS = const(65535)
_FEWEST_CELLS = const(12)  # in a page, or the screen and what is ahead of it need too many pages

_LONGEST_LIST = const(1536)  # bytes of strips, unless even the smallest blocks have more
_WINDOW = const(64)  # px
_BEYOND = const(16)  # px. A body can be this far outside its window, and still feel a strip


def write_level(
    out: "BinaryIO",
    size: tuple[int, int, int],
    sections: "Iterable[tuple[bytes, Iterable[bytes | memoryview]]]",
) -> None:
    """`size` is the width, height and inset. A section is its tag, and the pieces that it holds."""
    out.write(struct.pack(HEADER, MAGIC, VERSION, *size, 0))
    for tag, pieces in sections:
        start = out.tell()
        out.write(struct.pack(SECTION, tag, 0))
        length = sum(out.write(piece) for piece in pieces)
        out.seek(start)
        out.write(struct.pack(SECTION, tag, length))
        out.seek(length, 1)
    end = out.tell()
    out.seek(0)
    out.write(struct.pack(HEADER, MAGIC, VERSION, *size, end + 4))
    out.write(checksum_of(out, 0, end))


def ground_pieces(
    width: int, height: int, column_at: "Callable[[int], Column]"
) -> "Iterator[bytes]":
    """A section of pages. Each is made twice, since a Pico has no room to keep them."""
    for shift in BAND_SHIFTS:
        if all(page.will_do() for page in pages_of(width, height, shift, column_at)):
            break
    yield ground_heading(shift, column_at(0))
    for page in pages_of(width, height, shift, column_at):
        yield with_length(page.pack())


def ground_heading(shift: int, planes: "Iterable[int]") -> bytes:
    return bytes((shift, sum(1 << plane for plane in planes)))


def with_length(page: bytes) -> bytes:
    return struct.pack("<H", len(page)) + page


def pages_of(
    width: int, height: int, shift: int, column_at: "Callable[[int], Column]"
) -> "Iterator[_Page]":
    columns, rows = (width + 7) >> 3, (height + 7) >> 3
    if columns * (((rows - 1) >> shift) + 1) > _MOST_CELLS:
        raise ValueError("it is too large")
    page = _Page(0)
    for top in range(0, rows, 1 << shift):
        for x in range(columns):
            cell = {plane: _cut(runs, top, 1 << shift) for plane, runs in column_at(x).items()}
            if not page.add(cell):
                yield page
                page = _Page(page.first + page.cells)
                if not page.add(cell):
                    yield page  # with no cells, so that a lower band is tried
    page.is_last = True
    yield page


def _cut(column: "list[Run]", top: int, rows: int) -> "tuple[Run, ...]":
    """The runs of so many rows, less the air below them."""
    if not column:
        return ()
    runs = []
    start = -top
    for run in column:
        if start >= rows:
            break
        end = start + run[0]
        if start >= 0 and end <= rows:
            runs.append(run)
        elif end > 0:
            runs.append((min(end, rows) - max(start, 0), run[1], run[2]))
        start = end
    while runs and not runs[-1][1]:
        runs.pop()
    return tuple(runs)


def _without_angles(runs: "tuple[Run, ...]") -> "tuple[Run, ...]":
    plain: list[Run] = []
    for count, tile, _ in runs:
        if plain and plain[-1][1] == tile:
            count += plain.pop()[0]
        plain.append((count, tile, NO_ANGLE))
    return tuple(plain)


class _Page:
    """Its runs grow up from its header, its tiles down from its end, and its tables lie between."""

    def __init__(self, first: int) -> None:
        self.first = first
        self.cells = 0
        self.is_last = False
        self._bytes = bytearray(PAGE_HEADER)  # and the runs
        self._tiles = b""
        self._tables = [bytearray() for _ in range(PLANES)]
        self._places: dict[tuple[Run, ...], int] = {}  # of the runs, for cells to share
        self._lookalikes: dict[tuple[Run, ...], tuple[Run, ...]] = {}  # those runs, by their tiles

    def will_do(self) -> bool:
        return self.cells >= _FEWEST_CELLS or self.is_last

    def add(self, cell: "dict[int, tuple[Run, ...]]") -> bool:
        """Returns whether it fits. If not, the page is as it was, and takes no more."""
        size, tiles = len(self._bytes), len(self._tiles)
        tables = self._tables
        for plane in range(PLANES):
            runs = cell.get(plane, cell[LAYER_0] if plane <= PICTURE else ())
            if not runs:
                tables[plane].append(0)
                continue
            if plane > LAYER_1:  # only a layer is asked for angles, so any such runs will do
                runs = _without_angles(runs)
                runs = self._lookalikes.get(runs, runs)
            place = self._places.get(runs)
            tables[plane].append((self._put(runs) if place is None else place) >> 2 & 255)
        room = PAGE_SIZE - 4 - len(self._bytes) - len(self._tiles)
        count = 0  # of the tables that it will have
        for plane in range(PLANES):
            count += tables.index(tables[plane]) == plane and any(tables[plane])
        if count * ((self.cells + 4) & -4) <= room:
            self.cells += 1
            return True
        self._bytes, self._tiles = self._bytes[:size], self._tiles[:tiles]
        self._tables = [table[:-1] for table in self._tables]
        return False

    def _put(self, runs: "tuple[Run, ...]") -> int:
        place = self._places[runs] = len(self._bytes)
        self._lookalikes.setdefault(_without_angles(runs), runs)
        for at, (count, tile, angle) in enumerate(runs):
            number = (PAGE_SIZE - 8 - self._tile_at(tile)) >> 3 if tile else 0
            flags = LAST_RUN if at == len(runs) - 1 else 0
            if angle == NO_ANGLE:
                self._bytes.extend(bytes((flags | count - 1, number & 255)))
            else:
                flags |= HAS_ANGLE
                self._bytes.extend(struct.pack("<BBH", flags | count - 1, number & 255, angle))
        self._bytes.extend(bytes(len(self._bytes) & 2))
        return place

    def _tile_at(self, tile: bytes) -> int:
        """Its place among the tiles, where it is put if it is new."""
        at = self._tiles.find(tile)
        while at > 0 and at & 7:
            at = self._tiles.find(tile, (at | 7) + 1)
        if at < 0:
            at = len(self._tiles)
            self._tiles += tile
        return at

    def pack(self) -> bytes:
        page = bytearray(self._bytes)
        struct.pack_into("<HH", page, FIRST_CELL, self.first, self.first + self.cells)
        for table in sorted({bytes(it) for it in self._tables if any(it)}):
            for plane in range(PLANES):
                if self._tables[plane] == table:
                    page[plane] = len(page) >> 2
            page += table + bytes(-len(table) & 3)
        tiles = b"".join([self._tiles[at - 8 : at] for at in range(len(self._tiles), 0, -8)])
        return bytes(page) + bytes(PAGE_SIZE - len(page) - len(tiles)) + tiles


def ledge_pieces(width: int, height: int, strips: bytes) -> "Iterator[bytes]":
    """The LEDS section, from whole strips one after another. It has the largest blocks that do."""
    for shift in range(16, 5, -1):
        longest = max(len(it) for it in _lists(width, height, strips, shift))
        if longest <= _LONGEST_LIST:
            break
    yield struct.pack("<BI", shift, longest)
    at = 3 * (((width - 1) >> shift) + 1) * (((height - 1) >> shift) + 1)
    for listed in _lists(width, height, strips, shift):
        yield struct.pack("<I", at)[:3]
        at += len(listed)
    yield from _lists(width, height, strips, shift)
    yield bytes(longest - len(listed))  # as much is read for the last list as for any


def _lists(width: int, height: int, strips: bytes, shift: int) -> "Iterator[bytes]":
    whole = []  # the header of each strip, and where its rows are
    at = 0
    while at < len(strips):
        if at + STRIP_HEADER > len(strips) or strips[at + 2 : at + 4] == b"\x00\x00":
            break
        whole.append(struct.unpack_from("<4H", strips, at) + (at + STRIP_HEADER,))
        at += STRIP_HEADER + 2 * whole[-1][1]
    if at != len(strips):
        raise ValueError("its terrain is damaged")
    reach = (1 << shift) + _WINDOW
    for top in range(0, height, 1 << shift):
        level = [it for it in whole if it[3] + THICKNESS > top and it[2] < top + reach]
        for left in range(0, width, 1 << shift):
            listed = b""
            for first, count, highest, lowest, rows in level:
                start, end = max(first, left - _BEYOND), min(first + count, left + reach + _BEYOND)
                if start < end:
                    listed += struct.pack("<4H", start, end - start, highest, lowest)
                    listed += strips[rows + 2 * (start - first) : rows + 2 * (end - first)]
            yield listed + bytes(STRIP_HEADER)
