"""Reads and writes the save and the ghosts, so that no fault loses what was there.

A ghost's file is named for its time, and is written before the save that has that time. So the one
rename that replaces the save also decides which ghost counts.
"""

import binascii
import struct

from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.game.progress import Progress, Unreadable

if TYPE_CHECKING:
    from typing import Protocol

    from picoslope.game.board import Store

    class Keeper(Protocol):
        """What outlasts a Saves."""

        message: str  # for the player
        unsaved: bytes  # progress that could not be written


SAVE = "progress.txt"
_GHOST = ".ghost"
_GHOST_START = b"PSGH\x01"  # ends with the version
_START_SIZE = const(5)


def pack_ghost(path: bytes) -> bytes:
    data = _GHOST_START + path
    return data + struct.pack("<I", binascii.crc32(data))


def unpack_ghost(data: bytes) -> bytes:
    """Its path. Raises Unreadable."""
    if data[:4] == _GHOST_START[:4] and data[:_START_SIZE] > _GHOST_START:
        raise Unreadable("newer")
    path = data[_START_SIZE:-4]
    if pack_ghost(path) != data:
        raise Unreadable("damaged")
    return path


class Saves:
    """Nothing here raises: trouble goes to the keeper."""

    def __init__(self, store: "Store", keeper: "Keeper") -> None:
        self._store = store
        self._keeper = keeper
        try:
            self.progress = Progress(keeper.unsaved) if keeper.unsaved else self._read()
        except OSError:
            self.progress = Progress()
            keeper.unsaved = self.progress.pack()
            keeper.message = "The save cannot be read. It is left as it is."

    def commit(self) -> bool:
        """Write `progress`. Returns whether that worked; if not, it lasts until the power goes."""
        data = self.progress.pack()
        try:
            self._read()  # so that one which could not be set aside before is not overwritten
            self._store.write(SAVE, data)
        except OSError:
            return self._keep_unsaved()
        self._keeper.unsaved = b""
        return True

    def finish(self, level: str, fingerprint: str, ticks: int, gems: int, path: bytes) -> None:
        """Save a run, as far as it is the best."""
        before = self.progress.record(level, fingerprint)
        self.progress.note_run(level, fingerprint, ticks, gems)
        after = self.progress.record(level, fingerprint)
        if after[0] == before[0] or not path:
            if after != before:
                self.commit()
            return
        name = f"{_stem(level, fingerprint)}{ticks}{_GHOST}"
        try:
            self._store.write(name, pack_ghost(path))
        except OSError:
            if self.commit():  # the time is small, and may still fit
                self._keeper.message = "The time is saved, but there is no room for its ghost."
            return
        if self.commit():
            self._remove([other for _, other in self._ghosts(level, fingerprint) if other != name])

    def ghost(self, level: str, fingerprint: str) -> bytes:
        """The path of the best run that has one, in this edition of the level. Empty if none."""
        best = self.progress.record(level, fingerprint)[0]
        for ticks, name in self._ghosts(level, fingerprint):
            if 0 < best <= ticks:
                try:
                    try:
                        return unpack_ghost(self._store.read(name))
                    except Unreadable as error:
                        self._set_aside(name, "ghost", error.args[0])
                except (OSError, MemoryError):
                    self._keeper.message = "The ghost cannot be read. It is left as it is."
        return b""

    def erase(self) -> None:
        """All but the settings, and any file that has been set aside."""
        self.progress.records.clear()
        self.progress.scores.clear()
        if self.commit():
            self._remove([name for name in self._store.names() if name.endswith(_GHOST)])

    def _read(self) -> Progress:
        if SAVE in self._store.names():
            try:
                return Progress(self._store.read(SAVE))
            except Unreadable as error:
                self._set_aside(SAVE, "save", error.args[0])
            except MemoryError:
                self._set_aside(SAVE, "save", "damaged")
        return Progress()

    def _set_aside(self, name: str, what: str, why: str) -> None:
        names = self._store.names()
        number = 1
        while f"{name}.{why}-{number}" in names:
            number += 1
        self._store.rename(name, f"{name}.{why}-{number}")
        trouble = "is from a newer picoslope" if why == "newer" else "is damaged"
        self._keeper.message = f"The {what} {trouble}. It has been set aside, not erased."

    def _keep_unsaved(self) -> bool:
        if not self._keeper.unsaved:  # once is enough
            self._keeper.message = "Cannot save: the storage is full or locked. You can play on."
        self._keeper.unsaved = self.progress.pack()
        return False

    def _ghosts(self, level: str, fingerprint: str) -> list[tuple[int, str]]:
        """The ticks and the file of each, from the quickest."""
        stem = _stem(level, fingerprint)
        found = []
        for name in self._store.names():
            ticks = name[len(stem) : -len(_GHOST)]
            if name.startswith(stem) and name.endswith(_GHOST) and ticks.isdigit():
                found.append((int(ticks), name))
        return sorted(found)

    def _remove(self, names: list[str]) -> None:
        try:
            for name in names:
                self._store.remove(name)
        except OSError:  # they are only in the way
            pass


def _stem(level: str, fingerprint: str) -> str:
    return level.replace("/", "+") + "." + fingerprint + "."
