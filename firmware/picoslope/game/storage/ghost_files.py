"""The names and the bytes of the ghosts' files. docs/saves.md describes them."""

import binascii
import struct

from picoslope.engine.terrain.sections import checksum_of
from picoslope.kit.save_file import Unreadable
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO

GHOST = ".ghost"
_START = b"PSGH\x01"  # ends with the version
_START_SIZE = const(5)


def ghost_pieces(path: bytes) -> list[bytes]:
    """Of its file."""
    return [_START, path, struct.pack("<I", binascii.crc32(path, binascii.crc32(_START)))]


def seek_path(file: "BinaryIO") -> int:
    """Check a ghost's file, and leave it at its path. Returns the path's size.

    Raises Unreadable.
    """
    start = file.read(_START_SIZE)
    if start[:4] == _START[:4] and start > _START:
        raise Unreadable("newer")
    end = file.seek(0, 2) - 4
    if start != _START or end < _START_SIZE or checksum_of(file, 0, end) != file.read(4):
        raise Unreadable("damaged")
    return end - file.seek(_START_SIZE)


def ghost_name(level: str, fingerprint: str, ticks: int) -> str:
    return f"{_stem(level, fingerprint)}{ticks}{GHOST}"


def is_ghost(name: str) -> bool:
    """Whether the game named this file. The simulator's folder may have others in it."""
    parts = name.split(".")
    return name.endswith(GHOST) and len(parts) >= 4 and parts[-2].isdigit()


def ghosts_among(names: "Iterable[str]", level: str, fingerprint: str, best: int) -> list[str]:
    """The files of an edition's ghosts, the quickest first.

    One that beats the `best` time is left out: the power failed before its time was saved.
    """
    stem = _stem(level, fingerprint)
    found = []
    for name in names:
        if name.startswith(stem) and name.endswith(GHOST):
            ticks = name[len(stem) : -len(GHOST)]
            if ticks.isdigit() and 0 < best <= int(ticks):
                found.append((int(ticks), name))
    return [name for _, name in sorted(found)]


def _stem(level: str, fingerprint: str) -> str:
    return level.replace("/", "+") + "." + fingerprint + "."
