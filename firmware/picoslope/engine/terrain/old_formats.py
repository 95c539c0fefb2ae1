"""Converts a level in an older format. It squeezes nothing, which would take a Pico too long.

In formats 1 and 2, the ground is one pool of runs and one of tiles. Format 3 has plain pages.
"""

import struct

from picoslope.engine.terrain.base import NO_ANGLE
from picoslope.engine.terrain.sections import Sections, pieces_of
from picoslope.engine.terrain.writing import ground_pieces, ledge_pieces, with_length, write_level
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

    from picoslope.engine.terrain.writing import Column

_PLANES = (b"LAY0", b"LAY1", b"PICT", b"ICE ", b"SPRG", b"BOST", b"GATE", b"HZRD")
_RUN_SIZE = const(5)  # count of tiles, tile number (2 bytes), fine angle (2 bytes)
_LAST_RUN = const(0x80)  # added to the count
_CARD_SIZE = const(13)


def convert(old: Sections, out: "BinaryIO") -> None:
    """Its fingerprint stays the same. It is read in small pieces, as a Pico could not hold both."""
    has_pages = old.version == 3
    if not (has_pages or all(tag in old.places for tag in (b"TILE", b"RUNS", b"LAY0"))):
        raise ValueError("it has no terrain")
    sections = _paged_sections(old) if has_pages else _sections(old)
    write_level(out, (old.width, old.height, old.inset), sections)


def _paged_sections(old: Sections) -> "Iterator[tuple[bytes, Iterable[bytes | memoryview]]]":
    for (start, length), tag in sorted((place, tag) for tag, place in old.places.items()):
        yield tag, (_pages if tag == b"GRND" else pieces_of)(old.file, start, start + length)


def _pages(file: "BinaryIO", start: int, end: int) -> "Iterator[bytes | memoryview]":
    yield from pieces_of(file, start, start + 2)
    for page in pieces_of(file, start + 2, end):
        yield with_length(bytes(page))


def _sections(old: Sections) -> "Iterator[tuple[bytes, Iterable[bytes | memoryview]]]":
    # With no card, the file's own checksum was its fingerprint.
    yield b"CARD", [old.read(b"CARD") or old.checksum + bytes(_CARD_SIZE - 4)]
    for tag, (start, length) in sorted(old.places.items()):
        if tag not in _PLANES + (b"CARD", b"TILE", b"RUNS", b"LEDG"):
            yield tag, pieces_of(old.file, start, start + length)
    if strips := old.read(b"LEDG"):
        yield b"LEDS", ledge_pieces(old.width, old.height, strips)
    yield b"GRND", ground_pieces(old.width, old.height, lambda x: _column(old, x))


def _column(old: Sections, x: int) -> "Column":
    column: Column = {}
    for plane, tag in enumerate(_PLANES):
        if tag in old.places:
            runs = column[plane] = []
            run = struct.unpack("<H", _entry(old, tag, x, 2))[0]
            count = 0
            while count < _LAST_RUN:
                count, tile, angle = struct.unpack("<BHH", _entry(old, b"RUNS", run, _RUN_SIZE))
                pixels = _entry(old, b"TILE", tile, 8) if tile else b""
                if count & ~_LAST_RUN:
                    runs.append((count & ~_LAST_RUN, pixels, angle if angle < 4096 else NO_ANGLE))
                run += 1
    return column


def _entry(old: Sections, tag: bytes, number: int, size: int) -> bytes:
    start, length = old.places[tag]
    if (number + 1) * size > length:
        raise ValueError("its terrain is damaged")
    old.file.seek(start + number * size)
    return old.file.read(size)
