"""`picoslope check`: whether levels will work on the Pico, and what they cost there."""

from functools import partial
from pathlib import Path

from picoslope.engine import Level
from picoslope_tools import sources
from picoslope_tools.build.installation import Extras, build
from picoslope_tools.device.files import BLOCK, blocks_of
from picoslope_tools.errors import UserError, do_each, naming
from picoslope_tools.games.contents import game_levels
from picoslope_tools.levels.check import heap, limits
from picoslope_tools.levels.check.proofs import Run, read_medals, replay
from picoslope_tools.levels.compile.encoding import PICO_BYTES
from picoslope_tools.levels.folder import by_menu_name, level_files
from picoslope_tools.levels.loading import HOW_TO_START, Loaded, load_level
from picoslope_tools.script import proof_path, read_proof

_FLASH_KB = {"Pico": 1408, "Pico W": 848}  # for files, beside MicroPython
_SPARE_KB = 48  # for folders and saves


def check(names: list[str], invert: bool) -> None:
    built_in = sources.built_in_levels()
    levels: list[str | Path] = []
    games = [Path(name) for name in names if Path(name, "game.py").is_file()]
    for name in names or built_in:
        if Path(name) in games:
            continue
        if name not in built_in and Path(name).is_dir():
            levels += by_menu_name(level_files(Path(name))).values()
        else:
            levels.append(name)
    jobs = [partial(_check_one, level, invert) for level in levels]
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
    """Its game has its own rules, so it needs no start, goal or proof run."""
    loaded = load_level(path, invert, PICO_BYTES)
    loaded.notes.clear()  # which reading the game has printed
    with naming(path):
        heap.require_heap(loaded.data, heap.LARGEST_PICO_HEAP, "a Pico")
    print(f"{path}: {_cost(loaded, None)}", flush=True)
    loaded.print_notes(with_choices=False)


def _check_one(level: str | Path, invert: bool) -> None:
    loaded = load_level(level, invert, PICO_BYTES)
    print(f"{level}: {_describe(loaded)}", *loaded.choices, sep="\n  ", flush=True)
    loaded.print_notes(with_choices=False)


def _describe(loaded: Loaded) -> str:
    if loaded.start_is_guessed and not loaded.choices:
        raise loaded.refuse(f"it has no start: {HOW_TO_START}")
    limits.require_playable(loaded)
    with naming(loaded.path):
        heap.require_heap(loaded.data, heap.LARGEST_PICO_HEAP, "a Pico")
    loaded.notes += limits.goal_notes(loaded)
    run, words = _prove(loaded, False)
    read_medals(loaded.path)
    return f"{_cost(loaded, run)}{words}{_prove(loaded, True)[1]}"


def _cost(loaded: Loaded, run: Run | None) -> str:
    level = Level(loaded.data)
    load, (x, y) = limits.worst_bus_load(loaded.data, run.path if run else ())
    # The estimate errs on the high side. For our own levels, `picoslope bench` has the real figure.
    if load > limits.BUS_BYTES and not _is_built_in(loaded):
        loaded.notes.append(f"it may skip frames at speed near {x},{y}: use less fine detail there")
    return (
        f"{level.terrain.right}x{level.terrain.height} px, "
        f"{heap.ram_bytes(loaded.data) / 1024:.1f} KB of RAM ({_fit(loaded.data)}), "
        f"worst bus load {load} of {limits.BUS_BYTES} bytes a frame"
    )


def _is_built_in(loaded: Loaded) -> bool:
    return loaded.path in sources.built_in_levels().values()


def _fit(data: bytes) -> str:
    boards = heap.boards_that_fit(data)
    others = [board for board in heap.HEAPS if board not in boards]
    if "Pico" in others:
        others.remove("Pico")
        boards.append("Pico only under MicroPython 1.25")
    return f"fits {', '.join(boards)}" + (f"; too large for {', '.join(others)}" if others else "")


def _prove(loaded: Loaded, gems: bool) -> tuple[Run | None, str]:
    """The run, and what to say of it."""
    script = read_proof(loaded.path, gems)
    if script is None:
        if _is_built_in(loaded):
            raise loaded.refuse("it lacks a proof run: find one with picoslope solve")
        return None, "" if gems else ", no proof run"
    run = replay(loaded.data, script)
    name = proof_path(loaded.path, gems).name
    cure = f"mend or remove {name}, or find a new one with picoslope solve --replace {loaded.path}"
    if not run.ticks:
        x, y = run.furthest
        raise loaded.refuse(
            f"its proof run gets no further than {x},{y}, and misses the goal: {cure}"
        )
    if gems and run.gems_missed:
        raise loaded.refuse(f"its run for the gems misses {run.gems_missed} of them: {cure}")
    return run, f", {'every gem' if gems else 'proof run'} {run.ticks / 60:.2f} s"
