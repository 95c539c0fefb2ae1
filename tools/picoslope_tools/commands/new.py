"""Write a level, or a game, to begin from."""

from pathlib import Path

import click

from picoslope_sim.writing import write_whole
from picoslope_tools import outputs
from picoslope_tools.commands import options
from picoslope_tools.errors import UserError
from picoslope_tools.games.starter_game import starter_files
from picoslope_tools.levels.starter import starter_level

_EDITORS = {"png": "a paint program", "tmx": "Tiled", "tmj": "Tiled", "sketch": "the page's editor"}
_FORMATS = tuple(_EDITORS)


@click.command(help=__doc__, epilog="A level's NAME ends in .png, .tmx, .tmj or .sketch.")
@click.argument("name", metavar="NAME", type=Path)
@options.flag("--game", "is_game", help="write a whole game, in the folder NAME")
@click.option("--format", type=click.Choice(_FORMATS), help="if NAME has no ending (default: png)")
@options.force
def command(name: Path, is_game: bool, format: str | None, guard: outputs.Guard) -> None:
    (_new_game if is_game else _new_level)(name, format, guard)


def _new_game(folder: Path, wanted: str | None, guard: outputs.Guard) -> None:
    guard.claim_folder(folder)
    if folder.suffix.lower() == ".py":
        raise UserError(f"a new game is a folder: give a name such as {folder.with_suffix('')}")
    for name, data in starter_files(folder, wanted or "tmx").items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    play = f"picoslope play --game {_quoted(folder)} --watch"
    print(f"Wrote {folder}. Open its game.py, and run: {play}")


def _new_level(name: Path, wanted: str | None, guard: outputs.Guard) -> None:
    suffix = name.suffix.lower().lstrip(".")
    if not name.name or name.is_dir():
        raise UserError(f"{name} is a folder: give a name for the level, such as {name / 'first'}")
    if suffix in _FORMATS and wanted not in (None, suffix):
        raise UserError(f"{name} and --format {wanted} disagree: give one of them")
    if suffix not in _FORMATS:
        suffix = wanted or _FORMATS[0]
        name = name.with_name(f"{name.name}.{suffix}")
    guard.claim(name, outputs.NEW)
    write_whole(name, starter_level(suffix))
    editor = _EDITORS[suffix]
    print(f"Wrote {name}. Open it in {editor}, and run: picoslope play {_quoted(name)} --watch")


def _quoted(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
