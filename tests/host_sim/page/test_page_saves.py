"""Progress in the browser, and the file in which it travels."""

import json

import pytest

from picoslope.game.storage.catalogue import time_text
from picoslope_sim.desktop.storage import Disk
from picoslope_sim.saves.memory import Memory
from picoslope_tools.cli import main
from support.browser import BLOCKED, FILL
from support.games import game_that
from support.playing import FINISH, Session, course, proof
from support.saved import contents

pytestmark = pytest.mark.browser

LEVEL = "first-steps"
RUN = proof(LEVEL) + bytes(120)
COUNTER = game_that(
    start="kit.saved.put('starts', kit.saved.get('starts', 0) + 1); self.saved = kit.saved",
    draw="frame[0] = self.saved.get('starts')",
)


def played(*runs):
    """The simulator's saves, after each of these levels and scripts."""
    saves = Memory()
    for level, keys in runs:
        Session(level, saves).press(keys)
    return saves


def test_a_level_is_played_to_its_medal_and_its_record_and_ghost_outlast_a_reload(open_tab, ours):
    tab = open_tab(f"{ours}#level={LEVEL}").press(RUN)
    assert tab.sprite("star")

    assert not Session(LEVEL).press("L*40").sprite("ghost")
    assert tab.reload().press("L*40").sprite("ghost")
    tab.page.goto(ours)
    best = time_text(len(proof(LEVEL))).decode()
    assert tab.reload().press(".*30").tap("AAL").shows(best)


def test_progress_goes_from_the_page_to_the_simulator_and_back(open_tab, ours, tmp_path):
    file, folder = tmp_path / "progress.json", tmp_path / "saves"
    tab = open_tab(f"{ours}#level={LEVEL}")
    assert "no progress to save" in tab.click("Save progress").messages
    tab.press(RUN).save_progress(file)
    assert main(["saves", "import", str(file), "--saves", str(folder)]) == 0
    Session(course(), Disk(folder)).press(FINISH)
    assert main(["saves", "export", "--saves", str(folder), str(file)]) == 0

    other = open_tab(ours)
    file.write_text(json.dumps(json.loads(file.read_text()), indent=2), "utf-16", newline="\r\n")
    other.page.locator("input").set_input_files(file)
    other.wait_until(lambda: "Records improved: 2 of levels" in other.messages)
    expected = contents(played((LEVEL, RUN), (course(), FINISH)))
    assert contents(other.reload().saved(tmp_path)) == expected


def test_two_tabs_lose_nothing(open_tab, ours, tmp_path):
    one = open_tab(ours).drop("test.lvl", course()).press("R*9")
    two = open_tab(f"{ours}#level={LEVEL}", beside=one).press(RUN)
    one.press("R*76 .*55")
    expected = contents(played((LEVEL, RUN), (course(), FINISH)))
    two.wait_for("Object.keys(localStorage).filter((it) => it.includes('test')).length === 2")
    assert contents(two.reload().saved(tmp_path)) == expected


@pytest.mark.parametrize("word", ["blocked", "full"])
def test_without_storage_it_says_so_and_plays_on_and_progress_can_still_be_saved(
    open_tab, ours, tmp_path, word
):
    tab = open_tab(ours, before=BLOCKED if word == "blocked" else "")
    if word == "full":
        tab.page.evaluate(FILL)
    assert tab.drop("test.lvl", course()).press(FINISH).shows("RETRY")
    assert f"storage is {word}" in tab.messages
    assert contents(tab.saved(tmp_path)) == contents(played((course(), FINISH)))


def test_each_game_has_its_own_progress_and_its_own_file(open_tab, make_page, ours, tmp_path):
    first, second = (make_page(files={"game.py": COUNTER}, name=name) for name in ("one", "two"))
    one = open_tab(first).reload().reload()
    two = open_tab(second, beside=one)
    assert [tab.press(".").frame[0] for tab in (one, two)] == [3, 1]

    file = one.save_progress(tmp_path / "one.json").read_bytes()
    assert "has no progress in this game" in two.drop("one.json", file).messages
    assert "has no progress in this game" in open_tab(ours).drop("one.json", file).messages
    assert open_tab(first).drop("one.json", file).click("Replace").press(".").frame[0] == 4
