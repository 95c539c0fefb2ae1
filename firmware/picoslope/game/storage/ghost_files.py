"""The names and the bytes of the ghosts' files. docs/saves.md describes them."""

import binascii
import struct

from picoslope.kit.save_file import Unreadable
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterable

GHOST = ".ghost"
_START = b"PSGH\x01"  # ends with the version
_START_SIZE = const(5)


def pack_ghost(path: bytes) -> bytes:
    data = _START + path
    return data + struct.pack("<I", binascii.crc32(data))


def unpack_ghost(data: bytes) -> bytes:
    """The path in a ghost's file. Raises Unreadable."""
    if data[:4] == _START[:4] and data[:_START_SIZE] > _START:
        raise Unreadable("newer")
    if data[:_START_SIZE] != _START or len(data) < _START_SIZE + 4:
        raise Unreadable("damaged")
    if data[-4:] != struct.pack("<I", binascii.crc32(memoryview(data)[:-4])):
        raise Unreadable("damaged")
    return data[_START_SIZE:-4]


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
