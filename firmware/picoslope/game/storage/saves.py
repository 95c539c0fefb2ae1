"""Reads and writes the save and the ghosts, so that no fault loses what was there.

The save is never written from memory. Each change is a line, which is merged into the file as it
then is. So neither a read that failed nor another simulator can make a record go missing.

A ghost's file is named for its time, and is written before the save that has that time. So the one
rename that replaces the save also decides which ghost counts.
"""

from picoslope.game.storage.ghost_files import (
    ghost_name,
    ghost_pieces,
    ghosts_among,
    is_ghost,
    seek_path,
)
from picoslope.game.storage.progress import Progress, record_line, score_line, subject_of, words_of
from picoslope.game.troubles import Troubles
from picoslope.kit.assets import OWN_LEVELS
from picoslope.kit.save_file import (
    CANNOT_READ,
    CANNOT_WRITE,
    EVERY_LINE,
    Unreadable,
    lines_in,
    merged,
    set_aside,
    with_checksum,
)
from picoslope.kit.save_file import SAVE as SAVE
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import BinaryIO

    from picoslope.game.storage.progress import Subject
    from picoslope.kit.board import Store


_AT_ONCE = const(32)  # ghosts to erase: there may be no room for all their names
_ERASED = (b"level", b"endless", b"endless2")  # kinds of line


