"""The play that is measured: proof runs beside a ghost, Endless, and things that move."""

import math
from pathlib import Path
from typing import NamedTuple

from picoslope.engine import AIR, A
from picoslope.game.app import Game, run
from picoslope.game.routes import ToLevel
from picoslope.game.rules.endless_rules import EndlessRun
from picoslope.game.shared import LONGEST_PATH
from picoslope.game.storage.catalogue import Card, path_of
from picoslope.game.storage.ghost_files import is_ghost
from picoslope.game.storage.saves import SAVE, Saves
from picoslope.game.troubles import Troubles
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.saves.memory import Memory
from picoslope_tools import sources
from picoslope_tools.build.assets import game_data
from picoslope_tools.device.bench.yard import YARD, compile_yard
from picoslope_tools.errors import UserError
from picoslope_tools.levels.check.heap import ram_bytes
from picoslope_tools.script import parse_script, read_proof

BUSIEST = "tipping-point"  # for the CPU, as `make bench-levels` finds
HILLS = Path(__file__).with_name("hills.png")  # for the benchmark of a step
TIMES = 10
_HEAD_START = "B*1 .*9"  # over the ghost, so that both are on the screen
_ENDLESS_TICKS = 1200
_REACTION = 6  # ticks
_SLOW = 9999  # ticks


class Course(NamedTuple):
    level: str  # its name, or none for Endless
    keys: bytes
    files: dict[str, bytes]  # a save and a ghost, or a level that the Pico lacks


class Courses(NamedTuple):
    busiest: Course
    endless: Course
    yard: Course  # every kind of moving thing, on one screen
    roomy: Course  # the same, with empty space to its right
    crowded: Course  # and with copies in that space, so that it has TIMES as many things
    for_heap: list[str]  # the levels that are loaded in a small heap


def make_courses(ticks: int | None, level: str | None) -> Courses:
    data, levels = game_data(), sources.built_in_levels()
    if level and level not in levels:
        raise UserError(f"--level {level}: give a name that `picoslope check` lists")
    courses = (
        race(level or BUSIEST),
        Course("", fly(1, _ENDLESS_TICKS), {}),
        *(
            Course("own/yard", read_proof(YARD) or b"", {"own/yard.lvl": compile_yard(*sizes)})
            for sizes in ((0, 0), (TIMES - 1, 0), (TIMES - 1, TIMES - 1))
        ),
    )
    busiest, endless, yard, roomy, crowded = (it._replace(keys=it.keys[:ticks]) for it in courses)
    largest = max(levels, key=lambda name: ram_bytes(data[path_of(name)]))
    return Courses(busiest, endless, yard, roomy, crowded, [largest] if ticks else list(levels))


def longest_ghosts() -> dict[str, bytes]:
    """A save with a record for every level, and the longest ghost, as on_pico/setup.py reads it."""
    data, store = game_data(), Memory()
    saves = Saves(store, Troubles())
    stands_still = bytes([128]) * LONGEST_PATH
    for level in sources.built_in_levels():
        saves.finish(level, Card(data[path_of(level)]).fingerprint, _SLOW, 0, stands_still)
    names = [name for name in store.files if is_ghost(name)]
    return {
        SAVE: store.files[SAVE],
        "ghost": store.files[names[0]],
        "names of the ghost": " ".join(names).encode(),
    }


def race(level: str, gems: bool = False) -> Course:
    """A proof run, with the ghost of the same run just behind."""
    keys = read_proof(sources.built_in_levels()[level], gems) or b""
    saves = Memory()
    board = HostBoard(game_data(), parse_script(_HEAD_START) + keys + bytes(60), saves=saves)
    run(Game(board, ToLevel(level)), board)
    return Course(level, keys, saves.files)


def fly(seed: int, ticks: int) -> bytes:
    """The buttons of a simple player of Endless, who dives when the ground ahead is downhill."""
    endless = EndlessRun(seed)
    body, hills = endless.body, endless.hills
    keys = bytearray()
    while len(keys) < ticks and endless.ticks_left:
        x = body.x >> 8
        if body.state == AIR:  # where a dive would land
            y, vx, vy, across = body.y, body.vx, body.vy, body.x
            while (y >> 8) + 4 < hills.top(x) and hills.left + 9 < x < hills.right - 16:
                vy += body.tuning.gravity + body.tuning.dive
                over = max(1, math.hypot(vx, vy) / body.tuning.max_speed)
                vx, vy = round(vx / over), round(vy / over)
                y, across = y + vy, across + vx
                x = across >> 8
        else:
            x += body.vx * _REACTION >> 9
        diving = not keys or (hills.top(x + 4) > hills.top(x - 4) and body.vx >= 0)
        for _ in range(_REACTION):
            endless.step(diving)
            keys.append(A * diving)
    return bytes(keys[:ticks])
