"""Where the simulator keeps its saves."""

from pathlib import Path

import platformdirs

from picoslope.board.folder import Folder


def saves_path(given: Path | None = None) -> Path:
    return given or platformdirs.user_data_path("picoslope", False) / "saves"


class Disk(Folder):
    """The Pico's own code, but for making the folders above it."""

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self._folder = path

    def write(self, name: str, data: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        super().write(name, data)


class Memory:
    """Saves that last as long as the program. With them a script plays alike every time."""

    def __init__(self, files: dict[str, bytes] | None = None) -> None:
        self.files = dict(files or {})

    def names(self) -> list[str]:
        return list(self.files)

    def read(self, name: str) -> bytes:
        return self.files[name]

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data

    def rename(self, name: str, to: str) -> None:
        self.files[to] = self.files.pop(name)

    def remove(self, name: str) -> None:
        del self.files[name]
