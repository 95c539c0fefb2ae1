"""Where the page keeps sketches, against second tabs and full storage."""

from picoslope_sim.page.drawn.shelf import SKETCH, Shelf
from support.browser_storage import Storage


def texts(storage, spare=None):
    """What a page finds when it opens."""
    shelf = Shelf(storage, spare or Storage())
    return sorted(shelf.text(name) for name in shelf.names(SKETCH))


def test_an_edit_is_stored_before_what_it_replaces_is_removed():
    storage = Storage()
    shelf = Shelf(storage, Storage())
    shelf.keep("second", shelf.keep("first", ""))
    assert texts(storage) == ["second"]
    assert all(texts_at(storage.changes[:count]) for count in range(1, len(storage.changes)))


def texts_at(changes):
    storage = Storage()
    storage.apply(changes)
    return texts(storage)


def test_two_tabs_that_edit_one_sketch_both_keep_their_work():
    storage = Storage()
    one, other = Shelf(storage, Storage()), Shelf(storage, Storage())
    shared = one.keep("base", "")
    one.keep("ours again", one.keep("ours", shared))
    other.keep("theirs", shared)
    assert texts(storage) == ["ours again", "theirs"]


def test_what_full_storage_refuses_outlasts_a_reload_and_is_stored_once_there_is_room():
    storage, spare = Storage(), Storage()
    shelf = Shelf(storage, spare)
    name, spare_level = shelf.keep("stored", ""), shelf.keep("unwanted", "")
    storage.refuses = lambda key: any("unwanted" == it for it in storage.values.values())
    shelf.keep("newest", shelf.keep("newer", name))
    assert shelf.is_waiting()
    assert texts(storage) == ["stored", "unwanted"]
    assert texts(storage, spare) == ["newest", "unwanted"]
    shelf.remove(spare_level)
    assert (shelf.is_waiting(), texts(storage), spare.values) == (False, ["newest"], {})


def test_with_no_storage_at_all_a_sketch_is_still_in_the_file_of_progress():
    storage = Storage()
    storage.refuses = lambda key: True
    shelf = Shelf(storage, storage)
    shelf.keep("mine", "")
    assert list(shelf.files().values()) == [b"mine"]


def test_a_file_of_progress_adds_what_is_missing_and_replaces_nothing():
    storage = Storage()
    shelf = Shelf(storage, Storage())
    name = shelf.keep("mine", "")
    files = {
        name: b"a rival for its name",
        "1.sketch": b"mine",
        "2.sketch": b"new",
        "x.ghost": b".",
    }
    assert (shelf.take_in(files), shelf.take_in(files)) == (2, 0)
    assert texts(storage) == ["a rival for its name", "mine", "new"]


def test_only_the_quickest_run_of_each_level_is_kept():
    shelf = Shelf(Storage(), Storage())
    for level, ticks in (("aaaa", 90), ("aaaa", 70), ("aaaa", 80), ("bbbb", 99)):
        shelf.keep_run(level, b"\x02" * ticks)
    assert (shelf.runs("aaaa"), shelf.runs("bbbb")) == ([b"\x02" * 70], [b"\x02" * 99])
