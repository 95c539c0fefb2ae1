"""What a new player tries first, and the browsers and gamepads that they come with."""

import io

import numpy as np
import pytest
from PIL import Image

from picoslope.engine import RIGHT, A, B
from picoslope.game.storage.saves import SAVE
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.progress_file import pack_progress
from support.browser import PHONE
from support.playing import Session
from support.saved import save_with

pytestmark = pytest.mark.browser

LEAVE = "dispatchEvent(new Event('blur'))"
ODD_PAD = """
const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: [0, 12].includes(at) }));
navigator.getGamepads = () => [{ id: "odd", mapping: "", axes: [1, 0], buttons }]"""


def seen(tab):
    """The buttons that the probe was given in each tick so far."""
    frame = tab.frame
    return list(frame[2 : 2 + int.from_bytes(frame[:2], "big")])


def key(tab, name):
    tab.page.keyboard.press(name)
    return tab


def test_the_keys_a_and_b_are_the_buttons_a_and_b_and_the_legend_says_so(open_tab, probe, ours):
    tab = open_tab(probe)
    for name in ("a", "b", "Shift+A"):
        key(tab, name).press(".*3")
    assert [it & (A | B) for it in seen(tab)[:4:3]] == [A, B]
    assert seen(tab)[6] & A
    assert "button A" in open_tab(ours).page.locator("#keys").inner_text()


@pytest.mark.parametrize("way", ["Escape", "p", "leaving"])
@pytest.mark.parametrize("link", ["#level=rollers", "#seed=1"])
def test_our_game_pauses_in_its_own_menu(open_tab, ours, way, link):
    tab = open_tab(ours + link).press("RD*30 .")
    if way == "leaving":
        tab.page.evaluate(f"{LEAVE}; {LEAVE}")
    else:
        key(tab, way)
    assert tab.press(".*5").shows("GO ON")
    assert not key(tab, "p").press(".").shows("GO ON")


def test_any_other_game_stands_still_until_a_button_is_pressed(open_tab, probe):
    tab = open_tab(probe).press(".")
    for pause in (lambda: key(tab, "Escape"), lambda: tab.page.evaluate(LEAVE)):
        before = len(seen(tab))
        pause()
        assert len(seen(tab.press(".*9"))) == before
        assert tab.page.get_by_text("Paused").is_visible()
        assert len(seen(tab.press("R ."))) == before + 2


def test_esc_closes_a_message_and_does_no_more(open_tab, ours):
    tab = open_tab(ours + "#level=rollers").drop("a.txt", b"a")
    assert tab.messages
    assert not key(tab, "Escape").messages
    assert not tab.press(".").shows("GO ON")


@pytest.mark.parametrize(("button", "keys"), [("mute", ["Space"]), ("about", ["Enter", "Escape"])])
def test_space_is_the_games_again_after_it_has_worked_a_button(open_tab, probe, button, keys):
    tab = open_tab(probe)
    tab.page.focus(f"#{button}")
    for name in [*keys, "Space"]:
        key(tab, name).press(".*2")
    assert seen(tab).count(A) == 1
    assert tab.page.locator("[aria-pressed=true]").count() == (button == "mute")


def test_a_link_is_followed_once_in_any_case_of_letters(open_tab, ours):
    tab = open_tab(ours + "?Level=rollers&utm_source=x")
    assert tab.film("R*9") == Session("rollers").film("R*9")
    tab.drop("a.json", pack_progress(Memory({SAVE: save_with("endless2 1 50")})).encode())
    assert tab.film(".*9") == Session().film(".*9")


def test_each_brightness_is_plainly_brighter_than_the_last(open_tab, ours):
    tab, lights = open_tab(ours), []
    for level in range(4):
        tab.page.evaluate(
            "(key) => (localStorage.clear(), localStorage.setItem(key, ''))",
            f"picoslope 1/progress/{SAVE}/brightness {level}",
        )
        shot = tab.reload().press(".").page.locator("canvas").screenshot()
        lights.append(int(np.asarray(Image.open(io.BytesIO(shot)).convert("L"))[8:-8, 8:-8].max()))
    assert np.diff(lights).min() > 30


@pytest.mark.parametrize(
    ("size", "device"), [((1366, 768), {}), ((1920, 1080), {}), ((844, 390), PHONE)]
)
def test_full_screen_gives_the_picture_the_screen_and_its_button_says_how_to_leave(
    open_tab, ours, size, device
):
    shape = dict(zip(("width", "height"), size, strict=True))
    tab = open_tab(ours, real_time=True, viewport=shape, screen=shape, **device)
    tab.wait_until(lambda: any(tab.frame))
    tab.page.locator("#full").click()
    tab.wait_for("document.querySelector('#full').textContent === 'Exit full screen'")
    most = min(size[0], 2 * size[1])
    tab.wait_until(lambda: tab.page.locator("canvas").bounding_box()["width"] > 0.9 * most)
    assert tab.page.locator("#cross").is_visible() == bool(device)


def test_sound_is_asked_for_as_playback_which_a_silent_switch_leaves_on(open_tab, probe):
    tab = key(open_tab(probe, before="navigator.audioSession = { type: 'auto' }"), "z")
    assert tab.page.evaluate("navigator.audioSession.type") == "playback"


def test_it_plays_in_a_browser_that_cannot_decompress(open_tab, ours):
    tab = open_tab(ours, before="delete window.DecompressionStream")
    assert tab.film(".*3") == Session().film(".*3")


@pytest.mark.parametrize("lacking", ["WebAssembly", "HTMLDialogElement"])
def test_a_browser_that_is_too_old_is_told_so(open_tab, ours, lacking):
    tab = open_tab(ours, before=f"delete window.{lacking}", real_time=True)
    assert "too old for the game" in tab.messages


def test_an_odd_gamepad_is_read_only_where_its_layout_is_certain(open_tab, probe):
    tab = open_tab(probe, before=ODD_PAD).press(".*3")
    assert seen(tab)[-1] == RIGHT | A
    assert "does not know your gamepad's layout" in tab.messages


def test_a_preview_that_runs_no_scripts_says_that_the_page_must_be_hosted(open_tab, ours):
    tab = open_tab(ours, real_time=True, java_script_enabled=False)
    assert "put this page on a web site" in tab.page.locator("#messages").inner_text()
