"""The game's Store, in a browser's local storage.

That storage has no lock, and a tab learns of another's change a moment late. If a save were one
value, one tab could write over what another had just added. So each line of a save is a key of its
own, `FILE/LINE`, and a tab adds and removes only the lines that it has changed. Any other file is
the value of the key `FILE/`, in hexadecimal.
"""

import io
import json

from picoslope.game.storage.ghost_files import is_ghost
from picoslope.kit.save_file import EVERY_LINE, SAVE, search, with_checksum
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO

    from picoslope_sim.page.page_types import Storage

_COPY = "copy"  # of a file that has been set aside or replaced
_GHOST = "ghost"
_RECORD = SAVE + "/level"
_PROGRESS = (_RECORD, SAVE + "/endless", "game.")  # how the kinds begin that are not settings


class BrowserStore:
    """What the browser refuses is kept until the page closes, and is offered again each time."""

    def __init__(self, storage: "Storage", game: str) -> None:
        self._storage = storage
        self._prefix = f"picoslope 1/{game}/"
        self._waiting: dict[str, str | None] = {}  # a value to set, or None for a key to remove
        self._held: set[str] | None = None
        self.gains = 0  # lines of progress that the browser has taken

    def __enter__(self) -> None:
        """Keep to one view of the keys, so that a line that arrives meanwhile is not removed."""
        self._held = self._keys()

    def __exit__(self, *exception: object) -> None:
        self._held = None

    def is_locked(self) -> bool:
        return not self._storage.remove(self._prefix) or _COPY in map(_kind, self._waiting)

    def is_waiting(self) -> bool:
        """Whether some change will be gone when the page closes."""
        return bool(self._waiting)

    def names(self) -> set[str]:
        return {key.split("/")[0] for key in self._keys()}

    def has(self, name: str) -> bool:
        return name in self.names()

    def open(self, name: str) -> "BinaryIO":
        keys = self._keys_of(name)
        if not keys:
            raise OSError(name)
        if _is_a_save(name):
            lines = sorted(key[len(name) + 1 :].encode() + b"\n" for key in keys)
            return io.BytesIO(b"".join(with_checksum(lines)))
        value = self._waiting.get(keys[0]) or self._storage.get(self._prefix + keys[0])
        try:
            return io.BytesIO(bytes.fromhex(value or ""))
        except ValueError:  # the game will find it damaged, and say so
            return io.BytesIO()

    def write(self, name: str, pieces: "Iterable[bytes]") -> None:
        data = b"".join(map(bytes, pieces))  # MicroPython joins nothing but bytes
        if not _is_a_save(name):
            self._change({name + "/": data.hex()})
            return
        lines = search(io.BytesIO(data), EVERY_LINE)
        new = {name + "/" + line[:-1].decode() for line in lines}
        self._change({key: "" if key in new else None for key in new ^ set(self._keys_of(name))})

    def rename(self, name: str, to: str) -> None:
        self.write(to, [self.open(name).read()])
        self.remove(name)

    def remove(self, name: str) -> None:
        self._change({key: None for key in self._keys_of(name)})

    def _keys(self) -> set[str]:
        keys = self._held
        if keys is None:
            keys = set(json.loads(self._storage.keys(self._prefix)))
        for key, value in self._waiting.items():
            (keys.discard if value is None else keys.add)(key)
        return keys

    def _keys_of(self, name: str) -> list[str]:
        return [key for key in self._keys() if key.startswith(name + "/")]

    def _change(self, changes: "dict[str, str | None]") -> None:
        self._waiting.update(changes)
        if self._held is not None:
            self._held = self._keys()
        for _ in range(2):  # what the first round removes can make room for the second
            self._offer_what_waits()

    def _offer_what_waits(self) -> None:
        """Nothing is removed before what replaces it has been stored.

        So a copy comes before all else, and a ghost after the record that makes it count.
        """
        waiting = self._waiting
        refused = set()  # kinds
        turns = {_COPY: 0, _GHOST: 2}
        for *_, key in sorted((turns.get(_kind(it), 1), waiting[it] is None, it) for it in waiting):
            kind, value = _kind(key), waiting[key]
            if _COPY in refused or (kind == _GHOST and _RECORD in refused):
                return
            if value is None:
                is_done = kind not in refused and self._storage.remove(self._prefix + key)
            else:
                is_done = self._storage.set(self._prefix + key, value)
                self.gains += is_done and kind.startswith(_PROGRESS)
            if is_done:
                del waiting[key]
            else:
                refused.add(kind)


def _kind(key: str) -> str:
    """A key is only ever replaced by another of its kind. A line's kind is its first word."""
    name = key.split("/")[0]
    if _is_a_save(name):
        return key.split(" ")[0]
    return _GHOST if is_ghost(name) else _COPY


def _is_a_save(name: str) -> bool:
    return name == SAVE or (name.startswith("game.") and name.endswith(".txt"))
