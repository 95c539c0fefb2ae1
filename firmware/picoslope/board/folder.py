"""A folder of files that are replaced whole or not at all. The simulator uses it too."""

import os

_DRAFT = "draft"  # what a file is called until all of it has been written
_rename = getattr(os, "replace", os.rename)  # on Windows, only `replace` takes a name that is used


class Folder:
    """The game's Store: see game/board.py."""

    def __init__(self, path: str) -> None:
        self._path = path

    def names(self) -> list[str]:
        try:
            return [name for name in os.listdir(self._path) if name != _DRAFT]
        except OSError:
            return []

    def read(self, name: str) -> bytes:
        with open(self._at(name), "rb") as file:
            return file.read()

    def write(self, name: str, data: bytes) -> None:
        try:
            os.stat(self._path)
        except OSError:
            os.mkdir(self._path)
        try:
            with open(self._at(_DRAFT), "wb") as file:
                file.write(data)
                if hasattr(os, "fsync"):  # a Pico has finished writing when the file is closed
                    file.flush()
                    os.fsync(file.fileno())
        except OSError:
            self.remove(_DRAFT)
            raise
        self.rename(_DRAFT, name)

    def rename(self, name: str, to: str) -> None:
        _rename(self._at(name), self._at(to))

    def remove(self, name: str) -> None:
        os.remove(self._at(name))

    def _at(self, name: str) -> str:
        return self._path + "/" + name
