"""A game's saved values. Their file is of the same kind as our save: see docs/saves.md.

It is never written from memory. Each change is merged into the file as it then is, so neither a
read that failed nor another simulator can make a value go missing.
"""

import json

from picoslope.kit.save_file import (
    CANNOT_READ,
    CANNOT_WRITE,
    EVERY_LINE,
    Unreadable,
    lines_in,
    set_aside,
    with_checksum,
)
from picoslope.kit.values import HIGHEST, LATEST, LOWEST, Values, beats, line_of
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from picoslope.kit.board import Store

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
        self._ways: dict[str, int] = {}  # of the values that are known to be bests
        self._unsaved = Values()  # those that are not in the file yet
        self._may_write = True
        try:
            if store.has(self._file):
                with store:
                    self._ways = self._read().ways
        except (OSError, MemoryError):  # neither says anything against the file
            self._may_write = False  # or a game that saw no high score would replace the real one
            tell(CANNOT_READ)

    def get(self, name: str, default: object = None) -> object:
        return self._values.get(name, default)

    def put(self, name: str, value: object) -> bool:
        """Returns whether it was written. If not, it lasts until power-off, and is retried."""
        self._save(name, value, LATEST)
        return not self._unsaved.lines

    def highest(self, name: str, value: "int | None" = None) -> "int | None":
        """Save a number if it is the highest yet. Returns the highest, if there is one."""
        return self._best(name, value, HIGHEST)

    def lowest(self, name: str, value: "int | None" = None) -> "int | None":
        return self._best(name, value, LOWEST)

    def _best(self, name: str, value: "int | None", way: int) -> "int | None":
        if not (value is None or isinstance(value, int)):
            raise TypeError(f"a best must be an int, not a {type(value).__name__}")
        known = self._values.get(name)
        if beats(value, known, way):
            self._save(name, value, way)
        elif isinstance(known, int) and self._ways.get(name) != way:  # `put` saved it
            self._save(name, known, way)
        best = self._values.get(name)
        return best if isinstance(best, int) else None

    def _save(self, name: str, value: object, way: int) -> None:
        _check({name: value})
        line = line_of(name, value)
        told = bool(self._unsaved.lines) or not self._may_write
        self._unsaved.offer(name, line, way)
        self._ways[name] = way
        self._values[name] = json.loads(line)[1]  # as it will be after a restart
        try:
            if self._may_write:
                self._write()
        except (OSError, MemoryError) as error:
            if not told:
                self._tell(CANNOT_WRITE if isinstance(error, OSError) else _NO_MEMORY)

    def _write(self) -> None:
        with self._store:
            values = self._read()
            before = values.all_lines()
            for name, line in self._unsaved.lines.items():
                values.offer(name, line, self._unsaved.way(name))
            for name in values.ways:  # another tab or simulator may have done better
                self._values[name] = values.get(name)
            lines = values.all_lines()
            if lines != before:
                self._store.write(self._file, with_checksum(lines))
        self._unsaved = Values()

    def _read(self) -> Values:
        """Call it with the store locked."""
        try:
            values = Values(lines_in(self._store, self._file, EVERY_LINE))
        except (ValueError, TypeError) as error:
            why = error.args[0] if isinstance(error, Unreadable) else "damaged"
            self._tell(set_aside(self._store, self._file, "save", why))
            return Values()
        for name in values.lines:
            if name not in self._values:
                self._values[name] = values.get(name)
        return values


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
