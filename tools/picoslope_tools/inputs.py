"""The files that a command reads, found from its options without compiling any of them."""

import contextlib
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from picoslope.game.storage.ghost_files import GHOST
from picoslope.kit.save_file import SAVE
from picoslope.kit.saved import file_of
from picoslope_sim.desktop.storage import saves_path
from picoslope_sim.emulator.image import KNOWN, image_path
from picoslope_tools.errors import UserError
from picoslope_tools.games.contents import FOLDERS
from picoslope_tools.games.modules import files_in, find_modules
from picoslope_tools.levels.check.proofs import medals_path
from picoslope_tools.levels.folder import find_levels, parts_of
from picoslope_tools.script import proof_path
from picoslope_tools.sources import built_in_levels


def inputs_of(options: Namespace) -> Iterator[tuple[Path, str]]:
    """Each file, and what a message calls it. Some may not exist."""
    if options.command == "new":  # whose --game names no game to read
        return
    if options.command == "solve":  # to which the files beside a level are outputs
        yield from ((path, "part of a level") for it in options.level for path in _drawn(it))
        return
    for option, (role, files) in _READ.items():
        if option in options:
            given = getattr(options, option)
            if given or option in _HAVE_DEFAULTS:
                yield from ((path, role) for path in files(given))


def level_path(name: str | Path) -> Path:
    """A file comes before a built-in level of its name."""
    return Path(name) if Path(name).is_file() else built_in_levels().get(str(name), Path(name))


def _drawn(level: str | Path) -> list[Path]:
    path = level_path(level)
    return [path, *parts_of(path)] if path.is_file() else []


def _level(level: str | Path) -> list[Path]:
    paths = _drawn(level)
    for path in paths[:1]:
        paths += [proof_path(path), proof_path(path, gems=True), medals_path(path)]
    return paths


def _levels(place: Path) -> list[Path]:
    levels = find_levels(place) if place.is_dir() else [place]
    return [path for level in levels for path in _level(level)]


def _game(place: Path) -> Iterator[Path]:
    yield place
    with contextlib.suppress(UserError, OSError):  # which is reported when the game is read
        yield from (module.path for module in find_modules(place).values())
    for folder in place.glob("*/"):
        if folder.name.lower() in FOLDERS:
            yield from _levels(folder) if folder.name.lower() == "levels" else files_in(folder)


def _saves(folder: Path | None) -> list[Path]:
    """With those that were set aside, whose names go on."""
    patterns = (f"{SAVE}*", f"{file_of('*')}*", f"*{GHOST}*")
    return [path for pattern in patterns for path in saves_path(folder).glob(pattern)]


def _image(given: str | None) -> list[Path]:
    return [Path(given) if given and given not in KNOWN else image_path(given)]


_READ: dict[str, tuple[str, Callable[..., Iterable[Path]]]] = {
    "level": ("part of the level itself", _level),
    "levels": ("part of a level in --levels", _levels),
    "game": ("part of the game", _game),
    "board": ("the board file that --board names", lambda name: [Path(name)]),
    "runtime": ("the package that --runtime names", lambda path: [path]),
    "micropython": ("the MicroPython image", _image),
    "saves": ("one of the saves", _saves),
}
_HAVE_DEFAULTS = ("micropython", "saves")
