"""The best run, kept as a path."""

import io
import random

import numpy as np
import pytest

from picoslope.engine.terrain.level import CHECKPOINT, GEM
from picoslope.game.rules.ghost import Ghost
from picoslope.game.views.marks import GhostView
from picoslope_tools.levels.drawing import Mark
from picoslope_tools.script import parse_script
from support.playing import FINISH, Session, course, proof


def places(session, keys, ghost):
    """In pixels, after each tick."""
    rows = []
    for buttons in keys:
        scene = session.press(bytes([buttons])).scene
        who = (scene.ghost, 4) if ghost else (scene.body, 256)
        rows.append((who[0].x / who[1], who[0].y / who[1]))
    return np.array(rows)


@pytest.mark.parametrize("level", ["round-trip", "pogo"])
def test_the_ghost_follows_the_best_run_even_after_a_change_of_tuning(level):
    first = Session(level)
    ran = places(first, proof(level), False)
    second = Session(level, first.press(".*55").saves)
    second.scene.body.tuning.set("gravity", 60)
    followed = places(second, parse_script("L") * len(ran), True)
    assert np.abs(ran - followed)[3::4].max() <= 0.5  # where it was noted
    assert np.percentile(np.abs(ran - followed), 95) < 2  # and on straight lines between


def test_the_ghost_waits_for_the_clock_and_is_drawn_and_starts_again_with_a_retry():
    session = Session(course(), Session(course()).press(FINISH).saves)
    assert not session.press(".*60").sprite("ghost")  # it is behind the character
    assert 40 < session.press("L*40").sprite("ghost")[0] < 52
    session.press("U*24 .")
    assert 40 < session.press("L*40").sprite("ghost")[0] < 52


def test_only_a_quicker_run_replaces_the_ghost():
    saves = Session(course()).press("B .*29 " + FINISH).saves
    slow = dict(saves.files)
    assert Session(course(), saves).press("B .*59 " + FINISH).shows("BEST 1.86")
    assert saves.files == slow
    assert Session(course(), saves).press(FINISH).shows("NEW BEST BY 0.50")
    assert [name.split(".")[-2] for name in saves.files if "ghost" in name] == ["82"]


def test_a_run_that_was_lost_and_put_back_is_followed_there():
    mark = Mark(CHECKPOINT, 30, 40, 1, 10)
    level = course(lambda x: 50, mark, hazard=lambda x, y: (abs(x - 70) < 4) & (abs(y - 47) < 3))
    keys = parse_script("R*55 .*40 R*24 RA*25 R*19")
    first = Session(level)
    ran = places(first, keys, False)
    followed = places(Session(level, first.press("R*9 .*55").saves), parse_script("L*160"), True)
    noted = slice(91, 156, 4)  # the last is off the beat, at the goal
    assert np.abs(ran[noted] - followed[noted]).max() <= 0.5
    assert np.abs(ran[90:156] - followed[90:156]).max() <= 1.5  # a line cuts the jump's corner
    assert followed[:, 0].max() > 95


def test_an_edited_level_keeps_its_old_time_and_ghost_but_does_not_race_them():
    saves = Session(course()).press(FINISH).saves
    old = set(saves.files)
    edited = Session(course(lambda x: 50, Mark(GEM, 5, 5, 1, 1)), saves)
    assert not edited.scene.ghost.visible
    assert not edited.press("B .*29 " + FINISH).shows("BEST")
    assert set(saves.files) > old
    as_it_was = Session(course(), saves)
    assert as_it_was.scene.ghost.visible
    assert as_it_was.press("B .*9 " + FINISH).shows("BEST 1.36")


def test_a_run_too_long_to_keep_whole_still_has_its_time_and_the_start_of_its_ghost():
    saves = Session(course()).press("B .*8999 " + FINISH).saves
    session = Session(course(), saves)
    assert session.press("L*7200").scene.ghost.visible
    assert not session.press("L*1200").scene.ghost.visible
    assert session.press("U*24 . " + FINISH).shows("NEW BEST BY 150.00")


def test_any_bytes_are_safe_as_a_path():
    sprites, chance = Session().game.shared.assets.sprites("play"), random.Random(1)
    for size in range(40):
        ghost = Ghost(io.BytesIO(bytes(chance.choice([0, 255, 77]) for _ in range(size))), size)
        for _ in range(2 * size + 1):
            ghost.advance()
            GhostView(ghost, sprites).draw(bytearray(1024), 0, 0, 32)
        assert not ghost.visible
