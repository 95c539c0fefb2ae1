"""A folder of files that are replaced whole or not at all. The simulator uses it too."""

import errno
import os

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO

_DRAFT = ".picoslope-draft"  # what a file is called until all of it has been written
_rename = getattr(os, "replace", os.rename)  # on Windows, only `replace` takes a name that is used
_entries = getattr(os, "ilistdir", lambda path: zip(os.listdir(path)))


class Folder:
    """The game's Store: see kit/board.py."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __enter__(self) -> None:
        """A Pico runs one program, so there is no other to keep out."""

    def __exit__(self, *exception: object) -> None:
        pass

    def is_locked(self) -> bool:
        return False

    def names(self) -> "Iterator[str]":
        if _exists(self._path):
            for entry in _entries(self._path):
                if entry[0] != _DRAFT:
                    yield entry[0]

    def has(self, name: str) -> bool:
        return _exists(self._at(name))

    def open(self, name: str) -> "BinaryIO":
        return open(self._at(name), "rb")

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        if not _exists(self._path):
            os.mkdir(self._path)
        try:
            with open(self._at(_DRAFT), "wb") as file:
                for piece in pieces:
                    file.write(piece)
                if hasattr(os, "fsync"):  # a Pico has finished writing when the file is closed
                    file.flush()
                    os.fsync(file.fileno())
        except Exception:
            self.remove(_DRAFT)
            raise
        self.rename(_DRAFT, name)

    def rename(self, name: str, to: str) -> None:
        _rename(self._at(name), self._at(to))

    def remove(self, name: str) -> None:
        os.remove(self._at(name))

    def _at(self, name: str) -> str:
        return self._path + "/" + name


def _exists(path: str) -> bool:
    """Any other error is raised: a save that cannot be looked at must not pass for no save."""
    try:
        os.stat(path)
    except OSError as error:
        if error.args[0] != errno.ENOENT:
            raise
        return False
    return True
