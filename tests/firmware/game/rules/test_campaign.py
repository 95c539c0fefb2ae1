"""What every built-in level must keep to. `make campaign` has the imperfect player try them."""

import itertools

import numpy as np
import pytest

from picoslope.engine import CHECKPOINT, LEFT, RIGHT, Level
from picoslope.engine.terrain import tiles
from picoslope.game.rules.attempt import LOST, Attempt
from picoslope.game.storage.catalogue import Card, path_of
from picoslope_tools.build.assets import game_data
from picoslope_tools.levels.check.heap import PICO_HEAP, ram_bytes, room_in
from picoslope_tools.solve.judging import mindless_scripts, pace_of, sight_of
from picoslope_tools.solve.player_view import Foresight
from picoslope_tools.solve.watching import watch
from picoslope_tools.sources import LEVELS, built_in_levels, worlds
from support.paths import ROOT
from support.playing import proof
from support.runtimes import run_micropython

NAMES = list(built_in_levels())
FINALES = [names[-2] for names in worlds().values()]
each_level = pytest.mark.parametrize("name", NAMES)


def data(name):
    return game_data()[path_of(name)]


def test_there_are_five_worlds_of_eight_levels_and_each_has_its_look_and_adds_something():
    assert [len(names) for names in worlds().values()] == [8] * 5
    assert {path.stem for path in LEVELS.glob("*.tmx")} == set(NAMES)
    used = []
    for world, names in worlds().items():
        assert {Card(data(name)).look for name in names} == {world}
        used.append(
            {at for it in names for at in range(8) if Level(data(it)).terrain.planes >> at & 1}
        )
    assert used[1] - used[0] >= {tiles.GATES, tiles.BOOSTS}
    assert used[2] - used[1] - used[0] >= {tiles.ICY, tiles.SPRINGS}
    assert all(Level(data(name)).things for name in worlds()["machines"])


@each_level
def test_both_proof_runs_finish_at_a_persons_pace_with_no_blind_jump(name):
    for gems in (False, True):
        keys = proof(name, gems)
        holds = [len(list(held)) for _, held in itertools.groupby(keys)]
        assert min(holds[:-1]) >= 6
        attempt = Attempt(Level(data(name)))
        foresight = Foresight(attempt)
        cameras, zooms = [], []
        for buttons in keys:
            assert attempt.step(buttons) != LOST
            assert not foresight.is_blind()
            cameras.append((foresight.camera.left, foresight.camera.top))
            zooms.append(foresight.camera.zoom)
        assert attempt.finished
        assert (45 if name in FINALES else 15) * 60 <= attempt.time <= 60 * 60
        # Jitter is a step that is undone at once, and then made again.
        steps = np.diff(cameras, axis=0)
        assert not ((steps[:-2] * steps[1:-1] < 0) & (steps[1:-1] * steps[2:] < 0)).any()
        assert abs(np.diff(zooms)).max() == 1
    assert attempt.marks.gems == attempt.marks.all_gems == 3


@pytest.mark.parametrize("gems", [False, True])
def test_the_proof_runs_roll_and_are_fast(gems):
    paces = {it: pace_of(data(it), proof(it, gems)) for it in NAMES}
    ticks, rolling, fast, _ = np.sum(list(paces.values()), axis=0)
    assert rolling >= 0.35 * ticks
    assert fast >= 0.70 * ticks
    ticks, *_, gliding = np.sum([paces[it] for it in worlds()["sky"]], axis=0)
    assert gliding >= 0.15 * ticks


def test_the_screen_shows_the_way_ahead_and_the_ground_and_seldom_a_caption():
    watches = {it: [watch(data(it), proof(it, gems)) for gems in (False, True)] for it in NAMES}
    every = [it for pair in watches.values() for it in pair]
    ticks = sum(it.ticks for it in every)
    assert np.median([ahead for it in every for ahead in it.ahead]) >= 48
    assert sum(it.inside for it in every) >= 0.9 * ticks
    assert sum(it.captions for it in every) < 0.1 * ticks
    groundless = [
        name for name, pair in watches.items() if any(it.ground < 0.95 * it.ticks for it in pair)
    ]
    assert groundless == []


def test_nearly_every_landing_and_every_hazard_is_shown_in_time():
    sights = [sight_of(data(it), proof(it, gems)) for it in NAMES for gems in (False, True)]
    assert np.mean([seen for sight in sights for _, seen in sight.landings]) >= 0.97
    assert {seen for sight in sights for _, seen in sight.hazards} == {True}


@pytest.mark.micropython  # for its speed
@pytest.mark.parametrize("world", worlds())
def test_mindless_play_takes_no_silver_after_the_second_level(world, tmp_path):
    names = [name for name in worlds()[world] if name not in NAMES[:2]]
    scripts = dict(mindless_scripts(7200))
    code = f"""
from picoslope.engine import Level
from picoslope.game.rules.attempt import Attempt
for name, silver in {[(name, Card(data(name)).times[2]) for name in names]}:
    attempt = Attempt(Level(open(name, "rb").read()))
    for script in {list(scripts)}:
        attempt.restart()
        for buttons in open(script, "rb").read(silver):
            attempt.step(buttons)
        print(name, script, attempt.finished)
"""
    lines = run_micropython(tmp_path, code, scripts | {it: data(it) for it in names}).splitlines()
    assert len(lines) == len(names) * len(scripts)
    assert [line for line in lines if not line.endswith("False")] == []


@each_level
def test_medals_leave_slack_and_it_fits_every_board(name):
    star, gold, silver, bronze = Card(data(name)).times
    assert len(proof(name)) < star < 1.1 * len(proof(name))
    assert 1.2 * len(proof(name)) < gold < silver < bronze
    assert ram_bytes(data(name)) <= room_in(PICO_HEAP)


@each_level
def test_coming_back_to_a_checkpoint_is_safe_for_a_second_whichever_way_is_held(name):
    level = Level(data(name))
    checkpoints = [at for at, mark in enumerate(level.marks) if mark[0] == CHECKPOINT]
    assert checkpoints
    attempt = Attempt(level)
    for checkpoint, buttons in itertools.product(checkpoints, (LEFT, RIGHT)):
        attempt.marks.checkpoint = checkpoint
        attempt.put_back()
        assert attempt.marks.checkpoint == checkpoint
        assert LOST not in [attempt.step(buttons) for _ in range(60)]


def test_the_first_level_names_every_control():
    signs = b" ".join(Level(data(NAMES[0])).words.values())
    for words in (b"RIGHT: WALK", b"A: JUMP", b"DOWN: ROLL", b"HOLD A: GLIDE", b"UP: PAUSE"):
        assert words in signs


def test_the_manual_gives_every_levels_idea():
    page = (ROOT / "docs" / "playing.md").read_text("utf-8")
    assert [name for name in NAMES if f"| {name.replace('-', ' ').title()} " not in page] == []


@pytest.mark.parametrize("name", ["high-road", "summit"])
def test_a_boulder_chases_the_fast_line_and_never_gets_ahead_of_it(name):
    attempt = Attempt(Level(data(name)))
    boulder = attempt.world.boulders[0].body
    leads = []
    for buttons in proof(name):
        was = boulder.x
        attempt.step(buttons)
        if boulder.x > was:
            leads.append((attempt.body.x - boulder.x) >> 8)
    assert len(leads) > 45
    assert min(leads[15:]) > 0
