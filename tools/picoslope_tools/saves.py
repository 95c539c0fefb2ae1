"""`picoslope saves`: copies progress between a Pico and the simulator, keeping the best of both."""

import io
from collections.abc import Collection
from fnmatch import fnmatch
from pathlib import Path
from typing import TYPE_CHECKING

from picoslope.game.kit.saved import file_of
from picoslope.game.storage.catalogue import Card, path_of
from picoslope.game.storage.ghost_files import ghosts_among, unpack_ghost
from picoslope.game.storage.progress import (
    Progress,
    earlier_score_line,
    ranking,
    record_line,
    score_line,
)
from picoslope.game.storage.save_file import SAVE, Unreadable, search, unused_name
from picoslope.game.storage.saves import Saves
from picoslope.game.troubles import Troubles
from picoslope_sim.storage import Disk, Memory, saves_path
from picoslope_tools import sources
from picoslope_tools.data import game_data
from picoslope_tools.device.remote import connect
from picoslope_tools.device.store import PicoStore
from picoslope_tools.device.survey import ask_python, choose_processor
from picoslope_tools.errors import UserError
from picoslope_tools.games.contents import save_name
from picoslope_tools.games.modules import find_modules

if TYPE_CHECKING:
    from picoslope.game.board import Store

Edition = tuple[str, str]  # a level's name and fingerprint
_IDLE_GHOSTS = 32  # the most that are pushed for editions that the Pico cannot play


def copy_saves(way: str, port: str | None, folder: Path | None, game: Path | None) -> None:
    path = saves_path(folder)
    file = _file_of_game(game) if game else None
    if way == "where":
        print(path / (file or ""))
        return
    if path.exists() and not path.is_dir():
        raise UserError(f"{path} is a file: give --saves a folder")
    if way == "push" and not (path / (file or SAVE)).is_file():
        cure = "play it until it saves" if file else "finish a level in `picoslope play` first"
        raise UserError(f"there is no save in {path}: {_cure(Disk(path), file, cure)}")
    with connect(port) as remote:
        choose_processor(ask_python(remote), remote.port)
        pico = PicoStore(remote)
        if file:
            ends: list[tuple[Store, str]] = [(pico, "the Pico"), (Disk(path), str(path))]
            source, target_end = ends if way == "pull" else ends[::-1]
            copy_games_save(file, *source, *target_end)
            return
        if way == "pull":
            records, scores = merge(pico, "the Pico", Disk(path), str(path))
        else:
            playable = _built_in_editions() | pico.own_editions()
            records, scores = merge(Disk(path), str(path), pico, "the Pico", playable)
    target = path if way == "pull" else "the Pico"
    print(f"Records improved in {target}: {records} of levels, and {scores} of Endless.")


def copy_games_save(
    file: str, source: "Store", source_name: str, target: "Store", target_name: str
) -> None:
    """Only the game knows which of two values is the better, so what is replaced is kept."""
    try:
        if not source.has(file):
            raise UserError(f"there is no {file} in {source_name}: play the game until it saves")
        with source.open(file) as opened:
            data = opened.read()
        list(search(io.BytesIO(data), []))
        with target:
            if target.has(file):
                with target.open(file) as opened:
                    replaced = opened.read()
                if replaced == data:
                    print(f"The game's save is the same in {target_name} already.")
                    return
                kept = unused_name(target, f"{file}.replaced")
                target.write(kept, [replaced])
                print(f"The save that was in {target_name} is kept there as {kept}.")
            target.write(file, [data])
    except Unreadable as error:
        why = "from a newer picoslope" if error.args[0] == "newer" else "damaged"
        raise UserError(f"{source_name}: {file} is {why}, so nothing was copied") from None
    except OSError:
        raise UserError(
            f"cannot copy {file} to {target_name}: make room there, and run this again"
        ) from None
    print(f"Copied {file} to {target_name}.")


def _file_of_game(place: Path) -> str:
    first, *_ = find_modules(place).values()
    return file_of(save_name(place, first))


