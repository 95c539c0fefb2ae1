"""Reads and writes the lines of a save a few at a time, so that a save of any length will do."""

import binascii

from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

    from picoslope.kit.board import Store

SAVE = "progress.txt"  # our game's
CANNOT_READ = "The save cannot be read. It is left as it is."
CANNOT_WRITE = "Cannot save: the storage is full or locked. You can play on."
VERSION = const(1)
EVERY_LINE = [b"\n"]  # as clues
_FIRST_WORDS = b"picoslope save "
_FIRST_LINE = _FIRST_WORDS + b"1\n"
_CHECK_LINE_SIZE = const(15)
_PIECE = const(512)  # bytes


class Unreadable(ValueError):
    """Its one argument is "damaged" or "newer"."""


def lines_in(store: "Store", name: str, clues: list[bytes]) -> "Iterator[bytes]":
    """As `search`. A save that is not there has no lines."""
    if store.has(name):
        with store.open(name) as file:
            yield from search(file, clues)


def set_aside(store: "Store", name: str, what: str, why: str) -> str:
    """Rename a file that is Unreadable. Returns a message for the player."""
    store.rename(name, unused_name(store, f"{name}.{why}"))
    trouble = "is from a newer picoslope" if why == "newer" else "is damaged"
    return f"The {what} {trouble}. It has been set aside, not erased."


def unused_name(store: "Store", stem: str) -> str:
    number = 1
    while store.has(f"{stem}-{number}"):
        number += 1
    return f"{stem}-{number}"


def search(file: "BinaryIO", clues: list[bytes]) -> "Iterator[bytes]":
    """The lines that have any of these in them. Raises Unreadable before it gives the first."""
    left = _check(file)
    file.seek(len(_FIRST_LINE))
    while left:
        piece = file.read(min(left, _PIECE))
        if not piece.endswith(b"\n"):
            piece += file.readline()
        left -= len(piece)
        if left < 0 or not piece:  # the last line runs into the checksum's
            raise Unreadable("damaged")
        # `find` is far quicker than a loop over the lines, and makes no garbage.
        starts = set()
        for clue in clues:
            at = piece.find(clue)
            while at >= 0:
                starts.add(piece.rfind(b"\n", 0, at) + 1)
                at = piece.find(clue, at + 1)
        for start in sorted(starts):
            yield piece[start : piece.find(b"\n", start) + 1]


def merged(lines: "Iterable[bytes]", more: list[bytes]) -> "Iterator[bytes]":
    """Both are in order, and so is the result."""
    at = 0
    for line in lines:
        while at < len(more) and more[at] < line:
            yield more[at]
            at += 1
        yield line
    yield from more[at:]


def with_checksum(lines: "Iterable[bytes]") -> "Iterator[bytes]":
    """A whole save."""
    checksum = binascii.crc32(_FIRST_LINE)
    yield _FIRST_LINE
    for line in lines:
        checksum = binascii.crc32(line, checksum)
        yield line
    yield _check_line(checksum)


def _check(file: "BinaryIO") -> int:
    """Returns the length of the lines between the first and the last."""
    first = file.readline(2 * len(_FIRST_LINE))
    version = first[len(_FIRST_WORDS) : -1]
    if first.startswith(_FIRST_WORDS) and version.isdigit() and int(version) > VERSION:
        raise Unreadable("newer")
    length = file.seek(0, 2) - len(first) - _CHECK_LINE_SIZE
    if first != _FIRST_LINE or length < 0:
        raise Unreadable("damaged")
    file.seek(len(first))
    checksum = binascii.crc32(first)
    piece = memoryview(bytearray(_PIECE))
    for at in range(0, length, _PIECE):
        size = file.readinto(piece[: length - at])  # type: ignore[attr-defined]
        checksum = binascii.crc32(piece[:size], checksum)
    if file.read(_CHECK_LINE_SIZE) != _check_line(checksum):
        raise Unreadable("damaged")
    return length


def _check_line(checksum: int) -> bytes:
    return f"check {checksum:08x}\n".encode()
