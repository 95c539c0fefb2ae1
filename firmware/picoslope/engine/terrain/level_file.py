"""Checks a compiled level, and takes it apart. docs/level-format.md describes the file.

Viper checks no bounds, so nothing reaches it until every table has been checked here. This is a
module of its own so that a Pico can drop it once the level is loaded, which the heap budget needs.
"""

import binascii
import struct

from picoslope.engine.terrain.ledges import STRIP_HEADER
from picoslope.engine.terrain.tiles import LAST_RUN, RUN_SIZE, TileMap
from picoslope.runtime import const, micropython, ptr8

MAGIC = b"PSLV"
VERSION = const(1)
VERSION_WITH_THINGS = const(2)  # so that a reader which would leave them out refuses the level
HEADER = "<4sHHHHI"  # magic, version, width, height, inset, length of the whole file
SECTION = "<4sI"  # tag, length of what follows
MARK = "<5H"  # kind, left, top, width, height
PLANES = (b"LAY0", b"LAY1", b"PICT", b"ICE ", b"SPRG", b"BOST", b"GATE", b"HZRD")

_HEADER_SIZE = const(16)
_SECTION_SIZE = const(8)
_MARK_SIZE = const(10)
_CHECKSUM_SIZE = const(4)
_LINE_FEED = const(10)


def read_level(data: bytes) -> tuple[TileMap, list[tuple[int, ...]], str, memoryview]:
    """Its terrain, marks, name and things. Raises ValueError, which says what is wrong."""
    width, height, inset = _check_header(data)
    parts = split_sections(memoryview(data))
    _check_terrain(parts, (width + 7) >> 3)
    boxes = parts.get(b"MARK", b"")
    if len(boxes) % _MARK_SIZE:
        raise ValueError("its marks are damaged")
    marks = [struct.unpack_from(MARK, boxes, at) for at in range(0, len(boxes), _MARK_SIZE)]
    try:
        name = str(bytes(parts.get(b"NAME", b"")), "utf-8")
    except UnicodeError:
        raise ValueError("its name is damaged")
    things = parts.get(b"THNG", memoryview(b""))
    if things:
        from picoslope.engine.terrain.things import read_things

        try:
            for _ in read_things(things):
                pass
        except UnicodeError:
            raise ValueError("the name of a creature is damaged")
    return TileMap(width, height, inset, parts), marks, name, things


def read_signs(data: bytes, signs: list[int]) -> dict[int, bytes]:
    """The words of each sign, as a view of `data`. `signs` is the indexes of their marks."""
    text = split_sections(memoryview(data)).get(b"SIGN", b"")
    words = {}
    start = 0
    for index in signs:
        if start <= len(text):
            end = start
            while end < len(text) and text[end] != _LINE_FEED:
                end += 1
            words[index] = text[start:end]
            start = end + 1
    return words  # type: ignore[return-value]


def _check_header(data: bytes) -> tuple[int, int, int]:
    if data[:4] != MAGIC:
        raise ValueError("it is not a picoslope level")
    if len(data) < _HEADER_SIZE + _CHECKSUM_SIZE:
        raise ValueError("it is cut short")
    _, version, width, height, inset, length = struct.unpack_from(HEADER, data)
    if version > VERSION_WITH_THINGS:
        raise ValueError(f"it is in format {version}, which needs a newer picoslope")
    if len(data) < length:
        raise ValueError("it is cut short")
    end = len(data) - _CHECKSUM_SIZE
    if binascii.crc32(memoryview(data)[:end]) != struct.unpack_from("<I", data, end)[0]:
        raise ValueError("it is damaged (the checksum is wrong)")
    if version < VERSION or len(data) != length or width == 0 or height == 0 or inset > -width & 7:
        raise ValueError("its header is damaged")
    return width, height, inset


def split_sections(data: memoryview) -> dict[bytes, memoryview]:
    parts = {}
    at = _HEADER_SIZE
    end = len(data) - _CHECKSUM_SIZE
    while at + _SECTION_SIZE <= end:
        tag, length = struct.unpack_from(SECTION, data, at)
        at += _SECTION_SIZE
        if length > end - at:
            raise ValueError("a section runs past its end")
        parts[tag] = data[at : at + length]
        at += length
    return parts


def _check_terrain(parts: dict[bytes, memoryview], columns: int) -> None:
    if b"TILE" not in parts or b"RUNS" not in parts or b"LAY0" not in parts:
        raise ValueError("it has no terrain")
    tiles = parts[b"TILE"]
    runs = parts[b"RUNS"]
    sound = bytes(tiles[:8]) == bytes(8)
    for tag in PLANES:
        if sound and tag in parts:
            plane = parts[tag]
            sound = len(plane) == 2 * columns and bool(
                _plane_is_sound(plane, columns, runs, len(runs) // RUN_SIZE, len(tiles) // 8)
            )
    if not sound or not _ledges_are_sound(parts.get(b"LEDG", b"")):
        raise ValueError("its terrain is damaged")


def _ledges_are_sound(strips: memoryview | bytes) -> bool:
    """Whether the strips fill their bytes exactly."""
    at = 0
    while at + STRIP_HEADER <= len(strips):
        width = strips[at + 2] | strips[at + 3] << 8
        if width == 0:
            return False
        at += STRIP_HEADER + 2 * width
    return at == len(strips)


@micropython.viper
def _plane_is_sound(plane: ptr8, columns: int, runs: ptr8, run_count: int, tile_count: int) -> int:
    """1 if every column ends inside the pool of runs and names only tiles that exist."""
    run_size = int(RUN_SIZE)  # to viper, another module's constant is an object
    last_run = int(LAST_RUN)
    for column in range(columns):
        run = plane[column * 2] | plane[column * 2 + 1] << 8
        last = 0
        while last == 0:
            if run >= run_count:
                return 0
            at = run * run_size
            if runs[at + 1] | runs[at + 2] << 8 >= tile_count:
                return 0
            last = runs[at] & last_run
            run += 1
    return 1
