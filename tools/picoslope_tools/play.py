"""`picoslope play`: the game in the simulator."""

import contextlib
import random
from argparse import Namespace
from pathlib import Path

from picoslope.engine import Level
from picoslope.game.app import Game, run
from picoslope.game.routes import Route, ToEndless, ToLevel, ToTitle
from picoslope.game.scenes.endless_menu import SEEDS
from picoslope.game.storage.catalogue import path_of
from picoslope.kit.assets import OWN_LEVELS
from picoslope.kit.own_game import OwnGame
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.desktop.oled import Oled, OledError
from picoslope_sim.desktop.speaker import Speaker
from picoslope_sim.desktop.storage import Disk, saves_path
from picoslope_sim.desktop.window import Window, has_display
from picoslope_sim.micropython.clock import Clock
from picoslope_tools import sources
from picoslope_tools.build.assets import game_data
from picoslope_tools.errors import UserError
from picoslope_tools.games.source import GameSource
from picoslope_tools.games.tracebacks import blaming
from picoslope_tools.games.watching import WatchedGame
from picoslope_tools.levels.check.limits import require_playable
from picoslope_tools.levels.folder import own_levels, plain_name
from picoslope_tools.levels.loading import Loaded, load_level, require_start
from picoslope_tools.output_kinds import RECORDING
from picoslope_tools.outputs import claim
from picoslope_tools.running import recording, until_stopped
from picoslope_tools.script import parse_script, read_proof
from picoslope_tools.watch import Watcher

DEMO_GIF = Path("build") / "demo.gif"
_TITLE = ".*120 A*1 .*30 A*1 .*20"  # the demo's way from power-on into the first level
_AFTER_THE_GOAL = ".*140"
_DIVES = ".*30" + " A*70 .*50" * 4
_LOOK_AROUND = ".*30 R*240"  # for a level that has no recorded run


def demo_script(level: str | None) -> bytes:
    """A level's recorded run. With no level, the title and then the first level's."""
    levels = sources.built_in_levels()
    source = levels.get(level) if level else next(iter(levels.values()))
    proof = read_proof(source or Path(level or ""))
    keys = parse_script(_LOOK_AROUND) if proof is None else proof + parse_script(_AFTER_THE_GOAL)
    return keys if level else parse_script(_TITLE) + keys


def play(options: Namespace) -> None:
    _check_options(options)
    claim(options, options.record, RECORDING)
    files = game_data() | own_levels(options.levels, options.invert)
    loaded, level = _add_level(options.level, options.invert, files)
    source = _read_game(options) if options.game and not options.watch else None
    script, record, windowed = _plan(options)

    with contextlib.ExitStack() as stack:
        recorder = stack.enter_context(recording(record, script))
        oled = stack.enter_context(contextlib.closing(_open_oled())) if options.oled else None
        window = stack.enter_context(contextlib.closing(Window("picoslope"))) if windowed else None
        saves = Disk(saves_path(options.saves)) if _keeps_saves(options, script) else None
        board = HostBoard(files, script, window, saves)
        board.record = recorder
        board.overlay = options.overlay
        if oled:
            board.mirror = oled.show
        if window:
            board.speaker = Speaker().tone
            stack.enter_context(until_stopped())
        if source:
            with blaming(options.game):
                own = _start_game(source, files, board, script is not None)
                board.scene = lambda: own.scene
                run(own, board)
        elif options.game:
            _watch_game(options, files, board, script is not None)
        else:
            game = Game(board, _first_route(level, options.seed))
            if loaded and options.watch:
                board.has_reloaded = Watcher(
                    game, level, files, loaded, options.invert
                ).has_reloaded
            board.scene = lambda: game.scene
            try:
                run(game, board)
            finally:
                game.keep()


def _read_game(options: Namespace) -> GameSource:
    source = GameSource.read(options.game, options.invert)
    source.warn_if_unfit_for_pico()
    return source


def _start_game(
    source: GameSource, files: dict[str, bytes], board: HostBoard, scripted: bool
) -> OwnGame:
    """`files` is the board's. A script must play alike every time, whatever the game consults."""
    files.update(source.files)
    if scripted:
        random.seed(0)
    return OwnGame(board, source.load(Clock((lambda: board.tick) if scripted else None)))


