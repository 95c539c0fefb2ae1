"""The game as a player meets it: buttons in, pictures out."""

import numpy as np

from picoslope.engine.level import GOAL, START
from picoslope.game.loop import Game, run
from picoslope_sim.host_board import HostBoard
from picoslope_tools.build import game_data
from picoslope_tools.levels.drawing import Mark
from picoslope_tools.play import demo_script
from picoslope_tools.script import parse_script
from support.screens import find_sprite, find_text
from support.worlds import World

DATA = game_data()


def frames(script, level=None):
    files = DATA if level is None else DATA | {"levels/hills.lvl": level}
    board = HostBoard(
        files, parse_script(script) if isinstance(script, str) else script, record=True
    )
    run(Game(board), board)
    return board.frames


def course(surface):
    xs, ys = np.meshgrid(np.arange(120), np.arange(64))
    return World(
        ys >= surface(xs), marks=[Mark(START, 10, 20, 1, 1), Mark(GOAL, 100, 49, 1, 1)]
    ).data


def test_title_shows_the_logo_and_moves():
    shown = frames(".*60")
    assert find_sprite(shown[-1], "logo")
    assert find_text(shown[-1], "PRESS A")
    assert len(set(shown)) > 20


def test_a_starts_the_first_level_without_also_jumping():
    shown = frames(".*3 A*30")
    assert (
        {find_sprite(frame, "stand") for frame in shown[3:]}
        == {find_sprite(shown[3], "stand")}
        != {None}
    )


def test_character_is_animated():
    shown = frames("A*1 R*30 RA*5 D*60")
    for name in ("walk0", "walk1", "walk2", "walk3", "jump", "ball0", "ball1"):
        assert any(find_sprite(frame, name) for frame in shown), name


def test_demo_reaches_the_goal_and_a_goes_back_to_the_title():
    shown = frames(demo_script(None) + parse_script("A*1 .*1"))
    assert find_text(shown[-3], "GOAL!")
    assert find_sprite(shown[-1], "logo")


def test_holding_right_is_not_enough():
    assert not find_text(frames("A*1 R*2500")[-1], "GOAL!")


def test_clock_runs_from_the_first_press_to_the_goal():
    shown = frames("A*1 .*50 R*150", course(lambda x: 50))
    # The 12 ticks to reach 1.125 px a tick cover 7.3 px. The flag is touched after 85.5 px.
    ticks = 12 + int(np.ceil((85.5 - 7.3) / 1.125))
    assert find_text(shown[-1], f"GOAL! {ticks * 100 // 60 / 100:.2f}")


def test_a_fall_starts_the_level_again():
    shown = frames("A*1 .*1 R*50 .*60", course(lambda x: np.where((x > 40) & (x < 90), 99, 50)))
    assert find_sprite(shown[-1], "stand") == find_sprite(shown[1], "stand") == (7, 42)


def test_a_damaged_level_is_reported_and_the_game_goes_on():
    shown = frames("A*1 .*1 A*1", DATA["levels/hills.lvl"][:-9])
    assert find_text(shown[1], "CANNOT PLAY HILLS")
    assert find_sprite(shown[2], "logo")


def test_a_missing_level_is_reported():
    board = HostBoard(DATA | {"levels.txt": b"gone"}, parse_script("A*1"), record=True)
    run(Game(board), board)
    assert find_text(board.frames[0], "LEVEL GONE IS MISSING")
