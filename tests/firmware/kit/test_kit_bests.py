"""A game's bests merge wherever two saves meet."""

import pytest

from picoslope.kit.saved import Saved
from picoslope_sim.desktop.storage import Disk
from picoslope_sim.saves.game_merging import copy_games_save
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.merging import Place
from picoslope_tools.build.installation import Extras
from picoslope_tools.cli import main
from picoslope_tools.device.flashing import install
from picoslope_tools.device.store import PicoStore
from picoslope_tools.games.source import GameSource
from picoslope_tools.games.starter_game import title_of
from support.flash_chip import HostPico
from support.saved import save_with

FILE = "game.mine.txt"


def game(store):
    return Saved(store, "mine", pytest.fail)


def test_a_best_only_improves_and_its_file_is_as_the_manual_says():
    saved = game(store := Memory())
    assert (saved.highest("best"), saved.lowest("time"), store.files) == (None, None, {})
    assert [saved.highest("best", it) for it in (-5, 120, 7)] == [-5, 120, 120]
    assert [saved.lowest("time", it) for it in (90, 0, 40)] == [90, 0, 0]
    lines = '["best", 120]', '[1, "best"]', '["time", 0]', '[-1, "time"]'
    assert store.files == {FILE: save_with(*lines)}
    assert (game(store).get("best"), game(store).lowest("time")) == (120, 0)


def test_a_best_that_is_no_better_touches_no_file():
    game(store := Memory()).highest("best", 9)
    saved = game(store)
    store.open = store.write = None
    assert saved.highest("best", 9) == saved.highest("best") == 9


def test_a_second_simulator_cannot_lower_it_and_learns_of_the_first(tmp_path):
    one, two = game(Disk(tmp_path)), game(Disk(tmp_path))
    one.highest("best", 718), one.lowest("time", 30)
    assert (two.highest("best", 250), two.lowest("time", 50)) == (718, 30)
    assert game(Disk(tmp_path)).get("best") == 718


def test_put_starts_a_best_afresh():
    saved = game(store := Memory())
    saved.highest("best", 718), saved.put("best", 0)
    assert game(store).highest("best", 3) == 3


@pytest.mark.parametrize("value", [1.5, "9", [1]])
def test_a_best_is_an_int(value):
    with pytest.raises(TypeError, match="a best must be an int"):
        game(Memory()).highest("best", value)


def test_a_value_that_the_last_release_saved_with_put_becomes_a_best():
    here, older = (Memory({FILE: save_with(f'["best", {it}]')}) for it in (718, 250))
    assert game(here).highest("best") == 718
    copy_games_save(FILE, Place(older, "a file"), Place(here, "here"), pytest.fail)
    copy_games_save(FILE, Place(here, "here"), Place(older, "a file"), pytest.fail)
    assert here.files == older.files == {FILE: save_with('["best", 718]', '[1, "best"]')}


def test_a_push_and_a_pull_keep_the_better_of_each_and_what_only_one_side_has():
    install(pico := HostPico(blocks=352), None, Extras())
    stores = PicoStore(pico), Memory()
    for store, best, time, name in zip(stores, (718, 250), (50, 30), "ab", strict=True):
        saved = game(store)
        saved.highest("best", best), saved.lowest("time", time), saved.put(name, True)
    for source, target in (stores, stores[::-1]):
        copy_games_save(FILE, Place(source, ""), Place(target, ""), pytest.fail)
    for store in stores:
        assert list(map(game(store).get, ("best", "time", "a", "b"))) == [718, 30, True, True]


def test_two_new_games_of_one_name_have_a_save_each(tmp_path):
    names = set()
    for place in ("a/mine", "b/mine", "c/" + "long" * 20, "d/" + "long" * 20):
        assert main(["new", str(tmp_path / place), "--game"]) == 0
        names.add(GameSource.read(tmp_path / place, False).files["game/name"].decode())
    assert len(names) == 4
    assert sorted(map(title_of, names))[2:] == ["mine", "mine"]
