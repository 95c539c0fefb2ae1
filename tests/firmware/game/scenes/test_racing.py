"""Splits at checkpoints, the star, and a run of a whole world."""

import numpy as np
import pytest

from picoslope.engine import CHECKPOINT
from picoslope.game.routes import ToLevelMenu
from picoslope.game.storage.catalogue import Card, long_time_text, path_of
from picoslope.game.storage.saves import SAVE
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.merging import Place, merge
from picoslope_tools.build.assets import game_data
from picoslope_tools.levels.drawing import Mark
from support.playing import FINISH, Session, course, proof
from support.saved import EDITION, progress_in, save_with
from support.screens import art, find

ROAD = course(lambda x: 50, Mark(CHECKPOINT, 60, 20, 1, 30))
SHORT_WORLD = {
    "campaign.txt": b"tiny one two finale secret",
    **{path_of(name): ROAD for name in ("one", "two", "finale", "secret")},
}


def shows_split(session, words):
    figures = art("play")
    parts = [np.pad(figures[it], ((0, 0), (0, 1))) for it in words]
    parts = [it[:, :2] if letter == "." else it for it, letter in zip(parts, words, strict=True)]
    return find(session.frame, np.hstack(parts)[:, :-1])


def after_waiting(ticks, saves=None):
    """Just past the checkpoint. The clock starts at a tap of Down."""
    return Session(ROAD, saves).press(f"D .*{ticks} R*55")


@pytest.mark.parametrize(("wait", "words"), [(30, "-1.0"), (90, "+0.0"), (132, "+0.7")])
def test_a_checkpoint_shows_the_time_gained_or_lost_against_the_best_run(wait, words):
    saves = after_waiting(90).press(FINISH).saves
    session = after_waiting(wait, saves)
    assert shows_split(session, words)
    assert not shows_split(session.press(".*160"), words)


def test_a_first_run_has_no_split():
    frame = after_waiting(90).frame
    assert not any(frame[14:64])


def with_time(ticks):
    fingerprint = Card(game_data()["levels/rollers.lvl"]).fingerprint
    saves = Memory({SAVE: save_with(f"level {fingerprint} {ticks} 0 rollers")})
    return Session(saves=saves, first=ToLevelMenu("rollers"))


def test_the_star_is_named_only_once_gold_is_won():
    star, gold, *_ = Card(game_data()["levels/rollers.lvl"]).times
    assert with_time(gold + 1).shows("GOLD AT")
    assert not with_time(gold + 1).shows("STAR")
    assert with_time(gold).shows("STAR AT")
    assert with_time(star).sprite("star")


def at_the_run(*lines, saves=None):
    saves = saves or Memory({SAVE: save_with(*lines)})
    return Session(saves=saves, files=SHORT_WORLD, first=ToLevelMenu("secret")).tap("R")


def ready_to_run():
    return at_the_run(f"level {EDITION} 500 0 finale")


def run_the_world(session, wait=1):
    """From the menu to the last results. Returns the sum of the levels' own times."""
    total = 0
    for level in ("one", "two", "finale"):
        assert session.tap("A").scene.level == level
        attempt = session.scene.attempt
        session.press(f".*20 D .*{wait} {FINISH}")
        total += attempt.time
    return total


def world_records(saves):
    records = progress_in(saves.files[SAVE]).records
    return [ticks for (name, _), (ticks, _) in records.items() if name == "world/tiny"]


def test_a_run_of_a_world_is_shut_until_its_finale_is_finished():
    assert at_the_run(f"level {EDITION} 500 0 two").tap("A").shows("FINISH THE FINALE")
    assert ready_to_run().shows("NO TIME YET")


def test_a_run_of_a_world_is_on_one_clock_and_keeps_its_best_record():
    session = ready_to_run()
    total = run_the_world(session, 30)
    assert session.shows("TINY " + long_time_text(total).decode())
    assert world_records(session.saves) == [total]
    assert run_the_world(at_the_run(saves=session.saves), 60) == total + 90
    assert world_records(session.saves) == [total]
    assert at_the_run(saves=session.saves).shows("BEST " + long_time_text(total).decode())


def test_starting_a_level_again_does_not_put_the_worlds_clock_back():
    session = ready_to_run().tap("A").press("R*30 U*60 .")
    assert session.scene.attempt.time == 0
    session.press(FINISH).tap("A").press(FINISH).tap("A").press(FINISH)
    clean = ready_to_run()
    for _ in range(3):
        clean.tap("A").press(FINISH)
    assert world_records(session.saves)[0] >= world_records(clean.saves)[0] + 30


def test_a_level_that_is_played_alone_sets_no_record_for_its_world():
    session = Session("finale", files=SHORT_WORLD).press(FINISH)
    assert world_records(session.saves) == []


def test_a_worlds_record_is_merged_like_a_levels():
    quick, slow = ready_to_run(), ready_to_run()
    best = run_the_world(quick, 1)
    run_the_world(slow, 50)
    merge(Place(slow.saves, "there"), Place(quick.saves, "here"))
    merge(Place(quick.saves, "here"), Place(slow.saves, "there"))
    assert world_records(quick.saves) == world_records(slow.saves) == [best]


def test_splits_in_a_built_in_level_are_nothing_against_the_same_run():
    saves = Session("rollers").finish().saves
    session = Session("rollers", saves)
    marks, shown = session.scene.attempt.marks, 0
    for buttons in proof("rollers"):
        before = marks.checkpoint
        session.press(bytes([buttons]))
        if marks.checkpoint != before:
            assert shows_split(session, "0.0")
            shown += 1
    assert shown >= 2
