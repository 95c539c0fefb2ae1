"""`picoslope check`: whether levels will work on the Pico, and what they cost there."""

import sys
from pathlib import Path

from picoslope.engine import Level
from picoslope.game.loop import Game
from picoslope.game.play import Play
from picoslope_sim.host_board import HostBoard
from picoslope_tools import sources
from picoslope_tools.build import game_data
from picoslope_tools.errors import UserError
from picoslope_tools.levels import limits
from picoslope_tools.levels.folder import by_menu_name, level_files
from picoslope_tools.levels.loading import HOW_TO_START, Loaded, load_level
from picoslope_tools.script import read_proof


def check(names: list[str], invert: bool) -> None:
    built_in = sources.built_in_levels()
    levels: list[str | Path] = []
    for name in names or built_in:
        if name not in built_in and Path(name).is_dir():
            levels += by_menu_name(level_files(Path(name))).values()
        else:
            levels.append(name)
    failed = 0
    for level in levels:
        try:
            loaded = load_level(level, invert, limits.PICO_BYTES)
            line = f"{level}: {_describe(loaded)}"
        except UserError as error:
            if len(levels) == 1:
                raise
            failed += 1
            print(f"picoslope: {error}", file=sys.stderr)
        else:
            print(line, flush=True)
            loaded.print_notes()
    if failed:
        raise UserError(f"{failed} of {len(levels)} levels need mending")
    print(f"{len(levels)} levels ok")


def _describe(loaded: Loaded) -> str:
    if loaded.start_is_guessed:
        raise loaded.refuse(f"it has no start: {HOW_TO_START}")
    limits.require_playable(loaded)
    level = Level(loaded.data)
    loaded.notes += limits.goal_notes(level)
    load, (x, y) = limits.worst_bus_load(loaded.data)
    if load > limits.BUS_BYTES:
        loaded.notes.append(f"it may skip frames at speed near {x},{y}: use less fine detail there")
    return (
        f"{level.terrain.right}x{level.terrain.height} px, "
        f"{limits.ram_bytes(loaded.data) / 1024:.1f} KB of RAM, "
        f"worst bus load {load} of {limits.BUS_BYTES} bytes a frame, {_prove(loaded, level)}"
    )


def _prove(loaded: Loaded, level: Level) -> str:
    script = read_proof(loaded.path)
    if script is None:
        return "no proof run"
    game = Game(HostBoard(game_data()))
    play = Play(game, level)
    start = furthest = play.body.x, play.body.y
    for buttons in script:
        play.update(buttons, 0)
        if abs(play.body.x - start[0]) > abs(furthest[0] - start[0]):
            furthest = play.body.x, play.body.y
        if play.finished:
            return f"proof run {play.time / 60:.2f} s"
    raise loaded.refuse(
        f"its proof run gets no further than {furthest[0] >> 8},{furthest[1] >> 8}, "
        "and misses the goal: "
        f"mend or remove {loaded.path.with_suffix('.keys').name}"
    )
