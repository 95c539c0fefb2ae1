"""Drawing in the page's editor, and never losing what is drawn."""

import numpy as np
import pytest

from picoslope.engine import Level
from picoslope.engine.terrain.base import LAYER_0
from picoslope_sim.sketch.model import KINDS, MARK, MOVING, Item, Sketch
from picoslope_sim.sketch.text import read_sketch, write_sketch
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.planes import ledge_tops, terrain_pixels
from support.browser import BLOCKED, FILL, PHONE
from support.editor import Hand
from support.sketches import FLAT, ONE_OF_EACH, level_of, text_of

pytestmark = pytest.mark.browser

DESK = {"viewport": {"width": 1064, "height": 652}}  # whose canvas is 1000×600
UPRIGHT = PHONE | {"viewport": {"width": 360, "height": 640}}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 320}}
STEEP = 255, 59, 48
BUMP = (-60, 0), (0, -30), (60, 0)


@pytest.fixture
def edit(open_tab, ours):
    """With `lines`, that sketch is open, at 3 px to 1 and with 150,70 in the middle."""

    def opened(*lines, **settings):
        tab = open_tab(ours + "#edit", **(settings or DESK))
        return Hand(tab.drop("mine.sketch", text_of(*lines).encode()) if lines else tab)

    return opened


def surface(hand):
    level = level_of(*hand.text.splitlines()[1:-1])
    return terrain_pixels(Level(level).terrain, LAYER_0).argmax(axis=0)


def test_a_shaky_hand_gives_a_hill_that_is_smooth_and_joins_the_ground(edit):
    hand = edit(*FLAT).drag((-240, 30), (240, -60), shake=6)
    tops = surface(hand).astype(int)
    assert np.abs(np.diff(tops)).max() <= 1
    drawn = np.arange(90, 205)  # less its two ends
    assert np.abs(tops[drawn] - tops[0] - (-20 - (drawn - 70) * 30 / 160)).max() < 2.5
    assert (np.diff(tops[drawn]) <= 0).all()
    assert hand.count_pixels(*STEEP) == 0


@pytest.mark.parametrize("apart", [-9, 0, 3, 40])
def test_a_hill_that_goes_on_from_another_leaves_no_crack(edit, apart):
    hand = edit("hill 0,100 150,100", "start 20,100", "gem 295,100")
    assert surface(hand.drag((apart, 70), (450, 90)))[:295].min() > 80


def test_a_face_is_marked_if_it_is_too_steep_to_walk(edit):
    hand = edit(*FLAT, "hill 100,100 150,46 150,46 200,100")  # 47°
    assert hand.count_pixels(*STEEP) == 0
    hand.tab.drop("steep.sketch", text_of(*FLAT, "hill 110,100 150,46 150,46 190,100").encode())
    assert hand.count_pixels(*STEEP) > 500


def test_the_editor_shows_the_ground_where_the_compiler_puts_it(edit):
    """The two draw it apart, one as curves on a canvas and the other as pixels."""
    sketch = read_sketch(ONE_OF_EACH.read_text("utf-8"))
    items = [vars(item) for item in sketch.items]
    terrain = Level(load_level(ONE_OF_EACH).data).terrain
    solid = terrain_pixels(terrain, LAYER_0)
    for x, y in ledge_tops(terrain):
        solid[y, x] = 1
    xs = [x for x in range(1, 700, 3) if not 276 <= x < 324]  # a ring is no floor to the editor
    shown = edit().page.evaluate(
        "([items, xs]) => xs.map((x) => floorAt(items, x, 0) ?? 0)", [items, xs]
    )
    assert np.count_nonzero(np.abs(shown - solid.argmax(axis=0)[xs]) > 1) <= 2  # at round ends


def test_each_tool_makes_its_stroke_of_the_chosen_ground(edit):
    hand = edit(*FLAT).press("Line", "One-way").drag((-300, -90), (-150, -90))
    hand.press("Ramp", "Ice").drag((-300, 95), (-210, 60))
    hand.press("Paint", "Thorns").drag((-150, 80), (-120, 80))
    hand.press("Loop").drag((90, 80)).press("Erase").drag((-60, 150), (0, 150))
    hand.press("Dig a pit").drag((330, 0), (300, 0))
    lines = hand.text.splitlines()[3:-1]
    assert "hill ice 50,116 80,106" in lines  # all is 16 px lower, to leave some sky
    assert {"line one_way 50,56 100,56", "loop boost 180,116 20"} <= set(lines)
    assert [line.split()[0] for line in lines[3:]] == [
        "line",
        "hill",
        "paint",
        "hill",
        "loop",
        "erase",
        "pit",
    ]


