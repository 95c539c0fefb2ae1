"""Copy the simulator's progress to or from a Pico, or a file."""

import contextlib
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import click

from picoslope.game.storage.catalogue import Card, path_of
from picoslope.kit.save_file import SAVE
from picoslope.kit.saved import file_of
from picoslope_sim.desktop.storage import LARGEST_FILE, Disk, saves_path
from picoslope_sim.saves.game_merging import copy_games_save
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.merging import CannotCopy, Place, merge
from picoslope_sim.saves.progress_file import pack_progress, unpack_progress
from picoslope_sim.writing import write_whole
from picoslope_tools import outputs, sources
from picoslope_tools.build.assets import game_data
from picoslope_tools.commands import options
from picoslope_tools.device.interpreter import ask_python, choose_processor
from picoslope_tools.device.remote import connect
from picoslope_tools.device.store import PicoStore
from picoslope_tools.errors import UserError
from picoslope_tools.games.contents import save_name
from picoslope_tools.games.modules import find_modules
from picoslope_tools.text import read_small_text

_WAYS = ("pull", "push", "import", "export", "where")
_ABOUT_WAYS = """pull copies from the Pico, and push to it. import copies from FILE, which is a
progress file as the page saves, and export to it. where names the simulator's folder."""
_PORT = f"{options.PORT}. With FILE, it chooses a Pico in place of the simulator"


@click.command(help=__doc__, epilog=_ABOUT_WAYS)
@click.argument("way", metavar="|".join(_WAYS), type=click.Choice(_WAYS))
@click.argument("file", type=Path, required=False)
@click.option("--port", metavar="PORT", help=_PORT)
@options.folder("--game", help="copy the save of this game of yours")
@options.saves
@options.force
def command(
    way: str,
    file: Path | None,
    port: str | None,
    game: Path | None,
    saves: Path | None,
    guard: outputs.Guard,
) -> None:
    if way == "export":
        guard.claim(file, outputs.PROGRESS)
    _check_options(way, file, port, saves)
    path = saves_path(saves)
    save = _file_of_game(game) if game else SAVE
    if way == "where":
        print(path / save if game else path)
        return
    if path.exists() and not path.is_dir():
        raise UserError(f"{path} is a file: give --saves a folder")
    simulator = contextlib.nullcontext(Place(Disk(path), str(path)))
    if file:
        ours = _pico(port) if port else simulator
        other = _progress_file(file, may_be_new=way == "export")
    else:
        ours, other = simulator, _pico(port)
    ends = (other, ours) if way in ("pull", "import") else (ours, other)
    try:
        with ends[0] as source:
            _require_save(source, save)
            with ends[1] as target:
                outcome = _copy(source, target, save)
    except CannotCopy as error:
        raise UserError(str(error)) from None
    print(outcome)


def _check_options(way: str, file: Path | None, port: str | None, folder: Path | None) -> None:
    if way in ("import", "export") and not file:
        raise UserError(f"{way} needs a file, as in `picoslope saves {way} progress.json`")
    if file and way not in ("import", "export"):
        raise UserError(f"{way} takes no file: for {file}, use import or export")
    if file and port and folder:
        raise UserError(f"{way} works on a Pico or on a folder: leave out --port or --saves")


@contextlib.contextmanager
def _pico(port: str | None) -> Iterator[Place]:
    with connect(port) as remote:
        choose_processor(ask_python(remote), remote.port)
        yield Place(PicoStore(remote), "the Pico")


@contextlib.contextmanager
def _progress_file(path: Path, may_be_new: bool) -> Iterator[Place]:
    """The file is written afterwards, if the store has changed."""
    is_new = may_be_new and not (path.exists() and outputs.PROGRESS.is_ours(path))
    files = {}
    if not is_new:
        refusal = "so it is not a file of progress: give one that the page or `saves export` wrote"
        files = unpack_progress(read_small_text(path, LARGEST_FILE, refusal), str(path))
    store = Memory(files)
    yield Place(store, str(path))
    if store.files != files:
        write_whole(path, pack_progress(store).encode())


def _require_save(place: Place, save: str) -> None:
    if not place.store.has(save):
        games = [name for name in place.store.names() if fnmatch(name, file_of("*"))]
        if save != SAVE:
            others = f". It has {', '.join(games)}" if games else ""
            raise UserError(
                f"there is no save in {place.name} called {save}: play the game until it saves"
                + others
            )
        other_cure = ", or give --game for a game of yours" if games else ""
        raise UserError(f"there is no save in {place.name}: finish a level there first{other_cure}")


def _copy(source: Place, target: Place, save: str) -> str:
    """Returns the outcome, to print once the copy is safely stored."""
    if save != SAVE:
        return copy_games_save(save, source, target)
    playable = None
    if isinstance(target.store, PicoStore):
        playable = _built_in_editions() | target.store.own_editions()
    records, scores = merge(source, target, playable)
    return f"Records improved in {target.name}: {records} of levels, and {scores} of Endless."


def _file_of_game(place: Path) -> str:
    first, *_ = find_modules(place).values()
    return file_of(save_name(place, first))


def _built_in_editions() -> set[tuple[str, str]]:
    data = game_data()
    return {(name, Card(data[path_of(name)]).fingerprint) for name in sources.built_in_levels()}
