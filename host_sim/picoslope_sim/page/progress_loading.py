"""What happens to the browser's saves when a file of progress is opened."""

import json

from picoslope.kit.save_file import SAVE
from picoslope.kit.values import Values
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.page.drawn.shelf import SKETCH, Shelf
from picoslope_sim.saves.game_merging import add_values, bests_of, clashes, kept_copies, read_values
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.merging import CannotCopy, Place, merge
from picoslope_sim.saves.progress_file import unpack_progress

if TYPE_CHECKING:
    from picoslope_sim.page.browser_store import BrowserStore

_MOST_SHOWN = 4  # values in a message
_LONGEST_SHOWN = 24  # letters of each


class ProgressLoader:
    """`save` names the game's save. Each command returns a message, or raises CannotCopy."""

    def __init__(self, store: "BrowserStore", save: str, shelf: Shelf) -> None:
        self._store, self._shelf = store, shelf
        self._here = Place(store, "this browser")
        self._save = save
        self.pending: tuple[str, Values] | None = None  # a file that waits for the player's word

    def load(self, file: str, text: str) -> str:
        """If the file would replace any values, only its bests are taken, and it is `pending`."""
        self.pending = None
        files = unpack_progress(text, file)
        source = Place(Memory(files), file)
        notes = self._add_sketches(file, files) if self._save == SAVE else []
        if not source.store.has(self._save):
            if notes:
                return self._outcome(file, notes[0])
            raise CannotCopy(f"{file} has no progress in this game, so nothing was copied")
        if self._save == SAVE:
            records, scores = merge(source, self._here, tell=notes.append)
            notes.append(f"Records improved: {records} of levels, and {scores} of Endless.")
            return self._outcome(file, " ".join(notes))
        theirs, ours = read_values(self._save, source), self._ours()
        names = clashes(ours, theirs)
        if not names:
            return self._add(file, theirs)
        add_values(self._save, bests_of(theirs, ours), self._here, print)
        self.pending = file, theirs
        return (
            f"This browser has {_shown(ours, names)}, but {file} has {_shown(theirs, names)}. "
            + "Replace what is here? You can put it back afterwards."
        )

    def replace(self) -> str:
        assert self.pending
        pending, self.pending = self.pending, None
        return self._add(*pending)

    def replaced(self) -> list[tuple[str, str]]:
        """Each kept copy that has values to put back, and those in words."""
        copies = []
        for name in kept_copies(self._save, self._store):
            try:
                theirs = read_values(name, self._here)
            except CannotCopy:  # it was damaged before it was replaced
                continue
            names = clashes(self._ours(), theirs)
            if names:
                copies.append((name, _shown(theirs, names)))
        return copies

    def put_back(self, copy: str) -> str:
        self.pending = None
        return self._add("the earlier save", read_values(copy, self._here))

    def _add_sketches(self, file: str, files: dict[str, bytes]) -> list[str]:
        """Returns a note, if the file has any."""
        try:
            added = self._shelf.take_in(files)
        except UnicodeError:
            raise CannotCopy(f"{file} has a sketch that is damaged")
        has_any = any(name.endswith(SKETCH) for name in files)
        return [f"Levels added to the editor: {added}."] if has_any else []

    def _ours(self) -> Values:
        return read_values(self._save, self._here) if self._store.has(self._save) else Values()

    def _add(self, file: str, theirs: Values) -> str:
        kept: list[str] = []
        add_values(self._save, theirs, self._here, kept.append)
        return self._outcome(file, "Put back restores what it replaced." if kept else "")

    def _outcome(self, file: str, details: str) -> str:
        if self._store.is_waiting() or self._shelf.is_waiting():
            return (
                f"This browser could not store all of {file}, as its storage is full or blocked. "
                + "You can play on from it until the page closes, so keep your file."
            )
        return f"Loaded {file}. {details}".strip()


def _shown(values: Values, names: list[str]) -> str:
    texts = [f"{name} = {json.dumps(values.get(name))}" for name in names[:_MOST_SHOWN]]
    texts = [it if len(it) <= _LONGEST_SHOWN else it[:_LONGEST_SHOWN] + "…" for it in texts]
    more = len(names) - len(texts)
    return ", ".join(texts) + (f" and {more} more" if more else "")
