"""A sketch is a LEVEL to every command."""

import json
from pathlib import Path

import pytest

from picoslope.engine import Level
from picoslope.game.storage.catalogue import Card
from picoslope_tools.build.installation import LEVELS, Extras
from picoslope_tools.cli import main
from picoslope_tools.device.bench.courses import Course
from picoslope_tools.device.bench.measure import measure_replay
from picoslope_tools.device.bench.running import emulated
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.trials import replay
from picoslope_tools.script import parse_script
from picoslope_tools.testing import Player
from support.paths import FIXTURES
from support.sketches import EXAMPLES, FLAT, level_of, text_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_sketch_is_checked_previewed_traced_played_compiled_and_flashed(capsys):
    for command in (
        "new mine/hill.sketch",
        "check mine",
        "preview mine/hill.sketch",
        "trace mine/hill.sketch --keys R*9",
        "play mine/hill.sketch --keys R*9 --record run.png",
        "compile mine/hill.sketch",
    ):
        assert main(command.split()) == 0, command
    assert "1 levels ok" in capsys.readouterr().out
    level = Path("hill.lvl").read_bytes()
    assert Extras.read(Path("mine"), False, None).levels == {f"{LEVELS}/hill.lvl": level}
    # Whoever only holds Right gets there, and whoever rolls gets every gem in half the time.
    walked, rolled = (replay(level, parse_script(it)) for it in ("R*900", "R*50 RD*400"))
    assert 0 < 2 * rolled.ticks < walked.ticks and rolled.gems_missed == 0


def test_solve_gives_a_sketch_its_medals():
    Path("a.sketch").write_text(text_of("hill 0,60 130,60", "start 20,9", "goal 60,9"))
    assert main(["solve", "a.sketch"]) == 0
    assert Card(load_level("a.sketch").data).times


def test_a_game_of_ones_own_can_have_a_sketch_for_its_level():
    assert main(["new", "mine", "--game", "--format", "sketch"]) == 0
    assert Player("mine").game.level.name == "My first hill"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sketch_as_windows_saves_it_is_the_same_level(encoding):
    Path("A.SKETCH").write_text(text_of(*FLAT), encoding, newline="\r\n")
    assert load_level("A.SKETCH").data == level_of(*FLAT)


def test_a_mistake_is_told_with_the_file_and_its_line(capsys):
    Path("a.sketch").write_text(text_of(*FLAT, "gem 1.5,2"))
    assert main(["check", "a.sketch"]) == 2
    assert 'a.sketch: line 5: cannot read "1.5,2"' in capsys.readouterr().err


def test_the_examples_pass_check_with_their_proof_runs(capsys):
    assert main(["check", str(EXAMPLES)]) == 0
    assert capsys.readouterr().out.count(", proof run ") == 3


def test_exporting_saves_into_a_file_of_progress_keeps_its_sketches():
    sketches = {"1-a.sketch": text_of(*FLAT).encode().hex()}
    Path("p.json").write_text(json.dumps({"picoslope progress": 1, "files": sketches}))
    assert main(["saves", "import", str(FIXTURES / "progress-1.json")]) == 0
    assert main(["saves", "export", "p.json"]) == 0
    files = json.loads(Path("p.json").read_text())["files"]
    assert "progress.txt" in files and sketches.items() <= files.items()


@pytest.mark.pico
def test_a_sketch_plays_on_the_pico_to_the_same_tick_and_allocates_nothing():
    level = level_of(
        *("hill 0,60 40,60 110,110 160,110 300,110", "loop boost 180,110 16"),
        *("line one_way 60,40 90,40", "start 30,9", "goal 270,9", "wheel 250,40 16"),
    )
    keys = parse_script("R*20 RD*200")
    ticks = replay(level, keys).ticks
    with emulated(None, Extras({f"{LEVELS}/mine.lvl": level})) as remote:
        run = measure_replay(remote, Course("own/mine", keys[:ticks], {}))
    assert Level(level).things and (run.finished, run.ticks, run.allocated) == (True, ticks, 0)