def test_every_kind_of_thing_can_be_placed_moved_and_deleted(edit):
    hand = edit("hill 0,100 300,100")
    labels = {it.name: it.name.title() for it in KINDS if it.group in (MARK, MOVING)}
    for kind, label in (labels | {"seesaw": "See-saw"}).items():
        y = 72 if kind in ("start", "goal", "checkpoint", "creature") else 40
        hand.press("Things", label).drag((-90, y)).press("Move").drag((-90, y), (60, y))
        assert [item.points[0][0] for item in hand.items(kind)] == [170]
        assert hand.press("Delete").items(kind) == []


SCRIBBLES = """(kinds) => {
    let seed = 1;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const among = (all) => all[Math.floor(random() * all.length)];
    return Array.from({ length: 60 }, () => {
        let made = { items: [] };
        for (let count = 0; count < 25; count++) {
            const tool = among(Object.values(TOOLS).filter((it) => it.use));
            const [zoom, step] = [among([0.3, 1.2, 3, 12]), among([0.3, 4, 20])];
            const raw = [[900 + 200 * random(), 900 + 80 * random()]];
            while (random() < 0.93) raw.push(raw.at(-1).map((it) => it + step * (random() - 0.4)));
            const choice = among(Object.keys(tool.choices ?? {}));
            made = tool.use({ ...made, zoom, kinds, choice }, raw) ?? made;
        }
        return made.items;
    });
}"""


def test_whatever_the_tools_make_of_a_scribble_is_a_sketch(edit):
    drawings = edit().page.evaluate(SCRIBBLES, {it.name: {"sizes": it.sizes} for it in KINDS})
    assert {item["kind"] for items in drawings for item in items} == {it.name for it in KINDS}
    for items in drawings:
        read_sketch(write_sketch(Sketch("a", "sky", [Item(**item) for item in items])))


def test_a_pen_draws_while_a_hand_rests_on_the_screen(edit):
    hand = edit(*FLAT, **UPRIGHT)
    cdp = hand.page.context.new_cdp_session(hand.page)
    for kind, x in (("Pressed", 100), ("Moved", 150), ("Moved", 200), ("Released", 200)):
        pen = {"x": x, "y": 280, "pointerType": "pen", "button": "left", "buttons": 1}
        cdp.send("Input.dispatchMouseEvent", {"type": "mouse" + kind, **pen})
        if x == 150:
            hand.drag((0, 150), (90, 170))
    assert len(hand.items("hill")) == 2


def test_two_fingers_move_and_zoom_the_view_and_draw_nothing(edit):
    hand = edit(*FLAT, **UPRIGHT)
    before = hand.text
    hand.pinch([(-40, 0), (40, 0)], [(-50, 0), (70, 0)], [(-56, 0), (104, 0)])
    assert hand.text == before
    hand.press("Things").drag((24, -20)).drag((120, -20))
    one, other = (gem.points[0][0] for gem in hand.items("gem"))
    assert (one, other - one) == pytest.approx((138, 96 / 2.4), abs=1)


def test_coming_back_keeps_the_view_and_the_history_and_shows_the_run(edit, tmp_path):
    hand = edit(*FLAT).drag(*BUMP).press("Zoom out")
    picture, white = hand.picture, hand.count_pixels(255, 255, 255)
    hand.ride()
    assert hand.press("Edit").picture == picture
    hand.press("Test").drag((160, 0)).ride(None).press("R*130")  # to the goal, and back by itself
    assert hand.count_pixels(255, 255, 255) > white + 30
    assert not hand.press("Undo").items("hill")[1:]
    assert hand.press("Redo").items("hill")[1:]
    saved = hand.download("Levels", "Save progress")[1]
    assert b".sketch" in saved and b"progress.txt" not in saved and b".run" not in saved


@pytest.mark.parametrize("device", [UPRIGHT, SIDEWAYS, DESK], ids=["upright", "sideways", "desk"])
def test_every_button_has_a_name_is_on_the_screen_and_is_reached_by_keyboard(edit, device):
    hand = edit(**device).press("Things")
    page, size = hand.page, device["viewport"]
    buttons, reached = page.get_by_role("button").all(), set()
    for _ in range(len(buttons) + 4):
        page.keyboard.press("Tab")
        reached.add(
            page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText")
        )
    for button in buttons:
        box, name = button.bounding_box(), button.get_attribute("aria-label") or button.inner_text()
        assert name and name in reached
        assert 0 <= box["x"] <= size["width"] - box["width"], name
        assert 0 <= box["y"] <= size["height"] - box["height"], name
        assert min(box["width"], box["height"]) >= 36, name
    page.get_by_role("button", name="Play").focus()
    page.keyboard.press("Enter")
    assert hand.ride(None).press("R*600").shows("RETRY")


