"""Checks the sections of a compiled level. docs/level-format.md describes the file.

Viper checks no bounds, so nothing reaches it until every page has been checked here. Each function
raises ValueError, which says what is wrong.
"""

import io
import struct

from picoslope.engine.terrain.pages import (
    END_CELL,
    ENTRY,
    ENTRY_SIZE,
    FIRST_CELL,
    HAS_ANGLE,
    LAST_RUN,
    PAGE_SIZE,
    PLANES,
    SLOTS,
    Pages,
    Room,
    read_page,
)
from picoslope.engine.terrain.sections import VERSION, Sections
from picoslope.engine.terrain.tiles import TileMap
from picoslope.runtime import TYPE_CHECKING, const, micropython, ptr8

if TYPE_CHECKING:
    from typing import BinaryIO

    from picoslope.engine.terrain.thing_records import Things

MARK = "<5H"  # kind, left, top, width, height
_MARK_SIZE = const(10)
_DAMAGED = "its terrain is damaged"


def open_sections(file: "BinaryIO") -> Sections:
    """A level in an older format is converted, in RAM."""
    sections = Sections(file)
    if sections.version == VERSION:
        return sections
    from picoslope.engine.terrain.old_formats import convert

    converted = io.BytesIO()
    convert(sections, converted)
    converted.seek(0)
    return Sections(converted)


def read_terrain(sections: Sections, room: "Room | None") -> TileMap:
    if b"GRND" not in sections.places:
        raise ValueError("it has no terrain")
    file, width, height = sections.file, sections.width, sections.height
    band_shift, planes, index = _read_index(sections, b"GRND", width, height)
    half_size = (width + 1) >> 1, (height + 1) >> 1
    half = _read_index(sections, b"HALF", *half_size) if b"HALF" in sections.places else None
    # The picture at half size shares the ground's slots, so a game that never shows it pays little.
    room = room or Room(min(max(len(index) // ENTRY_SIZE - 1, 2), SLOTS))
    terrain = TileMap(width, height, sections.inset, band_shift, planes, Pages(file, index, room))
    if half:
        terrain.half = TileMap(
            half_size[0], half_size[1], 0, half[0], half[1], Pages(file, half[2], room)
        )
    if b"LEDS" in sections.places:
        _add_ledges(terrain, sections)
    return terrain


def _read_index(
    sections: Sections, tag: bytes, width: int, height: int
) -> tuple[int, int, bytearray]:
    """For a section of pages: the height of a band, the planes that were drawn, and an index."""
    file = sections.file
    at, length = sections.places[tag]
    last = at + length
    file.seek(at)
    band_shift, planes = file.read(2)
    at += 2
    page = bytearray(PAGE_SIZE)
    index = bytearray()
    end = 0
    while at + 2 < last:
        file.seek(at)
        length = struct.unpack("<H", file.read(2))[0]
        read_page(page, file, at + 2, length)
        first = end
        end = page[END_CELL] | page[END_CELL + 1] << 8
        is_next = page[FIRST_CELL] | page[FIRST_CELL + 1] << 8 == first < end
        if not (is_next and _page_is_sound(page, end - first)):
            raise ValueError(_DAMAGED)
        index.extend(struct.pack(ENTRY, end, at + 2))
        at += 2 + length
    if at != last or band_shift > 6:
        raise ValueError(_DAMAGED)
    if end != ((width + 7) >> 3) * (((height - 1) >> 3 >> band_shift) + 1):
        raise ValueError(_DAMAGED)
    return band_shift, planes, index + struct.pack(ENTRY, end, at + 2)


def read_marks(sections: Sections) -> list[tuple[int, ...]]:
    boxes = sections.read(b"MARK")
    if len(boxes) % _MARK_SIZE:
        raise ValueError("its marks are damaged")
    return [struct.unpack_from(MARK, boxes, at) for at in range(0, len(boxes), _MARK_SIZE)]


def read_name(sections: Sections) -> str:
    try:
        return str(sections.read(b"NAME"), "utf-8")
    except UnicodeError:
        raise ValueError("its name is damaged")


def read_things(sections: Sections) -> "Things | None":
    start, length = sections.places.get(b"THNG", (0, 0))
    if not length:
        return None
    from picoslope.engine.terrain import thing_checks

    return thing_checks.read_things(sections.file, start, length)


def _add_ledges(terrain: TileMap, sections: Sections) -> None:
    from picoslope.engine.terrain.ledges import STRIP_HEADER, Ledges

    start, length = sections.places[b"LEDS"]
    sections.file.seek(start)
    shift, longest = struct.unpack("<BI", sections.file.read(5))
    if not (6 <= shift <= 16 and STRIP_HEADER <= longest <= length):
        raise ValueError(_DAMAGED)
    ledges = Ledges(sections.file, start + 5, shift, longest, terrain.right, terrain.height)
    for block in range(ledges.rows * ledges.columns):
        strips = ledges.near(block % ledges.columns << shift, block // ledges.columns << shift)
        at = 0
        while width := strips[at + 2] | strips[at + 3] << 8:
            at += STRIP_HEADER + 2 * width
            if at + STRIP_HEADER > longest:
                raise ValueError(_DAMAGED)
    terrain.ledges = ledges


@micropython.viper
def _page_is_sound(page: ptr8, cells: int) -> bool:
    """Whether its tables, and the runs and tiles that they name, all lie inside it."""
    size = int(PAGE_SIZE)  # to viper, another module's constant is an object
    for plane in range(int(PLANES)):
        table = page[plane] << 2
        if table == 0:
            continue
        if table + cells > size:
            return False
        for cell in range(cells):
            run = page[table + cell] << 2
            while run:
                if run + 4 > size or page[run + 1] << 3 >= size:
                    return False
                count = page[run]
                run = 0 if count & int(LAST_RUN) else run + (4 if count & int(HAS_ANGLE) else 2)
    return True
