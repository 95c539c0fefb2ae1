"""Copies our game's progress from one store to another, and loses nothing of either."""

import io

from picoslope.game.storage.ghost_files import ghosts_among, seek_path
from picoslope.game.storage.progress import Progress, earlier_score_line, record_line, score_line
from picoslope.game.storage.saves import Saves
from picoslope.game.troubles import Troubles
from picoslope.kit.save_file import SAVE, Unreadable
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.saves.memory import Memory

if TYPE_CHECKING:
    from collections.abc import Callable, Collection

    from picoslope.kit.board import Store

    Editions = Collection[tuple[str, str]] | None  # each is a level's name and fingerprint
    Tell = Callable[[str], None]

_IDLE_GHOSTS = 32  # the most that are pushed for editions that the Pico cannot play


class CannotCopy(Exception):
    """The message is for the player, and says why."""


class Place:
    """A store, and what a message calls it."""

    def __init__(self, store: "Store", name: str) -> None:
        self.store, self.name = store, name

    def read(self, file: str) -> bytes:
        with self.store.open(file) as opened:
            return opened.read()

    def unreadable(self) -> CannotCopy:
        return CannotCopy(f"cannot read the saves in {self.name}: check its files")


def merge(
    source: Place, target: Place, playable: "Editions" = None, tell: "Tell" = print
) -> tuple[int, int]:
    """Add to `target` what is better in `source`, which is left as it is. Each side keeps its own
    settings. Returns how many records of levels and of Endless have improved.

    `playable` is the editions that a Pico has, whose ghosts come before any others.
    """
    theirs = _read(source)
    troubles = Troubles()
    saves = Saves(target.store, troubles)
    ours = saves.load(None)
    if troubles.unreadable:
        raise target.unreadable()
    if trouble := troubles.take_message():
        tell(f"{target.name}: {trouble}")

    records = _improving(
        ours, [record_line(*edition, *record) for edition, record in theirs.records.items()]
    )
    scores = _improving(
        ours,
        [score_line(*entry) for entry in theirs.scores.items()]
        + [earlier_score_line(*entry) for entry in theirs.earlier_scores.items()],
    )
    try:  # the records come first, so that no ghost can take the room that they need
        if (records or scores) and not saves.save(records + scores):
            raise OSError(SAVE)
        _copy_ghosts(source, target, theirs, ours, playable, tell)
    except OSError:
        raise CannotCopy(
            f"cannot write it all to {target.name}: make room there, and run this again"
        )
    return len(records), len(scores)


def _improving(progress: Progress, lines: list[bytes]) -> list[bytes]:
    """Those of the lines that say something better than `progress`, which takes them."""
    before = set(progress.lines())
    for line in lines:
        progress.take(line)
    return [line for line in progress.lines() if line not in before]


def _read(source: Place) -> Progress:
    """From a copy, so that a damaged save is not set aside."""
    try:
        if not source.store.has(SAVE):
            raise CannotCopy(f"there is no save in {source.name}: finish a level there first")
        copy = Memory({SAVE: source.read(SAVE)})
    except OSError:
        raise source.unreadable()
    troubles = Troubles()
    progress = Saves(copy, troubles).load(None)
    if trouble := troubles.take_message():
        raise CannotCopy(f"{source.name}: {trouble.split('.')[0]}, so nothing was copied.")
    return progress


def _copy_ghosts(
    source: Place, target: Place, theirs: Progress, ours: Progress, usable: "Editions", tell: "Tell"
) -> None:
    their_names, our_names = list(source.store.names()), list(target.store.names())
    offered = {
        edition: names[0]
        for edition, (best, _) in sorted(theirs.records.items())
        if (names := ghosts_among(their_names, *edition, best))
    }
    idle = [edition for edition in offered if usable is not None and edition not in usable]
    editions = [edition for edition in offered if edition not in idle]
    if len(idle) <= _IDLE_GHOSTS:
        editions += idle
    else:
        tell(f"{len(idle)} ghosts are not copied: the Pico lacks those editions of their levels.")
    for edition in editions:
        name, best = offered[edition], ours.record(*edition)[0]
        beaten = ghosts_among(our_names, *edition, best)
        if name in beaten or ghosts_among(beaten + [name], *edition, best)[0] != name:
            continue
        try:
            seek_path(io.BytesIO(data := source.read(name)))
        except (OSError, Unreadable):
            tell(f"{source.name}: the ghost of {edition[0]} cannot be read, so it was left out.")
            continue
        target.store.write(name, [data])
        for slower in beaten:
            target.store.remove(slower)
