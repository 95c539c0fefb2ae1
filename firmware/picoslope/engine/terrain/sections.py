"""The frame of a level's file, in every format: a header, tagged sections, and a checksum."""

import binascii
import struct

from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

MAGIC = b"PSLV"
VERSION = const(4)
HEADER = "<4sHHHHI"  # magic, version, width, height, inset, length of the whole file
HEADER_SIZE = const(16)
SECTION = "<4sI"  # tag, length of what follows
SECTION_SIZE = const(8)
_CHECKSUM_SIZE = const(4)
_PIECE = const(1024)  # bytes


class Sections:
    """Of the level that starts where `file` now is. Raises ValueError, which says what is wrong."""

    def __init__(self, file: "BinaryIO") -> None:
        self.file = file
        start = file.tell()
        header = file.read(HEADER_SIZE)
        if header[:4] != MAGIC:
            raise ValueError("it is not a picoslope level")
        if len(header) < HEADER_SIZE:
            raise ValueError("it is cut short")
        _, version, width, height, inset, length = struct.unpack(HEADER, header)
        if version > VERSION:
            raise ValueError(f"it is in format {version}, which needs a newer picoslope")
        if not HEADER_SIZE + _CHECKSUM_SIZE <= length <= file.seek(0, 2) - start:
            raise ValueError("it is cut short")
        end = start + length - _CHECKSUM_SIZE
        self.checksum = checksum_of(file, start, end)
        if file.read(_CHECKSUM_SIZE) != self.checksum:
            raise ValueError("it is damaged (the checksum is wrong)")
        if version == 0 or width == 0 or height == 0 or inset > -width & 7:
            raise ValueError("its header is damaged")
        self.version, self.width, self.height, self.inset = version, width, height, inset

        self.places: dict[bytes, tuple[int, int]] = {}  # the start and the length of each, by tag
        at = start + HEADER_SIZE
        while at + SECTION_SIZE <= end:
            file.seek(at)
            tag, length = struct.unpack(SECTION, file.read(SECTION_SIZE))
            at += SECTION_SIZE
            if length > end - at:
                raise ValueError("a section runs past its end")
            self.places[tag] = at, length
            at += length

    def read(self, tag: bytes) -> bytes:
        """Empty if there is no such section."""
        at, length = self.places.get(tag, (0, 0))
        self.file.seek(at)
        return self.file.read(length)


def pieces_of(file: "BinaryIO", start: int, end: int) -> "Iterator[memoryview]":
    """Each lasts only until the next is asked for."""
    buffer = memoryview(bytearray(_PIECE))
    for at in range(start, end, _PIECE):
        piece = buffer if end - at >= _PIECE else buffer[: end - at]
        file.seek(at)
        if file.readinto(piece) != len(piece):  # type: ignore[attr-defined]
            raise ValueError("it is cut short")
        yield piece


def checksum_of(file: "BinaryIO", start: int, end: int) -> bytes:
    checksum = 0
    for piece in pieces_of(file, start, end):
        checksum = binascii.crc32(piece, checksum)
    return struct.pack("<I", checksum)
