"""A Store with nothing behind it."""

import io

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO


class Memory:
    """Saves that last as long as the program. With them a script plays alike every time."""

    def __init__(self, files: "dict[str, bytes] | None" = None) -> None:
        self.files = dict(files or {})

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        pass

    def is_locked(self) -> bool:
        return False

    def names(self) -> list[str]:
        return list(self.files)

    def has(self, name: str) -> bool:
        return name in self.files

    def open(self, name: str) -> "BinaryIO":
        return io.BytesIO(self.files[name])

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        self.files[name] = b"".join(pieces)

    def rename(self, name: str, to: str) -> None:
        self.files[to] = self.files.pop(name)

    def remove(self, name: str) -> None:
        del self.files[name]
