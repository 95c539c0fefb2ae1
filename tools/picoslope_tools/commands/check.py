"""Validate levels, and replay their proof runs."""

from functools import partial
from pathlib import Path

import click

from picoslope_tools import sources
from picoslope_tools.build.installation import Extras, build
from picoslope_tools.commands import options
from picoslope_tools.device.pico_files import BLOCK, blocks_of
from picoslope_tools.errors import UserError, do_each
from picoslope_tools.games.contents import game_levels
from picoslope_tools.levels.check.verdict import cost, judge
from picoslope_tools.levels.folder import by_name, level_files, menu_name
from picoslope_tools.levels.loading import load_level

_FLASH_KB = {"Pico": 1408, "Pico W": 848}  # for files, beside MicroPython
_SPARE_KB = 48  # for folders and saves


@click.command(help=__doc__, epilog="LEVEL is a name, a file or a folder (default: the game's).")
@click.argument("names", metavar="[LEVEL]...", nargs=-1)
@options.invert
def command(names: tuple[str, ...], invert: bool) -> None:
    built_in = sources.built_in_levels()
    levels: list[str | Path] = []
    games = [Path(name) for name in names if Path(name, "game.py").is_file()]
    for name in names or built_in:
        if Path(name) in games:
            continue
        if name not in built_in and Path(name).is_dir():
            levels += by_name(level_files(Path(name)), menu_name, "the menu").values()
        else:
            levels.append(name)
    jobs = [partial(_check_level, level, invert) for level in levels]
    for game in games:
        _check_game(game, invert)
        jobs += [partial(_check_games_level, level, invert) for level in game_levels(game)]
    do_each(jobs, "levels need mending")
    print(f"{len(jobs)} levels ok")


def _check_game(game: Path, invert: bool) -> None:
    files = build(extras=Extras.read(None, invert, game))
    size = blocks_of(map(len, files.values())) * BLOCK // 1024 + _SPARE_KB
    boards = [board for board, most in _FLASH_KB.items() if size <= most]
    if not boards:
        raise UserError(
            f"{game} takes {size} KB of flash with picoslope itself, and a Pico has "
            f"{_FLASH_KB['Pico']} KB: move some of its data, sprites or levels out of the folder"
        )
    print(
        f"{game}: its modules, sprites and data can be built, "
        f"in {size} KB of flash (fits {', '.join(boards)})",
        flush=True,
    )


def _check_games_level(path: Path, invert: bool) -> None:
    """Its game has its own rules, and its own use for the heap. So it needs no start or goal."""
    loaded = load_level(path, invert)
    loaded.notes.clear()  # which reading the game has printed
    print(f"{path}: {cost(loaded)}", flush=True)
    loaded.print_notes(with_choices=False)


def _check_level(level: str | Path, invert: bool) -> None:
    loaded = load_level(level, invert)
    print(f"{level}: {judge(loaded)}", *loaded.choices, sep="\n  ", flush=True)
    loaded.print_notes(with_choices=False)