class Saves:
    """Nothing here raises: any trouble becomes a message for the player."""

    def __init__(self, store: "Store", troubles: Troubles) -> None:
        self._store = store
        self._troubles = troubles

    def load(self, wanted: "Collection[Subject] | None" = ()) -> Progress:
        """With the records of these editions and seeds. None is all, which needs a computer."""
        progress = Progress(wanted)
        self._consult(progress.clues(), progress.take)
        return progress

    def record(self, level: str, fingerprint: str) -> tuple[int, int]:
        return self.load([(level, fingerprint)]).record(level, fingerprint)

    def name_of(self, level: str, fingerprint: str) -> str:
        """The name that a level's record is kept under.

        One of the owner's is known by what is in it, since its file may have been renamed.
        """
        own = OWN_LEVELS + "/"
        found = []

        def take(line: bytes) -> None:
            words = words_of(line)
            is_record = words[0] == "level" and len(words) == 5
            if is_record and words[1] == fingerprint and words[4].startswith(own):
                found.append((int(words[2]), words[4]))

        if level.startswith(own):
            self._consult([fingerprint.encode()], take)
        return min(found)[1] if found else level

    def top_scores(self, kind: str, count: int) -> list[tuple[int, int]]:
        """The highest scores in one kind of line, each with its seed, from the best down."""
        top: list[tuple[int, int]] = []

        def take(line: bytes) -> None:
            words = words_of(line)
            if words[0] == kind and len(words) > 2:
                entry = int(words[2]), int(words[1])
                if len(top) < count or entry > top[-1]:
                    rivals = [it for it in top if it[1] == entry[1]]
                    others = [it for it in top if it[1] != entry[1]]
                    top[:] = sorted(others + [max(rivals + [entry])], reverse=True)[:count]

        self._consult([kind.encode() + b" "], take)
        return top

    def most_gems(self, levels: list[str]) -> dict[str, int]:
        """For each of these levels that has been finished, even if it has been edited since."""
        gems: dict[str, int] = {}

        def take(level: str, fingerprint: str, ticks: int, count: int) -> None:
            gems[level] = max(count, gems.get(level, 0))

        self._each_record(levels, take)
        return gems

    def earlier_times(self, editions: list[tuple[str, str]]) -> dict[str, int]:
        """For each of these levels that has one, the best time in any other edition of it."""
        times: dict[str, int] = {}

        def take(level: str, fingerprint: str, ticks: int, count: int) -> None:
            if (level, fingerprint) not in editions:
                times[level] = min(ticks, times.get(level, ticks))

        self._each_record([level for level, _ in editions], take)
        return times

    def _each_record(self, levels: list[str], take: "Callable[[str, str, int, int], None]") -> None:
        def read(line: bytes) -> None:
            words = words_of(line)
            if words[0] == "level" and len(words) == 5 and words[4] in levels:
                take(words[4], words[1], int(words[2]), int(words[3]))

        self._consult([f" {level}\n".encode() for level in levels], read)

    def open_ghost(self, level: str, fingerprint: str, best: int) -> "tuple[BinaryIO, int] | None":
        """Of the quickest run that has one, given the `best` time: its file and its path's size."""
        try:
            for name in ghosts_among(self._store.names(), level, fingerprint, best):
                file = self._store.open(name)
                try:
                    return file, seek_path(file)
                except Unreadable as error:
                    file.close()
                    self._set_aside(name, "ghost", error.args[0])
        except (OSError, MemoryError, ValueError):
            self._troubles.tell("The ghost cannot be read. It is left as it is.")
        return None

    def save(self, lines: list[bytes]) -> bool:
        """Merge lines into the save. If that fails they last until power-off, and are retried."""
        troubles = self._troubles
        told = bool(troubles.unsaved)
        troubles.unsaved = [line for line in troubles.unsaved if line not in lines] + lines
        try:
            self._rewrite(False)
        except (OSError, MemoryError):
            if not told:
                troubles.tell(CANNOT_WRITE)
            return False
        return True

    def finish(self, level: str, fingerprint: str, ticks: int, gems: int, path: bytes) -> int:
        """Save whatever a run has improved: time, gems or both. Returns the best time before it."""
        best, most = self.record(level, fingerprint)
        quicker = ticks < best or not best
        has_room = True
        if quicker and path:
            try:
                self._store.write(ghost_name(level, fingerprint, ticks), ghost_pieces(path))
            except (OSError, MemoryError):
                has_room = False  # but the time is small, and may still fit
        if (quicker or gems > most) and self.save([record_line(level, fingerprint, ticks, gems)]):
            if not has_room:
                self._troubles.tell("The time is saved, but there is no room for its ghost.")
            self.remove_beaten_ghosts(level, fingerprint, min(ticks, best or ticks))
        return best

    def save_score(self, seed: int, score: int) -> None:
        self.save([score_line(seed, score)])

    def remove_beaten_ghosts(self, level: str, fingerprint: str, best: int) -> None:
        try:
            for name in ghosts_among(self._store.names(), level, fingerprint, best)[1:]:
                self._store.remove(name)
        except (OSError, MemoryError):  # one that stays behind only wastes room
            pass

    def erase(self) -> bool:
        """Erase records, scores and ghosts. The settings stay, as do files that were set aside."""
        try:
            if self._store.is_locked():
                raise OSError(SAVE)
            self._rewrite(True)
        except (OSError, MemoryError):  # it is not retried: by then there may be more to lose
            self._troubles.tell("Cannot erase: the storage is full or locked.")
            return False
        try:
            while ghosts := self._some_ghosts():
                for name in ghosts:
                    self._store.remove(name)
        except (OSError, MemoryError):  # with no time of its own, a ghost is never shown
            pass
        return True

    def _some_ghosts(self) -> list[str]:
        ghosts: list[str] = []
        for name in self._store.names():
            if is_ghost(name) and len(ghosts) < _AT_ONCE:
                ghosts.append(name)
        return ghosts

    def _rewrite(self, erasing: bool) -> None:
        unsaved = self._troubles.unsaved
        progress = Progress({subject_of(words_of(line)) for line in unsaved})
        outdated = set()

        def take(line: bytes) -> None:
            if progress.take(line):
                outdated.add(line)

        with self._store:  # no other simulator can write between this reading and this writing
            self._read_or_set_aside(progress.clues(), take)
            for line in unsaved:
                progress.take(line)
            kept = (
                line for line in lines_in(self._store, SAVE, EVERY_LINE) if line not in outdated
            )
            lines = merged(kept, progress.lines())
            if erasing:
                lines = (it for it in lines if it.split(b" ")[0] not in _ERASED)
            try:
                self._store.write(SAVE, with_checksum(lines))
            except Unreadable:  # although it was sound a moment ago
                raise OSError(SAVE)
        self._troubles.unsaved = []

    def _consult(self, clues: list[bytes], take: "Callable[[bytes], object]") -> None:
        """Give `take` each line that has one of the clues, and each that is still to be saved."""
        troubles = self._troubles
        try:
            try:
                for line in lines_in(self._store, SAVE, clues):
                    take(line)
            except ValueError:
                with self._store:  # and look again, in case another simulator has replaced it
                    self._read_or_set_aside(clues, take)
            troubles.unreadable = False
        except (OSError, MemoryError):  # neither says anything against the file
            if not troubles.unreadable:
                troubles.tell(CANNOT_READ)
            troubles.unreadable = True
        for line in troubles.unsaved:
            take(line)

    def _read_or_set_aside(self, clues: list[bytes], take: "Callable[[bytes], object]") -> None:
        try:
            for line in lines_in(self._store, SAVE, clues):
                take(line)
        except Unreadable as error:
            self._set_aside(SAVE, "save", error.args[0])
        except ValueError:
            self._set_aside(SAVE, "save", "damaged")

    def _set_aside(self, name: str, what: str, why: str) -> None:
        self._troubles.tell(set_aside(self._store, name, what, why))
