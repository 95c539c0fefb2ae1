"""A game's saved values, through every fault that our own save survives."""

import errno
from pathlib import Path

import pytest

from picoslope.engine import A
from picoslope.kit.own_game import OwnGame
from picoslope.kit.saved import Saved
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.desktop.storage import Disk
from picoslope_sim.saves.game_merging import copy_games_save
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.merging import CannotCopy, Place
from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import Extras
from picoslope_tools.commands.uninstall import remove_game
from picoslope_tools.device.flashing import install
from picoslope_tools.device.store import PicoStore
from support.flash_chip import HostPico
from support.games import game_that, play_game, write_game
from support.saved import save_with
from support.screens import find_text

FILE = "game.mine.txt"
BEST = save_with('["best", 7]')


class Faulty(Memory):
    full = unreadable = False

    def write(self, name, pieces):
        if self.full:
            raise OSError(errno.ENOSPC, "")
        super().write(name, pieces)

    def open(self, name):
        if self.unreadable:
            raise OSError(errno.EIO, "")
        return super().open(name)


def opened(store):
    told = []
    return Saved(store, "mine", told.append), told


def test_values_come_back_and_the_file_is_as_the_manual_says():
    value = {"a": [1, None, True], "é\n": "two words\n"}
    saved, told = opened(store := Memory())
    assert saved.put("best", 7)
    assert store.files == {FILE: BEST}
    assert saved.put("a name\n", value)
    assert saved.put("pair", (1, 2))
    for each in (saved, opened(store)[0]):
        assert [each.get(it, 0) for it in ("best", "a name\n", "pair", "x")] == [
            7,
            value,
            [1, 2],
            0,
        ]
    assert told == []


def test_two_simulators_keep_each_others_values(tmp_path):
    (first, _), (second, _) = opened(Disk(tmp_path)), opened(Disk(tmp_path))
    first.put("a", 1), second.put("b", 2), first.put("c", 3)
    assert (tmp_path / FILE).read_bytes() == save_with('["a", 1]', '["b", 2]', '["c", 3]')


def test_a_save_that_is_cut_changed_or_newer_is_set_aside_and_the_player_is_told():
    spoiled = [BEST[:at] for at in range(len(BEST))] + [save_with("7"), save_with("no json")]
    spoiled += [BEST[:at] + b"~" + BEST[at + 1 :] for at in range(len(BEST))]
    for why, data in [*(("damaged", it) for it in spoiled), ("newer", b"picoslope save 2\n")]:
        saved, told = opened(store := Memory({FILE: data}))
        assert (saved.get("best"), len(told)) == (None, 1)
        assert saved.put("best", 7)
        assert store.files == {FILE: BEST, f"{FILE}.{why}-1": data}


def test_a_full_flash_is_reported_once_and_the_value_is_written_when_there_is_room():
    saved, told = opened(store := Faulty({FILE: BEST}))
    store.full = True
    assert saved.put("best", 7)  # it has not changed, so it needs no writing
    assert [saved.put("a", 1), saved.put("b", 2), saved.get("a")] == [False, False, 1]
    assert (len(told), store.files) == (1, {FILE: BEST})
    store.full = False
    assert saved.put("best", 8)
    assert store.files[FILE] == save_with('["a", 1]', '["b", 2]', '["best", 8]')


def test_a_lack_of_memory_is_not_blamed_on_the_flash():
    class Short(Memory):
        def write(self, name, pieces):
            raise MemoryError

    saved, told = opened(Short({FILE: BEST}))
    assert not saved.put("best", 8)
    assert told == ["Cannot save: the game has left too little memory. You can play on."]


def test_a_game_that_could_not_read_its_best_score_cannot_replace_it():
    store = Faulty({FILE: BEST})
    store.unreadable = True
    saved, told = opened(store)
    store.unreadable = False
    assert not saved.put("best", 1)
    assert (len(told), store.files) == (1, {FILE: BEST})


def test_a_notice_holds_the_game_until_a_is_pressed_and_that_press_does_not_reach_it():
    class Game:
        def __init__(self, kit):
            self.update = seen.append

    seen = []
    game = OwnGame(HostBoard(game_data(), saves=Memory({"game.game.txt": b"x"})), Game)
    game.scene.draw(game.frame)
    assert find_text(game.frame, "DAMAGED")
    for buttons in (0, 0, A, A, 0, A):
        game.update(buttons)
    assert seen == [0, 0, A]


def test_each_game_has_its_own_file_in_the_folder_that_saves_names(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    counter = game_that("kit.saved.put('n', kit.saved.get('n', 0) + 1); print(kit.saved.get('n'))")
    for folder in ("mine", "My Game.2", "a/src", "b/src"):
        write_game({"game.py": counter}, folder)
    write_game({"game.py": 'SAVE_NAME = "Mine"' + counter}, "renamed")
    for game in ("mine", "My Game.2", "a/src", "b/src/game.py", "mine/.", "renamed"):
        assert play_game("--saves", "kept", game=game) == 0
    assert play_game() == 0
    assert capsys.readouterr().out.split("\nWrote last.png\n")[:-1] == list("1111231")
    names = {path.name for path in Path("kept").glob("game*")}
    assert names == {f"game.{it}.txt" for it in ("mine", "my-game-2", "a-src", "src-game")}


def test_a_games_save_is_copied_with_nothing_lost_and_outlasts_an_uninstall():
    pico, computer = HostPico(blocks=352), Memory({FILE: BEST})
    install(pico, None, Extras())
    pico.put(f"picoslope/saves/{FILE}", earlier := save_with('["best", 9]'))
    for _ in range(2):
        copy_games_save(FILE, Place(computer, "here"), Place(PicoStore(pico), "the Pico"))
    with pytest.raises(CannotCopy, match="is damaged, so nothing was copied"):
        copy_games_save(
            FILE, Place(Memory({FILE: BEST[1:]}), "here"), Place(PicoStore(pico), "the Pico")
        )
    remove_game(pico, False)
    kept = {name.rpartition("/")[2]: it for name, it in pico.files().items() if "saves" in name}
    assert kept == {FILE: BEST, f"{FILE}.replaced-1": earlier}
