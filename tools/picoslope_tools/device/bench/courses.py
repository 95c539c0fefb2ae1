"""The play that is measured: proof runs beside a ghost, Endless, and things that move."""

import math
from dataclasses import fields, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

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
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.read.pictures import read_picture
from picoslope_tools.script import parse_script, read_proof

HEAVIEST = "downspout"  # on the bus
HILLS = Path(__file__).with_name("hills.png")  # short enough to fit the Pico at TIMES the length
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
    heaviest: Course
    endless: Course
    short: Course
    long: Course  # the same level, at the far end of one TIMES as long
    yard: Course  # every kind of moving thing, on one screen
    roomy: Course  # the same, with empty space to its right
    crowded: Course  # and with copies in that space, so that it has TIMES as many things
    for_heap: list[str]  # the levels that are loaded in a small heap


def make_courses(ticks: int | None, level: str | None) -> Courses:
    data, levels = game_data(), sources.built_in_levels()
    if level and level not in levels:
        raise UserError(f"--level {level}: give a name that `picoslope check` lists")
    hills = read_picture(HILLS)
    courses = (
        race(level or HEAVIEST),
        Course("", fly(1, _ENDLESS_TICKS), {}),
        *(
            Course("own/hills", read_proof(HILLS) or b"", {"own/hills.lvl": compile_drawing(it)})
            for it in (hills, _lengthen(hills))
        ),
        *(
            Course("own/yard", read_proof(YARD) or b"", {"own/yard.lvl": compile_yard(*sizes)})
            for sizes in ((0, 0), (TIMES - 1, 0), (TIMES - 1, TIMES - 1))
        ),
    )
    heaviest, endless, short, long, yard, roomy, crowded = (
        it._replace(keys=it.keys[:ticks]) for it in courses
    )
    largest = max(levels, key=lambda name: len(data[path_of(name)]))
    for_heap = [largest] if ticks else list(levels)
    return Courses(heaviest, endless, short, long, yard, roomy, crowded, for_heap)


def longest_ghosts() -> dict[str, bytes]:
    """A save with a record for every level, and the longest ghost, as on_pico/setup.py takes it."""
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


def _lengthen(drawing: Drawing) -> Drawing:
    """Each copy before the last is lower by another pixel, or all would share their tiles."""
    height, width = drawing.ground.shape
    masks = {
        field.name: np.hstack(
            [np.pad(mask, ((drop, 0), (0, 0)))[:height] for drop in reversed(range(TIMES))]
        )
        for field in fields(drawing)
        if isinstance(mask := getattr(drawing, field.name), np.ndarray)
    }
    marks = [mark._replace(left=mark.left + (TIMES - 1) * width) for mark in drawing.marks]
    return replace(drawing, marks=marks, **masks)  # type: ignore[arg-type]
