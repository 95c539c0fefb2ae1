"""Copies the save of a user's game from one store to another, and loses nothing of either.

Of two bests, the better is kept. Only the game could choose between two of any other value, so the
one that arrives wins, and the save as it was is kept beside the new one.
"""

import io

from picoslope.kit.save_file import EVERY_LINE, Unreadable, search, unused_name, with_checksum
from picoslope.kit.values import Values
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.saves.merging import CannotCopy, Place

if TYPE_CHECKING:
    from picoslope.kit.board import Store
    from picoslope_sim.saves.merging import Tell


def copy_games_save(file: str, source: Place, target: Place, tell: "Tell" = print) -> str:
    """Returns the outcome, in words."""
    if not add_values(file, read_values(file, source), target, tell):
        return f"The game's save in {target.name} has all of that already."
    return f"Copied {file} to {target.name}."


def read_values(file: str, place: Place) -> Values:
    try:
        if not place.store.has(file):
            raise CannotCopy(f"there is no {file} in {place.name}: play the game until it saves")
        return _values_in(place.read(file))
    except Unreadable as error:
        why = "from a newer picoslope" if error.args[0] == "newer" else "damaged"
        raise CannotCopy(f"{place.name}: {file} is {why}, so nothing was copied")
    except OSError:
        raise place.unreadable()


def add_values(file: str, theirs: Values, target: Place, tell: "Tell") -> bool:
    """Returns whether the target's save has changed."""
    try:
        with target.store:
            before = target.read(file) if target.store.has(file) else None
            try:
                ours = Values() if before is None else _values_in(before)
                is_replaced = bool(clashes(ours, theirs))
            except Unreadable:
                ours, is_replaced = Values(), True
            if is_replaced and before is not None:
                copy = _keep(file, before, target)
                tell(f"The save that was in {target.name} is kept there as {copy}.")
            for key, line in theirs.lines.items():
                ours.offer(key, line, ours.way(key) or theirs.way(key))
            after = b"".join(with_checksum(ours.all_lines()))
            if after != before:
                target.store.write(file, [after])
    except OSError:
        raise CannotCopy(
            f"cannot copy {file} to {target.name}: make room there, and run this again"
        )
    return after != before


def clashes(ours: Values, theirs: Values) -> list[str]:
    """The names of our values that theirs would replace."""
    differing = [
        key for key in theirs.lines if key in ours.lines and ours.get(key) != theirs.get(key)
    ]
    return sorted(key for key in differing if not _is_a_best(key, ours, theirs))


def bests_of(theirs: Values, ours: Values) -> Values:
    """The part of theirs that can be added to ours with nothing to lose."""
    bests = Values()
    for key, line in theirs.lines.items():
        if _is_a_best(key, ours, theirs):
            bests.offer(key, line, ours.way(key) or theirs.way(key))
    return bests


def kept_copies(file: str, store: "Store") -> list[str]:
    """The saves that have been replaced, by their numbers."""
    names = [name for name in store.names() if name.startswith(file + ".replaced-")]
    return sorted(names, key=lambda name: (len(name), name))


def _is_a_best(key: str, ours: Values, theirs: Values) -> bool:
    are_numbers = all(isinstance(it.get(key), int) for it in (ours, theirs) if key in it.lines)
    return are_numbers and bool(ours.way(key) or theirs.way(key))


def _keep(file: str, data: bytes, place: Place) -> str:
    """Returns the name of the copy, which may have been there already."""
    for name in kept_copies(file, place.store):
        if place.read(name) == data:
            return name
    name = unused_name(place.store, file + ".replaced")
    place.store.write(name, [data])
    return name


def _values_in(data: bytes) -> Values:
    lines = list(search(io.BytesIO(data), EVERY_LINE))
    try:
        return Values(lines)
    except (ValueError, TypeError, RuntimeError):
        raise Unreadable("damaged")
