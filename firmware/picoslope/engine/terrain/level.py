"""Reads a compiled level. docs/level-format.md describes the file.

Viper checks no bounds, so nothing reaches it until every table has been checked here.
"""

import binascii
import struct

from picoslope.engine.terrain.ledges import STRIP_HEADER
from picoslope.engine.terrain.tiles import RUN_SIZE, TileMap, plane_is_sound
from picoslope.runtime import const

MAGIC = b"PSLV"
VERSION = const(1)
HEADER = "<4sHHHHI"  # magic, version, width, height, inset, length of the whole file
SECTION = "<4sI"  # tag, length of what follows
MARK = "<5H"  # kind, left, top, width, height
PLANES = (b"LAY0", b"LAY1", b"PICT", b"ICE ", b"SPRG", b"BOST", b"GATE", b"HZRD")

START = const(1)  # kinds of mark
GOAL = const(2)
GEM = const(3)
CHECKPOINT = const(4)
SIGN = const(5)

_HEADER_SIZE = const(16)
_SECTION_SIZE = const(8)
_MARK_SIZE = const(10)
_CHECKSUM_SIZE = const(4)
_LINE_FEED = const(10)


class LevelError(ValueError):
    """The bytes are not a level that this version can play. The message says why."""


class Level:
    """A `name`, a `terrain`, and `marks`: boxes of (kind, left, top, width, height) in pixels.

    The terrain reads `data` in place, so a level takes little more memory than its file.
    """

    def __init__(self, data: bytes) -> None:
        width, height, inset = _check_header(data)
        parts = split_sections(memoryview(data))
        _check_terrain(parts, (width + 7) >> 3)
        self.terrain = TileMap(width, height, inset, parts)
        marks = parts.get(b"MARK", b"")
        if len(marks) % _MARK_SIZE:
            raise LevelError("its marks are damaged")
        self.marks = [
            struct.unpack_from(MARK, marks, at) for at in range(0, len(marks), _MARK_SIZE)
        ]
        try:
            self.name = str(bytes(parts.get(b"NAME", b"")), "utf-8")
        except UnicodeError:
            raise LevelError("its name is damaged")

    @property
    def start(self) -> tuple[int, int]:
        """The pixel from which a body is lowered onto the ground. Raises LevelError if none."""
        for kind, left, top, width, height in self.marks:
            if kind == START:
                return left + width // 2, top + height // 2
        raise LevelError("it has no start")


def read_signs(data: bytes, marks: list[tuple[int, ...]]) -> dict[int, bytes]:
    """The words of each of a level's signs, by the index of its mark. They are views of `data`."""
    text = split_sections(memoryview(data)).get(b"SIGN", b"")
    words = {}
    start = 0
    for index, mark in enumerate(marks):
        if mark[0] == SIGN and start <= len(text):
            end = start
            while end < len(text) and text[end] != _LINE_FEED:
                end += 1
            words[index] = text[start:end]
            start = end + 1
    return words  # type: ignore[return-value]


def _check_header(data: bytes) -> tuple[int, int, int]:
    if data[:4] != MAGIC:
        raise LevelError("it is not a picoslope level")
    if len(data) < _HEADER_SIZE + _CHECKSUM_SIZE:
        raise LevelError("it is cut short")
    _, version, width, height, inset, length = struct.unpack_from(HEADER, data)
    if version > VERSION:
        raise LevelError(f"it is in format {version}, which needs a newer picoslope")
    if len(data) < length:
        raise LevelError("it is cut short")
    end = len(data) - _CHECKSUM_SIZE
    if binascii.crc32(memoryview(data)[:end]) != struct.unpack_from("<I", data, end)[0]:
        raise LevelError("it is damaged (the checksum is wrong)")
    if version != VERSION or len(data) != length or width == 0 or height == 0 or inset > -width & 7:
        raise LevelError("its header is damaged")
    return width, height, inset


def split_sections(data: memoryview) -> dict[bytes, memoryview]:
    parts = {}
    at = _HEADER_SIZE
    end = len(data) - _CHECKSUM_SIZE
    while at + _SECTION_SIZE <= end:
        tag, length = struct.unpack_from(SECTION, data, at)
        at += _SECTION_SIZE
        if length > end - at:
            raise LevelError("a section runs past its end")
        parts[tag] = data[at : at + length]
        at += length
    return parts


def _check_terrain(parts: dict[bytes, memoryview], columns: int) -> None:
    if b"TILE" not in parts or b"RUNS" not in parts or b"LAY0" not in parts:
        raise LevelError("it has no terrain")
    tiles = parts[b"TILE"]
    runs = parts[b"RUNS"]
    sound = bytes(tiles[:8]) == bytes(8)
    for tag in PLANES:
        if sound and tag in parts:
            plane = parts[tag]
            sound = len(plane) == 2 * columns and bool(
                plane_is_sound(plane, columns, runs, len(runs) // RUN_SIZE, len(tiles) // 8)
            )
    if not sound or not _ledges_are_sound(parts.get(b"LEDG", b"")):
        raise LevelError("its terrain is damaged")


def _ledges_are_sound(strips: memoryview | bytes) -> bool:
    """Whether the strips fill their bytes exactly."""
    at = 0
    while at + STRIP_HEADER <= len(strips):
        width = strips[at + 2] | strips[at + 3] << 8
        if width == 0:
            return False
        at += STRIP_HEADER + 2 * width
    return at == len(strips)