def test_the_page_saves_the_same_level_as_the_command_line(edit):
    hand = edit()
    hand.tab.drop(
        "any.sketch", ONE_OF_EACH.read_text("utf-8").replace("run R*500", "").encode("utf-16")
    )
    name, level = hand.download("Levels", "Save .lvl")
    assert (name, level) == ("one-of-each-cafe.lvl", load_level(ONE_OF_EACH).data)
    assert "too much for a Pico's memory" in hand.page.locator("#warning").inner_text()


def test_two_tabs_that_edit_one_level_lose_neither_edit(edit, open_tab, ours):
    first = edit(*FLAT)
    second = Hand(open_tab(ours + "#edit", beside=first.tab))
    texts = {first.drag(*BUMP).text, second.press("Things").drag((0, 0)).text}
    assert {Hand(hand.tab.reload()).text for hand in (first, second)} == texts
    assert first.levels == ["untitled"] * 2


@pytest.mark.parametrize("fault", [FILL, BLOCKED], ids=["full", "blocked"])
def test_without_storage_it_says_so_and_work_outlasts_a_reload(edit, fault):
    hand = edit(before=fault, **DESK)
    hand.page.on("dialog", lambda dialog: dialog.accept())
    text = hand.drag(*BUMP).text
    assert "lasts only until this tab closes" in hand.page.locator("#warning").inner_text()
    assert hand.tab.reload() and hand.text == text


def test_save_progress_takes_the_levels_to_another_browser(edit):
    hand = edit(*FLAT).drag(*BUMP)
    text = hand.text
    name, progress = hand.press("Levels", "New level").download("Levels", "Save progress")
    other = edit()
    assert "Levels added to the editor: 2" in other.tab.drop(name, progress).messages
    assert other.press("Close", "Close").levels == ["My level", "untitled"]
    other.press("Levels").page.get_by_role("button", name="untitled").first.click()
    assert other.text == text


def test_a_deleted_level_can_be_restored(edit):
    hand = edit(*FLAT).press("Levels", "Delete untitled", "Restore untitled", "Close")
    assert hand.drag(*BUMP).levels == ["untitled"]
    text = hand.text
    assert hand.press("Levels", "Delete untitled", "Close").text != text
    assert (
        text.encode().hex()
        in hand.press("Levels", "Restore untitled").download("Save progress")[1].decode()
    )
    assert hand.press("Levels", "Delete untitled", "Close").tab.reload() and hand.levels == []


def test_a_name_is_typed_and_a_look_is_chosen(edit):
    hand = edit(*FLAT)
    hand.page.get_by_label("Name").click()
    hand.page.keyboard.press("Control+a")
    hand.page.keyboard.type("Pip's  zax-2\n")  # with the game's keys, and the editor's
    hand.press("Levels").page.get_by_label("Look").select_option("snow")
    assert hand.press("Close").text.splitlines()[1:3] == ["name Pip's zax-2", "look snow"]


def test_a_hill_that_is_drawn_over_a_loop_carries_it_and_it_still_works(edit):
    hand = edit(*FLAT, "loop boost 150,100 16").drag((-150, 30), (150, 0))
    assert hand.items("loop")[0].points[0][1] < hand.items("goal")[0].points[0][1] - 15
    assert hand.ride().press("R*300").shows("RETRY")


def test_what_would_stop_a_run_is_said_at_once(edit):
    hand = edit(*FLAT).press("Paint", "Thorns").drag((-400, 90), (-370, 90))
    assert hand.page.locator("#warning").inner_text() == "The start is in thorns."
    hand.press("Play").tab.wait_until(lambda: "the start is in thorns" in hand.tab.messages)
    assert hand.press("Undo").page.locator("#warning").inner_text() == ""


def test_the_browsers_back_button_goes_from_a_ride_to_the_editor_and_then_to_the_game(
    open_tab, ours
):
    hand = Hand(open_tab(ours)).press("Draw a level")
    hand.ride()
    hand.press("Edit").ride().page.go_back()
    hand.press("Levels").page.go_back()
    assert hand.tab.press(".*9").sprite("logo") and not hand.page.locator("dialog[open]").count()


def test_a_stroke_past_a_limit_is_refused_and_the_level_is_left_whole(edit):
    hand = edit(*FLAT, *["line 9,60 19,60"] * 999)
    text = hand.text
    assert "more than 1000 strokes" in hand.drag(*BUMP).tab.messages
    assert hand.text == text
