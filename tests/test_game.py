"""The game as a player meets it: buttons in, pictures out."""

import numpy as np

from picoslope.engine.level import CHECKPOINT, GEM, GOAL, START
from picoslope.game.loop import Game, run
from picoslope.game.things import touches_hazard
from picoslope_sim.host_board import HostBoard
from picoslope_tools.build import game_data
from picoslope_tools.levels.drawing import Mark
from picoslope_tools.play import demo_script
from picoslope_tools.script import parse_script
from support.screens import find_sprite, find_text
from support.worlds import World

DATA = game_data()


def frames(script, level=None, own=None):
    files = DATA if level is None else DATA | {"levels/hills.lvl": level}
    files = files | {f"own/{name}": data for name, data in (own or {}).items()}
    board = HostBoard(
        files, parse_script(script) if isinstance(script, str) else script, record=True
    )
    run(Game(board), board)
    return board.frames


def course(surface, *marks, hazard=None):
    xs, ys = np.meshgrid(np.arange(120), np.arange(64))
    marks = [Mark(START, 10, 20, 1, 1), Mark(GOAL, 100, 49, 1, 1), *marks]
    return World(ys >= surface(xs), marks=marks, hazards=hazard and hazard(xs, ys)).data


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
    assert find_text(board.frames[0], "CANNOT PLAY GONE: IT IS")


def level_ground(x):
    return 50


def spikes(x, y):
    return (abs(x - 70) < 4) & (y > 44) & (y < 50)


GEMS = [Mark(GEM, 30, 45, 1, 1), Mark(GEM, 50, 45, 1, 1), Mark(GEM, 50, 15, 1, 1)]


def test_a_gem_that_is_touched_is_counted_once_and_goes():
    shown = frames("A*1 .*1 R*50 L*40", course(level_ground, *GEMS[:2]))
    assert find_text(shown[1], "0/2")
    assert find_sprite(shown[1][256:] + bytes(256), "gem0")
    assert find_text(shown[-1], "2/2")
    assert not any(find_sprite(shown[-1][256:] + bytes(256), name) for name in ("gem0", "gem1"))


def test_a_hazard_with_no_checkpoint_starts_everything_again():
    shown = frames("A*1 .*1 R*55 .*30", course(level_ground, *GEMS, hazard=spikes))
    assert find_text(shown[50], "2/3")
    assert find_text(shown[-1], "0/3")
    assert find_sprite(shown[-1], "stand") == (7, 42)


def test_a_hazard_can_be_jumped():
    shown = frames("A*1 .*1 R*40 RA*25 R*40", course(level_ground, hazard=spikes))
    assert find_text(shown[-1], "GOAL!")


def test_a_lost_body_comes_back_to_its_checkpoint_with_its_gems_and_the_clock_running():
    level = course(level_ground, *GEMS, Mark(CHECKPOINT, 40, 40, 1, 10), hazard=spikes)
    shown = frames("A*1 .*1 R*54 .*66", level)
    assert find_sprite(shown[1], "post")
    assert find_sprite(shown[-1], "stand") == (37, 42)
    assert find_text(shown[-1], "2/3")
    assert find_text(shown[-1], "2.0")


def test_the_fastest_body_cannot_pass_through_the_thinnest_hazard():
    xs, ys = np.meshgrid(np.arange(120), np.arange(64))
    terrain = World(ys > 60, hazards=xs == 60).terrain
    for start in range(44 * 256, 58 * 256, 97):
        assert touches_hazard(terrain, start, 9000, start + 4096, 9000)
    assert not touches_hazard(terrain, 41 * 256, 9000, 57 * 256, 9000)


def test_the_menu_lists_the_owners_levels_and_scrolls_and_plays_the_one_chosen():
    own = {f"level-{number}.lvl": course(level_ground) for number in range(7)}
    shown = frames("A . U . A . R*120 .*40 A . L", own=own | {"notes.txt": b""})
    assert find_text(shown[1], "LEVEL 1 OF 8")
    assert find_text(shown[1], "HILLS")
    assert find_text(shown[3], "LEVEL 6")
    assert not find_text(shown[3], "HILLS")
    assert find_text(shown[-4], "GOAL!")
    assert find_text(shown[-2], "LEVEL 8 OF 8")
    assert find_sprite(shown[-1], "logo")


def test_holding_up_leaves_a_level():
    shown = frames("A . U*60")
    assert find_text(shown[-2], "HOLD TO LEAVE")
    assert find_sprite(shown[-1], "logo")


def test_a_damaged_level_of_the_owners_is_reported_and_skipped(capsys):
    own = {"a.lvl": b"rubbish", "b.lvl": course(level_ground)}
    shown = frames("A . D . A . A . A .", own=own)
    assert find_text(shown[5], "CANNOT PLAY A")
    assert "Cannot play a: it is not a picoslope level" in capsys.readouterr().out
    assert find_text(shown[7], "LEVEL 2 OF 2")
    assert find_sprite(shown[9], "stand") == (7, 42)
