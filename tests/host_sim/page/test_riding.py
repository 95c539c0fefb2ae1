"""A run that is noted in the real game replays to the same time, along the same path."""

import random

import pytest

from picoslope.game.storage.ghost_files import is_ghost
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.encoding.work import finish
from picoslope_sim.page.drawn.riding import RiddenGame, Ride
from picoslope_sim.saves.memory import Memory
from picoslope_sim.sketch.runs import replay
from picoslope_tools.build.assets import game_data
from picoslope_tools.script import parse_script
from support.sketches import level_of

LEVEL = level_of(
    *("hill 0,60 40,60 120,110 200,100 500,100", "pit 330,0 352,0", "hill thorns 64,76 70,79"),
    *("start 20,60", "checkpoint 180,90", "goal 450,90", "seesaw 250,92 24", "lift 400,60 400,30"),
)
TO_CHECKPOINT, RETRY = "U . D . A", "U*30"


def ride(keys, sets_a_time=True):
    found, saves, given = [], Memory(), Ride("mine", LEVEL)
    given.finished = (lambda *run: found.append(run)) if sets_a_time else None
    given.left = lambda: found.append("left")
    game = RiddenGame(HostBoard(game_data() | {"own/a.lvl": LEVEL}, saves=saves), "own/a", given)
    for buttons in keys:
        game.update(buttons)
        if found:
            break
    return found, saves


def clumsy(seed):
    """It dies, pauses, goes back to the checkpoint and starts again, on its way to the goal."""
    choose = random.Random(seed)
    for _ in range(2000):
        moves = [f"{it}*{choose.randint(1, 30)}" for it in ("R", "RA", "RA", "RD", "RB", "R", ".")]
        rare = [TO_CHECKPOINT, "U . . A", RETRY]
        yield from parse_script(choose.choices([*moves, *rare], [9] * 7 + [2, 2, 0.5])[0])


@pytest.mark.parametrize("seed", range(6))
def test_a_clumsy_run_replays_to_its_own_time_and_ghost(seed):
    [(ticks, run)], saves = ride(clumsy(seed))
    (ghost,) = [data for name, data in saves.files.items() if is_ghost(name)]
    assert finish(replay(LEVEL, run)) == (ticks, ghost[5:-4])


def test_some_of_those_runs_go_back_to_a_checkpoint():
    assert any(buttons & 4 for seed in range(6) for buttons in ride(clumsy(seed))[0][0][1])


def test_a_run_that_stops_short_has_no_time():
    [(_, run)], _ = ride(clumsy(0))
    assert finish(replay(LEVEL, run[:-1])) is None


def test_a_test_from_a_spot_saves_nothing_and_leads_back_to_the_editor():
    found, saves = ride(clumsy(0), sets_a_time=False)
    assert (found, saves.files) == (["left"], {})
