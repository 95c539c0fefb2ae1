"""What every built-in level must keep to."""

import itertools

import numpy as np
import pytest

from picoslope.engine import CHECKPOINT, RIGHT, A, Level
from picoslope.engine.terrain.level_file import split_sections
from picoslope.game.rules.attempt import LOST, Attempt
from picoslope.game.storage.catalogue import Card, path_of
from picoslope_tools.data import game_data
from picoslope_tools.levels.proofs import replay
from picoslope_tools.solve.explore import Foresight
from picoslope_tools.solve.survey import deadly_columns
from picoslope_tools.sources import LEVELS, built_in_levels, worlds
from support.playing import proof

NAMES = list(built_in_levels())
each_level = pytest.mark.parametrize("name", NAMES)
ROOMIEST = 15 * 1024  # bytes; a larger level would leave under 100 KB of heap


def data(name):
    return game_data()[path_of(name)]


def test_there_are_four_worlds_of_six_and_each_has_its_look_and_adds_something():
    assert [len(names) for names in worlds().values()] == [6] * 4
    assert {path.stem for path in LEVELS.glob("*.tmx")} == set(NAMES)
    used = []
    for world, names in worlds().items():
        assert {Card(data(name)).look for name in names} == {world}
        used.append({tag for name in names for tag in split_sections(memoryview(data(name)))})
    assert used[1] - used[0] >= {b"GATE", b"BOST"}
    assert used[2] - used[1] - used[0] >= {b"ICE ", b"SPRG"}


@each_level
def test_both_proof_runs_finish_at_a_persons_pace_with_no_blind_jump(name):
    for gems in (False, True):
        keys = proof(name, gems)
        holds = [len(list(held)) for _, held in itertools.groupby(keys)]
        assert min(holds[:-1]) >= 6
        attempt = Attempt(Level(data(name)))
        foresight = Foresight(attempt, deadly_columns(data(name)))
        cameras = []
        for buttons in keys:
            assert attempt.step(buttons) != LOST
            assert not foresight.is_blind(buttons)
            cameras.append((foresight.camera.left, foresight.camera.top))
        assert attempt.finished
        assert 15 * 60 <= attempt.time <= 60 * 60
        # Jitter is a step that is undone at once, and then made again.
        steps = np.diff(cameras, axis=0)
        assert not ((steps[:-2] * steps[1:-1] < 0) & (steps[1:-1] * steps[2:] < 0)).any()
    assert attempt.marks.gems == attempt.marks.all_gems == 3


@each_level
def test_medals_leave_slack_and_holding_right_does_not_do(name):
    gold, silver, bronze = Card(data(name)).times
    assert 1.2 * len(proof(name)) < gold < silver < bronze <= 60 * 60
    first_world = NAMES.index(name) < 6
    assert replay(data(name), bytes([RIGHT]) * (gold if first_world else 3600)).ticks == 0


@pytest.mark.parametrize(("held", "released"), [(1, 1), (4, 8), (17, 3), (30, 2), (36, 6)])
def test_hopping_takes_no_gold_medal_in_the_first_world(held, released):
    hop = bytes([RIGHT | A] * held + [RIGHT] * released)
    for name in NAMES[:6]:
        gold = Card(data(name)).times[0]
        assert replay(data(name), (hop * gold)[:gold]).ticks == 0, name


@each_level
def test_it_has_checkpoints_and_fits_the_heap(name):
    assert sum(mark[0] == CHECKPOINT for mark in Level(data(name)).marks) >= 1
    assert len(data(name)) <= ROOMIEST


def test_the_first_level_names_every_control():
    signs = bytes(split_sections(memoryview(data(NAMES[0])))[b"SIGN"])
    for words in (b"RIGHT: WALK", b"A: JUMP", b"DOWN: ROLL", b"UP: PAUSE"):
        assert words in signs
