"""A level as a player meets it: buttons in, pictures out."""

import numpy as np
import pytest

from picoslope.engine.terrain.level import CHECKPOINT, GEM, START
from picoslope.game.rules.attempt import touches_hazard
from picoslope.game.storage.saves import SAVE
from picoslope_sim.desktop.pictures import pixels
from picoslope_sim.saves.memory import Memory
from picoslope_tools.levels.drawing import Mark
from support.playing import FINISH, Session, course
from support.saved import save_with
from support.screens import art, find, find_sprite
from support.worlds import World, grid

GEMS = [Mark(GEM, 30, 45, 1, 1), Mark(GEM, 50, 45, 1, 1), Mark(GEM, 50, 15, 1, 1)]


def level_ground(x):
    return 50


def spikes(x, y):
    return (abs(x - 70) < 4) & (y > 44) & (y < 50)


def hud_shows(session, text):
    parts = [np.pad(art("play")[letter], ((0, 0), (0, 1))) for letter in text]
    return find(session.frame[:128] + bytes(896), np.hstack(parts)[:, :-1])


def test_character_is_animated():
    shown = Session("first-steps").film("R*30 RA*5 D*60")
    for name in ("walk0", "walk1", "walk2", "walk3", "jump", "ball0", "ball1"):
        assert any(find_sprite(frame, name) for frame in shown), name


@pytest.mark.parametrize(
    ("rise", "pose"), [(0.9, "climb"), (0.4, "up"), (-0.4, "down"), (-0.9, "plunge")]
)
def test_character_leans_with_the_slope(rise, pose):
    xs, ys = grid(128, 256)
    world = World(ys > 128 - rise * (xs - 64), marks=[Mark(START, 64, 9, 1, 1)])
    session = Session(world.data).press("R*20")
    shown = session.film("R*12")
    for step in "01":
        picture = art()[pose + step][1:6, 1:7]  # the face, which no ground comes near
        assert any(find(frame, picture) for frame in shown)
    assert not any(find_sprite(frame, "walk0") for frame in shown)


def test_a_hard_landing_squashes_the_character_and_raises_dust():
    session = Session(course())
    before = pixels(session.frame)[40:50]
    shown = session.film("A*38 .*30")
    landing = next(at for at, frame in enumerate(shown) if find(frame, art()["squash"][3:]))
    assert (pixels(shown[landing + 5])[40:50] != before).sum() >= 4
    assert (pixels(shown[-1])[40:50] == before).all()


def test_clock_runs_from_the_first_press_to_the_goal():
    session = Session(course()).press(".*50 R*60")
    assert hud_shows(session, "1.0")
    assert session.press("R*25").shows("GOAL!")
    # The 12 ticks to reach 1.125 px a tick cover 7.3 px. The flag is touched after 85.5 px.
    ticks = 12 + int(np.ceil((85.5 - 7.3) / 1.125))
    assert session.press(".*55").shows(f"{ticks * 100 // 60 / 100:.2f}")


def test_a_fall_starts_the_level_again():
    session = Session(course(lambda x: np.where((x > 40) & (x < 90), 99, 50)))
    assert session.sprite("stand") == session.press("R*50 .*70").sprite("stand") == (7, 42)


def test_a_gem_that_is_touched_is_counted_once_and_goes():
    session = Session(course(level_ground, *GEMS[:2]))
    assert hud_shows(session, "0/2")
    assert session.sprite("gem0")
    session.press("R*50 L*40")
    assert hud_shows(session, "2/2")
    assert not session.sprite("gem0")
    assert not session.sprite("gem1")


def test_a_hazard_with_no_checkpoint_starts_everything_again():
    session = Session(course(level_ground, *GEMS, hazard=spikes)).press("R*48")
    assert hud_shows(session, "2/3")
    session.press("R*7 .*40")
    assert hud_shows(session, "0/3")
    assert hud_shows(session, "0.0")
    assert session.sprite("stand") == (7, 42)


def test_a_hazard_can_be_jumped():
    assert Session(course(hazard=spikes)).press("R*40 RA*25 R*40").shows("GOAL!")


