"""The page as a handheld: its clock, its controls, its screen and its sound."""

import io
import itertools
import random

import numpy as np
import pytest
from PIL import Image

from picoslope.engine import DOWN, LEFT, RIGHT, UP, A, B
from picoslope_sim.desktop.pictures import pixels
from support.browser import PHONE
from support.playing import Session

pytestmark = pytest.mark.browser

REFRESH = """async (gaps) => {
    const counts = [];
    for (const gap of gaps) {
        await driver.refresh(gap);
        counts.push(parseInt(driver.frame().slice(0, 4), 16));
    }
    return counts;
}"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Puts an analyser in front of the speakers.
LISTEN = """const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
        globalThis.ear = new AnalyserNode(this.context, { fftSize: 4096 });
        connect.call(this, ear);
    }
    return connect.call(this, to);
};
globalThis.pitch = () => {
    const wave = new Float32Array(4096);
    ear.getFloatTimeDomainData(wave);
    const rises = wave.filter((it, at) => it > 0.01 && wave[at - 1] <= 0.01).length;
    return (rises * ear.context.sampleRate) / 4096;
}"""
SIZES = {"upright": (390, 740), "on its side": (844, 340), "small": (320, 520)}


def ticks(tab):
    return int.from_bytes(tab.frame[:2], "big")


def seen(tab, count):
    """The buttons that the game is given in the next ticks, with no help from the driver."""
    before = ticks(tab)
    return list(tab.press(bytes(count)).frame[2 + before :][:count])


def on_a_phone(size):
    return PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))}


def test_there_are_60_ticks_a_second_at_any_refresh_rate(open_tab, probe):
    tab = open_tab(probe).press(".")
    chance = random.Random(1)
    for hertz in (24, 30, 50, 59.94, 60, 75, 90, 120, 144, 360):
        times = [round(at * 1000 / hertz + chance.random()) for at in range(round(4 * hertz) + 1)]
        before = ticks(tab)
        counts = tab.page.evaluate(REFRESH, np.diff(times).tolist())
        assert counts[-1] - before == pytest.approx((times[-1] - times[0]) * 0.06, abs=1.5)
        if hertz in (30, 59.94, 60):  # and its jitter does not show
            assert np.count_nonzero(np.diff(counts) != round(60 / hertz)) <= 1
    assert ticks(tab) == pytest.approx(1 + 40 * 60, abs=1)


def test_no_time_passes_while_the_tab_is_hidden_and_no_key_stays_down(open_tab, probe):
    tab = open_tab(probe).press(".*5")
    tab.page.keyboard.down("ArrowRight")
    assert seen(tab, 2) == [RIGHT, RIGHT]
    tab.page.evaluate(HIDE, True)
    assert tab.page.evaluate(REFRESH, [17, 17, 5000]) == [7, 7, 7]
    tab.page.evaluate(HIDE, False)
    assert tab.page.evaluate(REFRESH, [200]) == [8]
    assert seen(tab, 1) == [0]


def test_presses_between_two_ticks_are_all_seen_and_in_their_order(open_tab, probe):
    tab = open_tab(probe)
    for key in ("ArrowDown", "ArrowDown", "Enter", "x", "ArrowUp"):
        tab.page.keyboard.press(key)
    assert seen(tab, 7) == [DOWN, 0, DOWN, A, B, UP, 0]


def test_a_button_is_down_until_all_its_keys_are_up_and_shortcuts_are_left_alone(open_tab, probe):
    tab = open_tab(probe)
    keyboard = tab.page.keyboard
    keyboard.down("Space")
    keyboard.press("z")
    assert seen(tab, 2) == [A, A]
    keyboard.up("Space")
    keyboard.press("Control+x")
    assert seen(tab, 2) == [0, 0]


def test_a_gamepad_plays_and_lets_go_when_it_is_unplugged(open_tab, probe):
    tab = open_tab(probe, before="globalThis.pads = []; navigator.getGamepads = () => pads")
    for pressed, axes, expected in [
        ([0, 15], [0, 0], A | RIGHT),
        ([2, 12], [0.2, -0.3], B | UP),
        ([], [-0.7, 0.7], LEFT | DOWN),
        ([], [0.7, -0.7], RIGHT),
    ]:
        pad = {"axes": axes, "buttons": [{"pressed": at in pressed} for at in range(17)]}
        tab.page.evaluate("(pad) => { pads = [null, pad] }", pad)
        assert seen(tab, 1) == [expected]
    tab.page.evaluate("pads = []")
    assert seen(tab, 1) == [0]


@pytest.mark.parametrize("size", ["upright", "on its side"])
def test_two_thumbs_play_a_level_on_a_phone(open_tab, ours, size):
    tab = open_tab(ours, **on_a_phone(SIZES[size]))
    session = Session()
    moves = [(".", 30), ("A", 1), (".", 9), ("A", 1), (".", 9), ("R", 40), ("RA", 20), ("R", 30)]
    moves += [("RB", 30), ("B", 9), ("LB", 9), ("L", 30), ("D", 9), (".", 9), ("U", 1), (".", 5)]
    names = {"L": "Left", "R": "Right", "U": "Up", "D": "Down", "A": "A", "B": "B"}
    for letters, count in moves:
        tab.touch(*(names[letter] for letter in letters.strip(".")))
        assert tab.film(bytes(count)) == session.film(f"{letters}*{count}")
    assert session.scene.level == "first-steps"


def test_a_thumb_slides_from_one_button_to_the_next(open_tab, probe):
    tab = open_tab(probe, **on_a_phone(SIZES["upright"]))
    assert seen(tab.touch("Left", "B"), 1) == [LEFT | B]
    assert seen(tab.touch("Right", "A"), 1) == [RIGHT | A]
    assert seen(tab.touch(), 1) == [0]


@pytest.mark.parametrize(
    "device",
    [
        *map(on_a_phone, SIZES.values()),
        on_a_phone((412, 800)) | {"device_scale_factor": 2.625},
        {"viewport": {"width": 1366, "height": 650}},
        {"viewport": {"width": 1111, "height": 777}, "device_scale_factor": 1.25},
    ],
    ids=[*SIZES, "odd density", "laptop", "zoomed"],
)
def test_every_pixel_is_a_sharp_square_and_all_the_controls_are_in_view(open_tab, ours, device):
    tab = open_tab(ours + "#level=first-steps", **device).press(".*9")
    shot = np.asarray(Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB"))
    lit = (shot == (197, 215, 224)).all(axis=2)  # at the usual brightness
    ys, xs = np.nonzero(lit)
    width, height = device["viewport"].values()
    scale = (xs.max() + 1 - xs.min()) // 128  # the ground reaches both sides and the bottom
    assert 128 * scale > 0.45 * shot.shape[1]
    area = np.s_[ys.max() + 1 - 64 * scale : ys.max() + 1, xs.min() : xs.max() + 1]
    assert np.array_equal(lit[area], np.kron(pixels(tab.frame), np.ones((scale, scale))))
    assert not shot[area][~lit[area]].any()

    parts = tab.page.locator("canvas, nav button:visible, #cross, #pair").all()
    boxes = [[round(it) for it in part.bounding_box().values()] for part in parts]
    for x, y, across, down in boxes:
        assert 0 <= x <= width - across and 0 <= y <= height - down
    for one, other in itertools.combinations(boxes, 2):
        assert any(
            one[at] + one[at + 2] <= other[at] or other[at] + other[at + 2] <= one[at]
            for at in (0, 1)
        )


def test_full_screen_comes_and_goes_and_space_is_still_the_games(open_tab, probe):
    tab = open_tab(probe, real_time=True)
    tab.wait_until(lambda: ticks(tab))
    for expected in ("document.fullscreenElement", "!document.fullscreenElement"):
        tab.page.get_by_role("button", name="Full screen").click()
        tab.wait_for(expected)
    tab.page.keyboard.press("Space")
    tab.wait_until(lambda: A in tab.frame[2:])


def test_a_note_sounds_at_its_pitch_unless_muted_or_hidden_and_mute_is_remembered(open_tab, probe):
    tab = open_tab(probe, before=LISTEN).press(".")
    tab.page.keyboard.press("z")
    sounding, silent = "Math.abs(pitch() - 440) < 15", "pitch() === 0"
    tab.wait_for(sounding)
    tab.page.evaluate(HIDE, True)
    tab.wait_for(silent)
    tab.page.evaluate(HIDE, False)
    tab.wait_for(sounding)
    tab.click("Mute").wait_for(silent)
    assert tab.reload().page.get_by_role("button", name="Mute", pressed=True).count() == 1
