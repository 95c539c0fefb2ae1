"""The page's store, against races and refusals that a real browser cannot be made to repeat."""

import pytest

from picoslope.game.storage.progress import score_line
from picoslope.kit.saved import Saved
from picoslope_sim.page.browser_store import BrowserStore
from picoslope_sim.saves.memory import Memory
from support.browser_storage import Storage
from support.saved import contents, finish, opened, pack_ghost


def store_of(storage):
    return BrowserStore(storage, "game")


def after(*runs):
    store = Memory()
    for run in runs:
        finish(store, *run)
    return contents(store)


FIRST = ("own/a", 900, 1, b"slow")
QUICKER = ("own/a", 700, 0, b"quick")


@pytest.fixture
def storage():
    storage = Storage()
    finish(store_of(storage), *FIRST)
    return storage


def test_tabs_that_write_before_they_hear_of_each_other_lose_nothing(storage):
    runs = [QUICKER, ("own/a", 800, 3, b"gems"), ("b", 5, 0, b"other")]
    tabs = [Storage(storage.values) for _ in runs]
    for tab, run in zip(tabs, runs, strict=True):
        finish(store_of(tab), *run)
    for order in (tabs, tabs[::-1]):
        both = Storage(storage.values)
        for tab in order:
            both.apply(tab.changes)
        assert opened(store_of(both))[1].lines() == after(FIRST, *runs)[0]
        assert contents(store_of(both))[1] == after(FIRST, *runs)[1]


def test_a_games_values_from_two_tabs_are_both_kept():
    tabs, both = [Storage(), Storage()], Storage()
    for tab, name in zip(tabs, ("a/b", "é"), strict=True):
        assert Saved(store_of(tab), "mine", print).put(name, [1, "x\ny"])
        both.apply(tab.changes)
    saved = Saved(store_of(both), "mine", print)
    assert saved.get("a/b") == saved.get("é") == [1, "x\ny"]


@pytest.mark.parametrize(
    ("refused", "best"), [("/", "900"), ("level", "900"), ("ghost", "700")], ids=str
)
def test_what_is_refused_costs_nothing_that_was_stored_and_is_tried_again(storage, refused, best):
    store = store_of(storage)
    storage.refuses = lambda key: refused in key
    finish(store, *QUICKER)
    assert contents(store) == after(FIRST, QUICKER)
    lines, ghosts, message = contents(store_of(storage))
    assert f" {best} 1 own/a".encode() in b"".join(lines)
    assert (list(ghosts.values()), message) == ([b"slow"], "")

    storage.refuses = lambda key: False
    opened(store)[0].save([score_line(1, 1)])
    assert contents(store_of(storage)) == contents(store)
    assert len(store_of(storage).names()) == 2


def test_the_keys_of_format_1_open():
    values = {
        "picoslope 1/game/progress.txt/level 0123abcd 900 1 own/a": "",
        "picoslope 1/game/own+a.0123abcd.900.ghost/": pack_ghost(b"slow").hex(),
    }
    assert contents(store_of(Storage(values))) == after(FIRST)


def test_erasing_leaves_only_the_settings(storage):
    assert opened(store_of(storage))[0].erase()
    assert contents(store_of(storage)) == after()
    assert len(storage.values) == 4


@pytest.mark.parametrize("part", ["ghost/", "level"])
def test_damage_is_set_aside_and_reported(storage, part):
    key = next(key for key in storage.values if part in key)
    storage.apply([(key, "zz")] if part == "ghost/" else [(key.replace("900", "zz"), "")])
    assert "is damaged" in contents(store_of(storage))[2]
    assert [name for name in store_of(storage).names() if name.endswith(".damaged-1")]
    assert not contents(store_of(storage))[2]


def test_tabs_that_save_a_best_before_they_hear_of_each_other_keep_the_better():
    tabs, both = [Storage(), Storage()], Storage()
    for tab, best, time in zip(tabs, (1000, 718), (9, 10), strict=True):
        saved = Saved(store_of(tab), "mine", print)
        saved.highest("best", best), saved.lowest("time", time)
        both.apply(tab.changes)
    saved = Saved(store_of(both), "mine", print)
    assert (saved.get("best"), saved.get("time")) == (1000, 9)


def test_a_full_storage_is_erased_all_the_same(storage):
    storage.apply([(key, None) for key in storage.values if "sound" in key])
    storage.refuses = lambda key: True
    assert opened(store_of(storage))[0].erase()
    assert contents(store_of(storage)) == after()


def test_a_damaged_save_stays_while_its_copy_is_refused(storage):
    storage.apply([("picoslope 1/game/progress.txt/level 0123abcd zz 1 own/a", "")])
    storage.refuses = lambda key: "damaged" in key
    before = dict(storage.values)
    finish(store_of(storage), *QUICKER)
    assert storage.values.items() >= before.items()
