"""The page loses no score and no value, and says nothing untrue of its storage."""

import pytest

from picoslope.game.routes import ToEndless
from picoslope.game.storage.saves import SAVE
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.progress_file import pack_progress
from picoslope_tools.device.bench.courses import fly
from support.browser import BLOCKED, FILL
from support.games import game_that
from support.playing import FINISH, Session, course
from support.saved import opened, save_with

pytestmark = pytest.mark.browser

# A scores a point for each tick that it is held, and B goes up a level.
SCORER = game_that(
    start="self.saved, self.score = kit.saved, 0; self.saved.highest('best')",
    update="self.score += buttons >> 4 & 1; self.saved.highest('best', self.score or None); "
    "buttons & 32 and self.saved.put('level', self.saved.get('level', 0) + 1)",
    draw="frame[0], frame[1] = self.saved.get('best', 0), self.saved.get('level', 0)",
)
PERSIST = "globalThis.asked = 0; navigator.storage.persist = async () => (asked++, %s)"


@pytest.fixture(scope="module")
def scorer(make_page):
    return make_page(files={"game.py": SCORER})


def best_and_level(tab):
    return tuple(tab.press(".").frame[:2])


def file_with(*lines, name=SAVE):
    return pack_progress(Memory({name: save_with(*lines)})).encode()


@pytest.mark.parametrize("then", [".", "U .", ".*1700"], ids=["in flight", "paused", "time up"])
def test_a_reload_keeps_a_best_in_endless(open_tab, ours, tmp_path, then):
    session, tab = Session(first=ToEndless(7)), open_tab(ours + "#seed=7")
    for each in (session, tab):
        each.press(fly(7, 100)).press(then)
    score = session.scene.run.score
    assert opened(tab.reload().saved(tmp_path))[1].scores == {7: score} != {7: 0}


def test_the_page_takes_in_every_seed(open_tab, ours, tmp_path):
    scores = {seed: 1 + seed * 37 % 9973 for seed in range(10_000)}
    tab = open_tab(ours).drop(
        "all.json", file_with(*(f"endless2 {it} {scores[it]}" for it in scores))
    )
    assert "10000 of Endless" in tab.messages
    assert opened(tab.reload().saved(tmp_path))[1].scores == scores


def test_neither_a_second_tab_nor_an_older_file_lowers_a_best(open_tab, scorer, tmp_path):
    one = open_tab(scorer).press("A*5")
    older = one.save_progress(tmp_path / "older.json").read_bytes()
    two = open_tab(scorer, beside=one)
    one.press("A*66")
    two.press("A*25")
    two.wait_for("Object.keys(localStorage).some((it) => it.includes('71]'))")
    assert best_and_level(two.reload()) == (71, 0)
    assert "Loaded older.json" in two.drop("older.json", older).messages
    assert best_and_level(two) == (71, 0)


def test_it_asks_before_a_file_replaces_a_value_and_that_can_be_put_back(open_tab, scorer):
    theirs = file_with('["best", 90]', '["level", 1]', name="game.mine.txt")
    tab = open_tab(scorer).press("A*9 B*4")
    assert "has level = 4, but a.json has level = 1" in tab.drop("a.json", theirs).messages
    assert best_and_level(tab.click("Keep mine").reload()) == (90, 4)
    assert not tab.page.locator("#back").is_visible()

    assert best_and_level(tab.drop("a.json", theirs).click("Replace")) == (90, 1)
    assert "1: level = 4" in tab.press("A*99 B").reload().click("Put back").messages
    assert best_and_level(tab.click("Restore 1").reload()) == (99, 4)
    assert best_and_level(tab.click("Put back").click("Restore 1")) == (99, 2)


def test_a_level_is_known_by_what_is_in_it_and_two_of_one_name_are_both_listed(open_tab, ours):
    tab = open_tab(ours).drop("test.lvl", course()).press(FINISH).reload()
    assert tab.drop("test (1).lvl", course()).press("L*40").sprite("ghost")
    assert not tab.drop("test.lvl", course(lambda x: 52)).press("L*40").sprite("ghost")
    assert tab.drop("test (2).lvl", course()).press("U .").tap("DDA").shows("LEVEL 1 OF 2")
    assert tab.shows("TEST 2")


@pytest.mark.parametrize("word", ["blocked", "full"])
def test_progress_that_was_not_stored_is_not_called_loaded(open_tab, ours, word):
    tab = open_tab(ours, before=BLOCKED if word == "blocked" else "")
    if word == "full":
        tab.page.evaluate(FILL)
    messages = tab.drop("a.json", file_with("endless2 1 50")).messages
    assert "could not store all of a.json" in messages
    assert "Loaded" not in messages


def erase(tab):
    return tab.press(".*30").tap("AUA" + "UUA" + "DA")


def test_progress_in_a_full_storage_is_really_erased(open_tab, ours):
    tab = open_tab(ours)
    tab.page.evaluate(
        "localStorage['picoslope 1/progress/progress.txt/endless2 1 50'] = '';" + FILL
    )
    assert erase(tab).shows("ERASED")
    assert tab.page.evaluate("Object.keys(localStorage).filter((it) => /endless/.test(it))") == []


def test_progress_in_a_blocked_storage_is_not_called_erased(open_tab, ours):
    assert erase(open_tab(ours, before=BLOCKED)).shows("CANNOT ERASE")


@pytest.mark.parametrize("granted", [True, False])
def test_it_asks_for_lasting_storage_after_a_level_and_else_offers_a_file(open_tab, ours, granted):
    tab = (
        open_tab(ours, before=PERSIST % str(granted).lower()).drop("a.lvl", course()).press("R*60")
    )
    assert (tab.page.evaluate("asked"), tab.messages) == (0, "")
    assert tab.press(FINISH).page.evaluate("asked") == 1
    assert ("may delete your progress" in tab.messages) != granted
    if not granted:
        with tab.page.expect_download():
            tab.click("Save it now")
        assert not tab.drop("b.lvl", course(lambda x: 52)).press(FINISH).messages
