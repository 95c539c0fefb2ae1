"""`picoslope saves`, between a folder and real littlefs."""

import tracemalloc
from contextlib import nullcontext
from pathlib import Path
from unittest import mock

import pytest

from picoslope.game.storage.catalogue import Card
from picoslope.game.storage.ghost_files import ghost_name
from picoslope.game.storage.progress import score_line, setting_line
from picoslope.game.storage.saves import SAVE
from picoslope_sim.desktop.storage import Disk
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.merging import CannotCopy, Place, merge
from picoslope_sim.saves.progress_file import pack_progress, unpack_progress
from picoslope_tools.cli import main
from picoslope_tools.device.store import PicoStore
from support.builds import files_in
from support.flash_chip import HostPico
from support.games import game_that, write_game
from support.installs import OWN, RETRO, fill
from support.paths import FIXTURES
from support.playing import course
from support.saved import contents, editions, finish, opened, pack_ghost, save_with


def with_ghosts(lines, path):
    ghosts = {
        ghost_name(level, fingerprint, int(ticks)): pack_ghost(path)
        for _, fingerprint, ticks, _, level in map(str.split, lines)
    }
    return Memory({SAVE: save_with(*lines)} | ghosts)


def test_copying_keeps_the_best_of_both_sides_and_each_sides_settings():
    theirs, ours = PicoStore(HostPico(RETRO)), Memory()
    for store, runs, points in (
        (theirs, [("a", 700, 0, b"quick"), ("b", 900, 3, b"slow")], 50),
        (ours, [("a", 900, 2, b"slow"), ("b", 700, 0, b"quick"), ("own/c", 5, 0, b"c")], 20),
    ):
        opened(store)[0].save([setting_line("turned", int(store is theirs)), score_line(1, points)])
        for run in runs:
            finish(store, *run)
    assert merge(Place(theirs, ""), Place(ours, "")) == (2, 1)
    assert merge(Place(ours, ""), Place(theirs, "")) == (3, 0)
    assert merge(Place(ours, ""), Place(theirs, "")) == (0, 0)
    for store in (theirs, ours):
        progress = opened(store)[1]
        assert sorted(progress.records.values()) == [(5, 0), (700, 2), (700, 3)]
        assert sorted(contents(store)[1].values()) == [b"c", b"quick", b"quick"]
        assert len(store.names()) == 4
        assert (progress.scores, progress.settings["turned"]) == ({1: 50}, store is theirs)


@pytest.mark.parametrize(("files", "words"), [({}, "no save"), ({SAVE: b"x"}, "is damaged")])
def test_copying_from_a_bad_save_changes_neither_side(files, words):
    source, target = Memory(files), Memory()
    with pytest.raises(CannotCopy, match=words):
        merge(Place(source, "here"), Place(target, "there"))
    assert (source.files, target.files) == (files, {})


def test_a_thousand_editions_go_there_and_back_and_only_the_ghost_in_use_takes_flash(capsys):
    in_use = Card(course()).fingerprint
    lines = [*editions(999, "own/mine"), f"level {in_use} 77 0 own/mine"]
    pico = PicoStore(HostPico(RETRO | {OWN + "mine.lvl": course()}))
    source, back = with_ghosts(lines, bytes(900)), Memory()
    assert merge(Place(source, ""), Place(pico, ""), pico.own_editions()) == (1000, 0)
    assert "999 ghosts are not copied" in capsys.readouterr().out
    assert sorted(pico.names()) == [f"own+mine.{in_use}.77.ghost", SAVE]
    assert merge(Place(pico, ""), Place(back, "")) == (1000, 0)
    assert set(back.files[SAVE].decode().splitlines()) > set(lines)


def test_ghosts_leave_room_for_the_next_save_and_the_rest_follow_once_there_is_more():
    chip = HostPico(RETRO)
    fill(chip, 16)
    source, pico = with_ghosts(editions(20), bytes(900)), PicoStore(chip)
    with pytest.raises(CannotCopy, match="make room there"):
        merge(Place(source, ""), Place(pico, ""), set())
    assert opened(pico)[0].save([score_line(1, 1)])
    assert opened(pico)[1].records == opened(source)[1].records
    chip.system.remove("filler")
    merge(Place(source, ""), Place(pico, ""), set())
    assert contents(pico)[1] == contents(source)[1]


def test_a_damaged_ghost_is_left_out_and_its_time_is_copied(capsys):
    source, target = with_ghosts(editions(2), b"path"), Memory()
    source.files[min(source.files)] += b"!"
    assert merge(Place(source, "here"), Place(target, "")) == (2, 0)
    assert "cannot be read, so it was left out" in capsys.readouterr().out
    assert sorted(contents(target)[1].values()) == [b"", b"path"]


