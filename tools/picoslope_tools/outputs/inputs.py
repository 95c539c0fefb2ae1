"""The files that a command reads, found without compiling any of them."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from picoslope.game.storage.ghost_files import GHOST
from picoslope.kit.save_file import SAVE
from picoslope.kit.saved import file_of
from picoslope_sim.desktop.storage import saves_path
from picoslope_sim.emulator.image import KNOWN, image_path
from picoslope_tools.errors import UserError
from picoslope_tools.games.contents import FOLDERS
from picoslope_tools.games.modules import files_in, find_modules
from picoslope_tools.levels.folder import find_levels
from picoslope_tools.levels.medals import medals_path
from picoslope_tools.levels.read.formats import parts_of
from picoslope_tools.script import proof_path
from picoslope_tools.sources import built_in_levels

# Each file, which may not exist, and what a message calls it. No work is done until it is iterated.
Inputs = Iterator[tuple[Path, str]]


def level(name: str | None) -> Inputs:
    for path in _level(name) if name else ():
        yield path, "part of the level itself"


def drawings(names: tuple[str, ...]) -> Inputs:
    """These levels, without the proof runs and medals beside them."""
    yield from ((path, "part of a level") for name in names for path in _drawn(name))


def extras(levels: Path | None, game: Path | None) -> Inputs:
    for path in _levels(levels) if levels else ():
        yield path, "part of a level in --levels"
    for path in _game(game) if game else ():
        yield path, "part of the game"


def board(name: str | None) -> Inputs:
    if name:
        yield Path(name), "the board file that --board names"


def runtime(path: Path | None) -> Inputs:
    if path:
        yield path, "the package that --runtime names"


def image(given: str | None) -> Inputs:
    yield (
        Path(given) if given and given not in KNOWN else image_path(given),
        "the MicroPython image",
    )


def saves(folder: Path | None) -> Inputs:
    """With those that were set aside, whose names go on."""
    for pattern in (f"{SAVE}*", f"{file_of('*')}*", f"*{GHOST}*"):
        yield from ((path, "one of the saves") for path in saves_path(folder).glob(pattern))


def level_path(name: str | Path) -> Path:
    """A file comes before a built-in level of its name."""
    return Path(name) if Path(name).is_file() else built_in_levels().get(str(name), Path(name))


def _drawn(name: str | Path) -> list[Path]:
    path = level_path(name)
    return [path, *parts_of(path)] if path.is_file() else []


def _level(name: str | Path) -> list[Path]:
    paths = _drawn(name)
    for path in paths[:1]:
        paths += [proof_path(path), proof_path(path, gems=True), medals_path(path)]
    return paths


def _levels(place: Path) -> list[Path]:
    levels = find_levels(place) if place.is_dir() else [place]
    return [path for it in levels for path in _level(it)]


def _game(place: Path) -> Iterator[Path]:
    yield place
    with contextlib.suppress(UserError, OSError):  # which is reported when the game is read
        yield from (module.path for module in find_modules(place).values())
    for folder in place.glob("*/"):
        if folder.name.lower() in FOLDERS:
            yield from _levels(folder) if folder.name.lower() == "levels" else files_in(folder)