def _cure(store: "Store", file: str | None, usual: str) -> str:
    has_games = any(fnmatch(name, file_of("*")) for name in store.names())
    return f"{usual}, or give --game for a game of yours" if has_games and not file else usual


def merge(
    source: "Store",
    source_name: str,
    target: "Store",
    target_name: str,
    playable: Collection[Edition] | None = None,
) -> tuple[int, int]:
    """Add to `target` what is better in `source`, which is left as it is. Each side keeps its own
    settings. Returns how many records of levels and of Endless have improved.

    `playable` is the editions that a Pico has, whose ghosts come before any others.
    """
    theirs = _read(source, source_name)
    troubles = Troubles()
    saves = Saves(target, troubles)
    ours = saves.load(None)
    if troubles.unreadable:
        raise UserError(f"cannot read the saves in {target_name}: check its files")
    if trouble := troubles.take_message():
        print(f"{target_name}: {trouble}")

    records_before, scores_before = dict(ours.records), dict(ours.scores)
    earlier_before = dict(ours.earlier_scores)
    lines = [record_line(*edition, *record) for edition, record in theirs.records.items()]
    lines += [score_line(seed, score) for score, seed in reversed(ranking(theirs.scores))]
    lines += [earlier_score_line(*entry) for entry in theirs.earlier_scores.items()]
    for line in lines:
        ours.add(line)
    records = len(ours.records.items() - records_before.items())
    scores = len(ours.scores.items() - scores_before.items())
    scores += len(ours.earlier_scores.items() - earlier_before.items())
    try:  # the records come first, so that no ghost can take the room that they need
        if (records or scores) and not saves.save(lines):
            raise OSError(SAVE)
        _copy_ghosts(source, source_name, target, theirs, ours, playable)
    except OSError:
        raise UserError(
            f"cannot write it all to {target_name}: make room there, and run this again"
        ) from None
    return records, scores


def _read(source: "Store", name: str) -> Progress:
    """From a copy, so that a damaged save is not set aside."""
    try:
        if not source.has(SAVE):
            cure = _cure(source, None, "finish a level there first")
            raise UserError(f"there is no save in {name}: {cure}")
        with source.open(SAVE) as file:
            copy = Memory({SAVE: file.read()})
    except OSError:
        raise UserError(f"cannot read the saves in {name}: check its files") from None
    troubles = Troubles()
    progress = Saves(copy, troubles).load(None)
    if trouble := troubles.take_message():
        raise UserError(f"{name}: {trouble.split('.')[0]}, so nothing was copied.")
    return progress


def _copy_ghosts(
    source: "Store",
    source_name: str,
    target: "Store",
    theirs: Progress,
    ours: Progress,
    playable: Collection[Edition] | None,
) -> None:
    their_names, our_names = list(source.names()), list(target.names())
    offered = {
        edition: names[0]
        for edition, (best, _) in sorted(theirs.records.items())
        if (names := ghosts_among(their_names, *edition, best))
    }
    idle = [edition for edition in offered if playable is not None and edition not in playable]
    editions = [edition for edition in offered if edition not in idle]
    if len(idle) <= _IDLE_GHOSTS:
        editions += idle
    else:
        print(f"{len(idle)} ghosts are not copied: the Pico lacks those editions of their levels.")
    for edition in editions:
        name, best = offered[edition], ours.record(*edition)[0]
        beaten = ghosts_among(our_names, *edition, best)
        if name in beaten or ghosts_among([*beaten, name], *edition, best)[0] != name:
            continue
        try:
            with source.open(name) as file:
                unpack_ghost(data := file.read())
        except (OSError, Unreadable):
            print(f"{source_name}: the ghost of {edition[0]} cannot be read, so it was left out.")
            continue
        target.write(name, [data])
        for slower in beaten:
            target.remove(slower)


def _built_in_editions() -> set[Edition]:
    data = game_data()
    return {(name, Card(data[path_of(name)]).fingerprint) for name in sources.built_in_levels()}