@pytest.fixture
def saves(tmp_path, monkeypatch, capsys):
    """Runs the command, and gives its status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    finish(Disk(Path("here")), "a", 700, 1, b"quick")
    return lambda words: (main(["saves", *words.split()]), "".join(capsys.readouterr()))


def test_an_export_adds_to_a_file_and_an_import_adds_to_a_folder(saves):
    finish(Disk(Path("there")), "a", 900, 2, b"slow")
    finish(Disk(Path("there")), "b", 5, 0, b"other")
    assert saves("export out/all.json --saves here")[0] == 0
    assert "2 of levels" in saves("export --saves there out/all.json")[1]
    assert saves("import out/all.json --saves new")[0] == 0
    assert sorted(opened(Disk(Path("new")))[1].records.values()) == [(5, 0), (700, 2)]
    assert sorted(contents(Disk(Path("new")))[1].values()) == [b"other", b"quick"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_format_1_opens_whole_however_it_was_saved(saves, encoding):
    text = (FIXTURES / "progress-1.json").read_text("utf-8")
    Path("a.json").write_text(text, encoding, newline="\r\n")
    assert saves("import a.json --saves new")[0] == 0
    old, new = Memory(files_in(FIXTURES / "saves-1")), Disk(Path("new"))
    assert opened(new)[1].records == opened(old)[1].records
    assert contents(new)[1] == contents(old)[1]


def test_a_file_goes_straight_to_a_pico_and_back(saves, monkeypatch):
    chip = HostPico(RETRO)
    monkeypatch.setattr("picoslope_tools.commands.saves.connect", lambda port: nullcontext(chip))
    saves("export a.json --saves here")
    assert "improved in the Pico: 1 of levels" in saves("import a.json --port auto")[1]
    assert saves("export b.json --port auto")[0] == 0
    assert Path("a.json").read_text() == Path("b.json").read_text()


def test_a_save_that_was_set_aside_is_reported_even_if_the_copy_then_fails(saves, monkeypatch):
    chip = HostPico(RETRO | {f"picoslope/saves/{SAVE}": b"x"})
    monkeypatch.setattr("picoslope_tools.commands.saves.connect", lambda port: nullcontext(chip))
    monkeypatch.setattr(PicoStore, "write", mock.Mock(side_effect=OSError))
    status, printed = saves("push --saves here")
    assert status == 2
    assert "has been set aside" in printed and "make room there" in printed


def test_a_games_save_goes_through_a_file_when_its_game_is_named(saves):
    write_game({"game.py": game_that()})
    Path("here/game.mine.txt").write_bytes(save := save_with('["best", 3]'))
    assert saves("export a.json --saves here --game mine")[0] == 0
    assert "give --game" in saves("import a.json --saves new")[1]
    assert saves("import a.json --saves new --game mine")[0] == 0
    assert Path("new/game.mine.txt").read_bytes() == save


@pytest.mark.parametrize("way", ["import", "export"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("my diary", "is not a file of progress"),
        ('{"picoslope progress": 1, "files": {"progress.txt": "70', "cut short"),
        ('{"picoslope progress": 1, "files": {"../a.ghost": "70"}}', "damaged"),
        ('{"picoslope progress": 2}', "from a newer picoslope"),
    ],
)
def test_a_bad_file_is_refused_and_left_as_it_is(saves, way, text, words):
    Path("a.json").write_text(text)
    status, printed = saves(f"{way} a.json --saves here")
    assert (status, Path("a.json").read_text()) == (2, text)
    assert words in printed


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("import", "needs a file"),
        ("pull a.json", "use import or export"),
        ("import absent.json", "cannot use absent.json"),
        ("export a.json --saves empty", "there is no save in empty"),
        ("export a.json --saves here --port auto", "leave out --port or --saves"),
    ],
)
def test_a_mistake_in_the_command_is_named(saves, words, expected):
    status, printed = saves(words)
    assert (status, Path("a.json").exists()) == (2, False)
    assert expected in printed


def progress_file(path, scores):
    save = save_with(*(f"endless2 {seed} {score}" for seed, score in scores.items()))
    path.write_text(pack_progress(Memory({SAVE: save})))
    return str(path)


def test_no_seed_is_forgotten_on_the_way_through_a_file_a_folder_and_a_pico(tmp_path):
    parts = [{it: 5000 + it for it in range(50)}, {it: 9000 for it in range(40, 80)}, {777: 1}]
    folder = ["--saves", str(tmp_path / "saves")]
    for number, part in enumerate(parts):
        assert main(["saves", "import", progress_file(tmp_path / f"{number}", part), *folder]) == 0
    assert main(["saves", "export", str(tmp_path / "2"), *folder]) == 0
    pico = PicoStore(HostPico(RETRO))
    merge(Place(Memory(unpack_progress((tmp_path / "2").read_text(), "")), ""), Place(pico, ""))
    assert opened(pico)[1].scores == parts[0] | parts[1] | parts[2]


@pytest.mark.parametrize("way", ["import", "export"])
def test_a_file_of_3_gb_is_refused_without_being_read(tmp_path, capsys, way):
    finish(Disk(tmp_path / "saves"), "a", 700, 0, b"")
    with (tmp_path / "film.json").open("wb") as file:
        file.truncate(3 << 30)
    tracemalloc.start()
    status = main(["saves", way, str(tmp_path / "film.json"), "--saves", str(tmp_path / "saves")])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, (tmp_path / "film.json").stat().st_size) == (2, 3 << 30)
    assert "not a file of progress" in capsys.readouterr().err
    assert peak < 100 << 20


def test_saving_leaves_the_users_own_files_in_the_folder(tmp_path):
    theirs = dict.fromkeys(("draft", ".lock", "my.ghost", "notes.txt"), b"mine")
    for name, data in theirs.items():
        (tmp_path / name).write_bytes(data)
    finish(Disk(tmp_path), "a", 700, 0, b"path")
    assert opened(Disk(tmp_path))[0].erase()
    assert {name: (tmp_path / name).read_bytes() for name in theirs} == theirs


def test_play_knows_a_compiled_level_by_what_is_in_it(tmp_path):
    (level := tmp_path / "first (1).lvl").write_bytes(course())
    keys = ["--keys", "R*85 .*55", "--record", str(tmp_path / "o.png")]
    assert main(["play", str(level), *keys, "--saves", str(tmp_path / "s")]) == 0
    assert [name for name, _ in opened(Disk(tmp_path / "s"))[1].records] == ["own/test"]