def _watch_game(
    options: Namespace, files: dict[str, bytes], board: HostBoard, scripted: bool
) -> None:
    def start() -> tuple[GameSource, OwnGame]:
        source = _read_game(options)
        ours = game_data() | own_levels(options.levels, options.invert)
        files.clear()
        files.update(ours)
        return source, _start_game(source, files, board, scripted)

    watched = WatchedGame(options.game, options.levels, start, board)
    board.has_reloaded = watched.has_reloaded
    board.scene = lambda: watched.game and watched.game.scene
    run(watched, board)


def _first_route(level: str, seed: int | None) -> Route:
    if level:
        return ToLevel(level)
    return ToTitle() if seed is None else ToEndless(seed)


def _check_options(options: Namespace) -> None:
    if options.level and (options.game or options.levels):
        raise UserError("LEVEL is played alone: leave it out, or --game and --levels")
    if options.seed is not None and (options.level or options.game):
        raise UserError("--seed is for Endless: leave it out, or LEVEL and --game")
    if options.seed is not None and not 0 <= options.seed < SEEDS:
        raise UserError(f"--seed {options.seed}: give 0 to {SEEDS - 1}")
    if options.saves and options.saves.exists() and not options.saves.is_dir():
        raise UserError(f"{options.saves} is a file: give --saves a folder")
    if options.watch and not (options.level or options.game):
        raise UserError("--watch needs a level or a game to watch: give LEVEL or --game")
    if options.game and not options.game.exists():
        raise UserError(f"cannot use {options.game}: there is no such file or folder")
    if options.keys is not None and not options.keys:
        raise UserError('--keys is empty: give at least one tick, as in ".*1"')


def _add_level(
    level: str | None, invert: bool, files: dict[str, bytes]
) -> tuple[Loaded | None, str]:
    """Put it among the game's files. Returns it, and the name by which the game knows it."""
    if level is None:
        return None, ""
    loaded = load_level(level, invert)
    require_start(loaded)
    try:
        require_playable(loaded)
    except UserError as error:
        reason = str(error).removeprefix(f"{loaded.path}: ")
        loaded.notes.append(f"it cannot go on the handheld yet, as {reason}")
    loaded.print_notes()
    ours = loaded.path.resolve() in [path.resolve() for path in sources.built_in_levels().values()]
    # A browser may have renamed a compiled level's file, but not the name inside it.
    own_name = plain_name(Level(loaded.data).name or loaded.path.stem)
    name = loaded.path.stem if ours else f"{OWN_LEVELS}/{own_name}"
    files[path_of(name)] = loaded.data
    return loaded, name


def _plan(options: Namespace) -> tuple[bytes | None, Path | None, bool]:
    """The script, the recording, and whether there is a window, which keeps to real time."""

    def demo() -> bytes:
        if options.seed is not None:
            return parse_script(_DIVES)
        if options.game or options.levels:
            return parse_script(_LOOK_AROUND)
        return demo_script(options.level)

    script, record = demo() if options.demo else options.keys, options.record
    if script is not None and record and not options.watch:
        return script, record, False
    if has_display():
        return script, record, True
    if options.oled:
        if script is None:
            print("There is no display, and so no keyboard: use a gamepad. Ctrl-C stops the game.")
        return script, record, True
    if options.watch:
        raise UserError("--watch needs a display, or --oled: without one, use picoslope preview")
    if not record:
        claim(options, DEMO_GIF, RECORDING)
    what = "the demo" if options.keys is None else "the keys"
    print(f"There is no display, so playing {what} into a picture instead.")
    return script or demo(), record or DEMO_GIF, False


def _keeps_saves(options: Namespace, script: bytes | None) -> bool:
    """A script must play alike every time, and a run that was reloaded half way is no record."""
    return bool(options.saves) or (script is None and not options.watch)


def _open_oled() -> Oled:
    try:
        return Oled()
    except OledError as error:
        raise UserError(f"--oled: {error}") from None
