"""The parts of the docs that could go stale unnoticed."""

import re
import shlex
from pathlib import Path

import pytest

from picoslope import engine, gfx
from picoslope.board.wiring import Wiring
from picoslope_sim.encoding.work import finish
from picoslope_sim.sketch.compiler import compile_sketch
from picoslope_sim.sketch.model import KINDS
from picoslope_sim.sketch.text import read_sketch
from picoslope_tools.boards import NAMES, check_board
from picoslope_tools.cli import main
from picoslope_tools.commands.tuning import tuning_table
from picoslope_tools.levels.read.pictures import COLOURS
from picoslope_tools.levels.trials import replay
from picoslope_tools.script import parse_script
from support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_tuning_table_is_the_engines():
    assert tuning_table() in page("physics.md")


def test_every_colour_and_public_name_is_documented():
    for colour in COLOURS.values():
        assert "#{:02X}{:02X}{:02X}".format(*colour) in page("levels.md")
    for name in (*engine.__all__, *gfx.__all__):
        assert re.search(rf"`{name}\b", page("engine.md") + page("world.md")), name


def test_board_file_example_works_and_every_setting_is_documented():
    example = re.search(r"```ini\n(.*?)```", page("boards.md"), re.DOTALL)[1]
    assert Wiring(check_board(example.encode(), "the page")).a == 14
    assert [name for name in NAMES if f"`{name}`" not in page("boards.md")] == []


@pytest.mark.parametrize(("name", "number"), [("engine.md", 0), ("engine.md", 1), ("world.md", 0)])
def test_engine_example_prints_what_the_page_says(name, number, capsys):
    pairs = re.findall(r"```python\n([^`]*)```\n\n```text\n([^`]*)```", page(name))
    code, printed = pairs[number]
    exec(code, {})
    assert capsys.readouterr().out == printed


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_first_steps_of_making_a_level_work_and_print_what_the_page_says(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    for line in examples("levels.md", "sh")[0].splitlines():
        line = line.replace("--watch", "--keys R*9 --record a.png").replace(
            "flash", "build --out b"
        )
        assert main(shlex.split(line, comments=True)[1:]) == 0
    assert examples("levels.md", "text")[0] in capsys.readouterr().out.replace("\\", "/")
    assert Path("first.preview.png").exists()
    assert Path("b/picoslope/data/own/first.lvl").exists()

    Path("mine/first.keys").write_text(examples("levels.md", "keys")[0])
    Path("mine/valley.tmx").write_text(examples("levels.md", "xml")[0])
    Path("mine/valley.keys").write_text("R*320")
    assert main(["check", "mine"]) == 0
    assert len(re.findall(r"proof run \d", capsys.readouterr().out)) == 2


def test_the_pages_game_walks(tmp_path):
    (tmp_path / "walk.py").write_text(examples("games.md", "python")[0])
    pictures = []
    for keys in (".*60", "R*60"):
        out = tmp_path / "out.png"
        assert (
            main(
                ["play", "--game", str(tmp_path / "walk.py"), "--keys", keys, "--record", str(out)]
            )
            == 0
        )
        pictures.append(out.read_bytes())
    assert pictures[0] != pictures[1]


def test_the_world_pages_game_plays_the_moving_things_pages_level(tmp_path):
    (tmp_path / "levels").mkdir()
    (tmp_path / "game.py").write_text(examples("world.md", "python")[0])
    (tmp_path / "levels/first.tmx").write_text(examples("moving-things.md", "xml")[0])
    pictures = []
    for keys in ("R*50", "R*50 .*60"):
        out = tmp_path / "out.png"
        assert main(["play", "--game", str(tmp_path), "--keys", keys, "--record", str(out)]) == 0
        pictures.append(out.read_bytes())
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_testing_pages_test_passes_in_a_new_game(tmp_path):
    assert main(["new", str(tmp_path / "mine"), "--game"]) == 0
    names = {"__file__": str(tmp_path / "mine" / "tests" / "test_it.py")}
    exec(examples("testing.md", "python")[0], names)
    names["test_a_jump_leaves_the_ground"]()


def test_the_sketch_pages_example_can_be_finished_and_every_kind_is_documented():
    page = (ROOT / "docs/sketches.md").read_text("utf-8")
    level = finish(compile_sketch(read_sketch(page.split("```sketch")[1].split("```")[0])))
    assert replay(level, parse_script("R*600")).ticks
    assert [kind.name for kind in KINDS if f"`{kind.name}" not in page] == []
