"""Keeps the player's sketches, and the best run of each, in the browser.

An entry never changes. An edit is stored as a new one, and only then is the one before it removed.
So when two tabs edit one sketch, both results are kept, and no lock is needed.
"""

import binascii
import json
import time

from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.sketch.model import SketchError
from picoslope_sim.sketch.text import read_run, write_run

if TYPE_CHECKING:
    from picoslope_sim.page.page_types import Storage

SKETCH, RUN = ".sketch", ".run"
_PREFIX = "picoslope 1/sketches/"
_MS_DIGITS = 13


class Shelf:
    """What `storage` refuses waits in `spare`, which is the tab's own and outlasts a reload."""

    def __init__(self, storage: "Storage", spare: "Storage") -> None:
        self._storage, self._spare = storage, spare
        # Each has its text, and the stored entry that it is to replace.
        self._waiting: dict[str, list[str]] = {
            name: json.loads(spare.get(_PREFIX + name) or "")
            for name in json.loads(spare.keys(_PREFIX))
        }
        self._offer_what_waits()

    def is_waiting(self) -> bool:
        """Whether some sketch will be gone when the tab closes."""
        return any(name.endswith(SKETCH) for name in self._waiting)

    def names(self, ending: str) -> list[str]:
        """Sketches are in the order of their last change."""
        names = set(json.loads(self._storage.keys(_PREFIX))) | set(self._waiting)
        names -= {outdated for _, outdated in self._waiting.values()}
        return sorted([name for name in names if name.endswith(ending)])

    def text(self, name: str) -> str:
        if name in self._waiting:
            return self._waiting[name][0]
        return self._storage.get(_PREFIX + name) or ""

    def keep(self, text: str, outdated: str) -> str:
        """Store a sketch in place of the entry named `outdated`, if any. Returns its name."""
        now = f"{time.time_ns() // 1_000_000:0{_MS_DIGITS}}"
        name = f"{now}-{binascii.crc32(text.encode()):08x}{SKETCH}"
        self._put(name, text, outdated)
        return name

    def remove(self, name: str) -> None:
        if name in self._waiting:
            name = self._stop_waiting(name)
        self._storage.remove(_PREFIX + name)
        self._offer_what_waits()

    def runs(self, fingerprint: str) -> list[bytes]:
        """Of the level that has this fingerprint, the quickest first. Other tabs may add some."""
        runs = []
        for name in self.names(RUN):
            try:
                runs += [read_run(self.text(name))] if name.startswith(fingerprint) else []
            except SketchError:  # it is of no use, and does no harm
                pass
        return sorted(runs, key=len)

    def keep_run(self, fingerprint: str, run: bytes) -> None:
        """Unless a quicker one is here."""
        known = self.runs(fingerprint)
        if not known or len(run) < len(known[0]):
            outdated = _name_of_run(fingerprint, known[0]) if known else ""
            self._put(_name_of_run(fingerprint, run), write_run(run), outdated)

    def remove_run(self, fingerprint: str, run: bytes) -> None:
        self.remove(_name_of_run(fingerprint, run))

    def files(self) -> dict[str, bytes]:
        """For a file of progress."""
        return {name: self.text(name).encode() for name in self.names("")}

    def take_in(self, files: dict[str, bytes]) -> int:
        """Add those of a file of progress that are not here. Returns how many sketches are new."""
        ours = self.files()
        added = 0
        for name, data in sorted(files.items()):
            is_new = data not in ours.values() if name.endswith(SKETCH) else name not in ours
            if name.endswith((SKETCH, RUN)) and is_new:
                text = data.decode()
                if name in ours:
                    name = self.keep(text, "")
                else:
                    self._put(name, text, "")
                ours[name] = data
                added += name.endswith(SKETCH)
        return added

    def _put(self, name: str, text: str, outdated: str) -> None:
        if outdated in self._waiting:
            outdated = self._stop_waiting(outdated)
        self._waiting[name] = [text, "" if outdated == name else outdated]
        self._offer_what_waits()
        if name in self._waiting:
            self._spare.set(_PREFIX + name, json.dumps(self._waiting[name]))

    def _offer_what_waits(self) -> None:
        for name, (text, _) in sorted(self._waiting.items()):
            if self._storage.set(_PREFIX + name, text):
                self._storage.remove(_PREFIX + self._stop_waiting(name))

    def _stop_waiting(self, name: str) -> str:
        """Returns the name of the entry that it was to replace."""
        self._spare.remove(_PREFIX + name)
        return self._waiting.pop(name)[1]


def _name_of_run(fingerprint: str, run: bytes) -> str:
    return f"{fingerprint}.{len(run)}{RUN}"