def test_a_lost_body_comes_back_to_its_checkpoint_with_its_gems_and_the_clock_running():
    session = Session(course(level_ground, *GEMS, Mark(CHECKPOINT, 40, 40, 1, 10), hazard=spikes))
    assert session.sprite("post0")
    session.press("R*54 .*66")
    assert session.sprite("stand") == (37, 42)
    assert hud_shows(session, "2/3")
    assert hud_shows(session, "2.0")


def test_the_fastest_body_cannot_pass_through_the_thinnest_hazard():
    xs, ys = np.meshgrid(np.arange(120), np.arange(64))
    terrain = World(ys > 60, hazards=xs == 60).terrain
    for start in range(44 * 256, 58 * 256, 97):
        assert touches_hazard(terrain, start, 9000, start + 4096, 9000)
    assert not touches_hazard(terrain, 41 * 256, 9000, 57 * 256, 9000)


def test_up_pauses_the_clock_and_the_a_that_goes_on_does_not_jump():
    session = Session(course()).press("R*30 .*30 U .*100")
    assert session.shows("GO ON")
    session.press("A*20")
    assert session.sprite("stand")
    assert session.scene.attempt.time == 60 + 19


@pytest.mark.parametrize("held", ["R", "A", "B", "RA"])
def test_up_pauses_while_other_buttons_are_down_and_that_never_costs_the_run(held):
    session = Session(course()).press(f"{held}*20 {held}U*60 .*5")
    assert session.shows("GO ON")
    assert session.scene.attempt.time == 20


@pytest.mark.parametrize("pressing", ["A*4 .*4", "RA*20 R*18", "B*3 .*9"])
def test_the_results_wait_for_a_player_who_is_still_pressing(pressing):
    session = Session(course()).press("R*85" + f" {pressing}" * 12)
    assert session.shows("RETRY")
    assert not session.press(".*45").tap("A").shows("RETRY")


def test_the_level_that_a_link_opened_can_be_entered_again_and_opens_no_other():
    session = Session("needle").press("R*9 U .").tap("DDA")
    assert session.tap("A").scene.level == "needle"
    assert not hasattr(session.press("U .").tap("DDA" + "RA").scene, "attempt")


def test_a_renamed_level_has_its_record_and_its_ghost():
    first = Session(course()).press(FINISH)
    again = Session("own/test-1", first.saves, {"own/test-1.lvl": course()})
    assert again.press("L*40").sprite("ghost")


@pytest.mark.parametrize("way", ["U*24", "U . D . D . A"])
def test_a_retry_starts_from_the_very_start_without_loading_anything(way):
    session = Session(course(level_ground, *GEMS, Mark(CHECKPOINT, 40, 40, 1, 10)))
    first = session.frame
    session.files.clear()
    session.press(f"R*54 . {way}")
    assert pixels(session.frame)[:, :28].tolist() == pixels(first)[:, :28].tolist()
    assert hud_shows(session, "0/3")
    assert session.press("R*85").shows("GOAL!")


def test_nothing_is_written_during_play():
    session = Session(course()).press("R*85 .*40")
    assert session.shows("GOAL!")
    assert not session.saves.files
    assert session.press(".*15").saves.files


def test_a_damaged_or_missing_level_is_reported_and_the_game_goes_on(capsys):
    session = Session()
    session.files["levels/first-steps.lvl"] = session.files["levels/first-steps.lvl"][:-9]
    assert session.tap("AA").shows("CANNOT PLAY FIRST STEPS")
    assert "it is cut short" in capsys.readouterr().out
    assert session.tap("A").shows("MEADOW")
    del session.files["levels/first-steps.lvl"]
    assert session.tap("A").shows("IS MISSING")


def test_each_event_has_a_sound_that_ends_by_itself():
    def heard(level, script):
        tones = Session(level, Memory({SAVE: save_with("music 0")})).press(script).tones
        assert not tones or tones[-1][1] == 0
        return tuple(hertz for _, hertz in tones if hertz)

    sounds = [
        heard(course(), "R*30 .*30"),
        heard(course(), "A*9 .*9"),
        heard(course(), "A*38 .*9")[3:],
        heard(course(level_ground, GEMS[0]), "R*25 .*20"),
        heard(course(level_ground, Mark(CHECKPOINT, 30, 40, 1, 10)), "R*25 .*20"),
        heard(course(hazard=spikes), "R*55 .*30"),
        heard(course(), FINISH),
    ]
    assert sounds[0] == ()
    assert len(set(sounds)) == len(sounds)
