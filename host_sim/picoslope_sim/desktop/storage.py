"""Where the simulator keeps its saves."""

import errno
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import platformdirs
from filelock import FileLock

from picoslope.board.folder import Folder

_LOCK = ".picoslope-lock"
LARGEST_FILE = 32 << 20  # bytes. A Pico's whole flash, in hexadecimal, is a tenth of that
_PATIENCE = 10  # seconds; another simulator holds the lock for a few milliseconds


def saves_path(given: Path | None = None) -> Path:
    return given or platformdirs.user_data_path("picoslope", False) / "saves"


class Disk(Folder):
    """The Pico's own code, with a lock, since several simulators can share a folder."""

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self._folder = path
        self._lock = FileLock(path / _LOCK, _PATIENCE)

    def __enter__(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._lock.acquire(poll_interval=0.005)

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def names(self) -> Iterator[str]:
        return (name for name in super().names() if name != _LOCK)

    def open(self, name: str) -> BinaryIO:
        """The file is closed at once, because Windows cannot replace one that is open."""
        path = self._folder / name
        if path.stat().st_size > LARGEST_FILE:
            raise OSError(errno.EFBIG, "it is too large to be a save", str(path))
        return io.BytesIO(path.read_bytes())

    def write(self, name: str, pieces: Iterable[bytes]) -> None:
        with self:
            super().write(name, pieces)
