"""Endless keeps every seed's best, however a run ends."""

import pytest

from picoslope.game.routes import ToEndless, ToEndlessMenu
from picoslope.game.storage.saves import SAVE
from picoslope_sim.desktop.storage import Disk
from picoslope_sim.saves.memory import Memory
from picoslope_tools.cli import main
from picoslope_tools.device.bench.courses import fly
from support.playing import Session, course
from support.saved import opened, save_with

RUN = fly(7, 500)


def scores(store):
    return opened(store)[1].scores


@pytest.mark.parametrize("ending", ["U*30", "U . D . A", "U . D . D . A", "U .", "RU"])
def test_a_best_is_saved_by_a_retry_a_leave_or_a_mere_pause(ending):
    session = Session(first=ToEndless(7)).press(RUN)
    score = session.scene.run.score
    assert score > 0
    assert scores(session.press(ending).saves) == {7: score}


def test_a_best_is_saved_as_soon_as_the_time_is_up():
    session = Session(first=ToEndless(7)).press(RUN)
    run = session.scene.run
    while run.ticks_left:
        session.press(".")
    assert scores(session.press(".").saves) == {7: run.score}


def test_a_lower_score_replaces_nothing():
    saves = Memory({SAVE: save_with("endless2 7 5000")})
    session = Session(saves=saves, first=ToEndless(7)).press(RUN).press("U .").tap("DDA")
    assert session.shows("BEST 5000") and not session.shows("NEW BEST")
    assert scores(saves) == {7: 5000}


def test_closing_the_simulator_in_mid_run_keeps_the_score(tmp_path):
    keys = ["--keys", "A*300", "--record", str(tmp_path / "o.png")]
    assert main(["play", "--seed", "7", *keys, "--saves", str(tmp_path / "s")]) == 0
    score = Session(first=ToEndless(7)).press("A*300").scene.run.score
    assert scores(Disk(tmp_path / "s")) == {7: score} != {7: 0}


def test_closing_the_simulator_at_the_flag_keeps_the_time(tmp_path):
    (level := tmp_path / "a.lvl").write_bytes(course())
    keys = ["--keys", "R*85", "--record", str(tmp_path / "o.png")]
    assert main(["play", str(level), *keys, "--saves", str(tmp_path / "s")]) == 0
    assert len(opened(Disk(tmp_path / "s"))[1].records) == 1


def test_with_every_seed_played_none_is_forgotten_and_the_menu_finds_the_best():
    before = {seed: 5000 + seed * 37 % 9973 for seed in range(10_000) if seed != 7}
    saves = Memory({SAVE: save_with(*(f"endless2 {it} {before[it]}" for it in before))})
    session = Session(saves=saves, first=ToEndless(7)).press(RUN)
    after = before | {7: session.scene.run.score}
    assert scores(session.press("U .").saves) == after
    session.game.go(ToEndlessMenu())
    for place, score in enumerate(sorted(after.values(), reverse=True)[:3]):
        assert session.shows(f"{place + 1}.  {score}")


@pytest.mark.parametrize("seed", [0, 1, 42, 9999])
def test_holding_a_as_the_screen_asks_goes_at_least_as_fast_as_a_walk(seed):
    run = Session(first=ToEndless(seed)).press("A*300").scene.run
    assert run.travelled > 300  # a walk is over 1 px a tick
