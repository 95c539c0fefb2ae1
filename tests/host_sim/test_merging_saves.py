"""Where two saves of a user's game meet: the rules of docs/saves.md."""

import pytest

from picoslope.kit.values import Values
from picoslope_sim.saves.game_merging import bests_of, clashes, copy_games_save, kept_copies
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.merging import CannotCopy, Place
from support.saved import save_with

FILE = "game.mine.txt"


def copied(save, target):
    """All that the player is told."""
    told = []
    outcome = copy_games_save(
        FILE, Place(Memory({FILE: save}), "there"), Place(target, "here"), told.append
    )
    return " ".join([*told, outcome])


def named(name):
    return save_with(f'["name", "{name}"]')


def test_each_save_that_is_replaced_is_kept_once_under_the_next_number():
    store = Memory({FILE: named("A")})
    for name, number in zip("BCABC", (1, 2, 3, 1, 2), strict=True):
        assert f"kept there as {FILE}.replaced-{number}." in copied(named(name), store)
    assert store.files == {FILE: named("C")} | {
        f"{FILE}.replaced-{number}": named(name) for number, name in enumerate("ABC", 1)
    }
    assert copied(named("C"), store) == "The game's save in here has all of that already."


def test_kept_saves_are_listed_by_number():
    names = [f"{FILE}.replaced-{number}" for number in range(1, 12)]
    store = Memory(dict.fromkeys([FILE, "game.other.txt.replaced-1", *sorted(names)], b""))
    assert kept_copies(FILE, store) == names


def test_a_damaged_save_that_is_in_the_way_is_kept():
    store = Memory({FILE: b"precious"})
    copied(named("A"), store)
    assert store.files == {FILE: named("A"), FILE + ".replaced-1": b"precious"}


@pytest.mark.parametrize(
    ("save", "why"),
    [
        (b"picoslope save 2\n", "newer"),
        (named("A")[:-2], "damaged"),
        (save_with("7"), "damaged"),
        (save_with('[2, "best"]'), "damaged"),
    ],
)
def test_nothing_is_copied_from_a_save_that_cannot_be_read(save, why):
    store = Memory({FILE: named("A")})
    with pytest.raises(CannotCopy, match=why):
        copied(save, store)
    assert store.files == {FILE: named("A")}


@pytest.mark.parametrize(("way", "best"), [(1, 9), (-1, 4)])
@pytest.mark.parametrize("scores", [(4, 9), (9, 4)])
@pytest.mark.parametrize("marked", [0, 1])
def test_a_name_is_a_best_if_either_save_says_so(way, best, scores, marked):
    sides = [[f'["score", {score}]'] for score in scores]
    sides[marked].append(f'[{way}, "score"]')
    store = Memory({FILE: save_with(*sides[0], '["ours", 1]')})
    copied(save_with(*sides[1], '["theirs", 2]'), store)
    lines = (f'["score", {best}]', f'[{way}, "score"]', '["ours", 1]', '["theirs", 2]')
    assert store.files == {FILE: save_with(*lines)}


def test_only_numbers_are_bests_and_any_other_difference_is_a_clash():
    ours = Values([b'["a", 1]', b'["b", 1]', b'["c", "one"]', b'["d", 1]', b'[1, "b"]'])
    theirs = Values([b'["a", 2]', b'["b", 2]', b'["c", 2]', b'["d", 1]', b'[1, "c"]', b'["e", 2]'])
    assert clashes(ours, theirs) == ["a", "c"]
    bests = bests_of(theirs, ours)
    assert (list(bests.lines), bests.get("b"), bests.ways) == (["b"], 2, {"b": 1})
