"""A game's saved values. Their file is of the same kind as our save: see docs/saves.md.

It is never written from memory. Each change is merged into the file as it then is, so neither a
read that failed nor another simulator can make a value go missing.
"""

import json

from picoslope.game.storage.save_file import (
    CANNOT_READ,
    CANNOT_WRITE,
    EVERY_LINE,
    Unreadable,
    lines_in,
    set_aside,
    with_checksum,
)
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from picoslope.game.board import Store

_NO_MEMORY = "Cannot save: the game has left too little memory. You can play on."


def file_of(game: str) -> str:
    return "game." + game + ".txt"


class Saved:
    """Trouble with the file never raises. It is given to `tell`, as a message for the player."""

    def __init__(self, store: "Store", game: str, tell: "Callable[[str], None]") -> None:
        self._store = store
        self._file = file_of(game)
        self._tell = tell
        self._values: dict[str, object] = {}
        self._unsaved: dict[str, bytes] = {}  # the line of each value that is not in the file yet
        self._may_write = True
        try:
            if store.has(self._file):
                with store:
                    self._read()
        except (OSError, MemoryError):  # neither says anything against the file
            self._may_write = False  # or a game that saw no high score would replace the real one
            tell(CANNOT_READ)

    def get(self, name: str, default: object = None) -> object:
        return self._values.get(name, default)

    def put(self, name: str, value: object) -> bool:
        """Returns whether it was written. If not, it lasts until power-off, and is retried."""
        _check({name: value})
        line = json.dumps([name, value]).encode() + b"\n"
        told = bool(self._unsaved) or not self._may_write
        self._unsaved[name] = line
        self._values[name] = json.loads(line)[1]  # as it will be after a restart
        try:
            if self._may_write:
                self._write()
        except (OSError, MemoryError) as error:
            if not told:
                self._tell(CANNOT_WRITE if isinstance(error, OSError) else _NO_MEMORY)
        return not self._unsaved

    def _write(self) -> None:
        with self._store:
            lines = self._read()
            if any(lines.get(name) != line for name, line in self._unsaved.items()):
                lines.update(self._unsaved)
                self._store.write(self._file, with_checksum(sorted(lines.values())))
        self._unsaved = {}

    def _read(self) -> dict[str, bytes]:
        """The file's lines, by name. Call it with the store locked."""
        lines = {}
        try:
            for line in lines_in(self._store, self._file, EVERY_LINE):
                name, value = json.loads(line)
                lines[name] = line
                if name not in self._values:
                    self._values[name] = value
        except (ValueError, TypeError) as error:
            why = error.args[0] if isinstance(error, Unreadable) else "damaged"
            self._tell(set_aside(self._store, self._file, "save", why))
        return lines


def _check(value: object) -> None:
    """MicroPython's `json` would write anything, and then be unable to read it."""
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                raise TypeError(f"the name or key of a saved value must be a str, not {key}")
            _check(value[key])
    elif isinstance(value, (list, tuple)):
        for item in value:
            _check(item)
    elif not (value is None or isinstance(value, (bool, int, str))):
        raise TypeError(
            f"a {type(value).__name__} cannot be saved: keep to int, str, bool, None, list and dict"
        )
