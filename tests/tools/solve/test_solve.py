"""The search for proof runs, and what `check` and the medals make of them."""

import itertools
import shutil

import pytest
from PIL import Image, ImageDraw

from picoslope.game.storage.catalogue import Card
from picoslope_tools.cli import main
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.script import read_proof
from picoslope_tools.solve import proving


def draw(folder, wall=14, gem=(70, 28)):
    picture = Image.new("RGB", (160, 72), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 56, 159, 71), "black")
    pen.rectangle((100, 56 - wall, 159, 71), "black")
    for place, colour in (((10, 40), "#00ff00"), ((150, 55 - wall), "#ff0000"), (gem, "#80ff00")):
        pen.point(place, colour)
    picture.save(folder / "step.png")
    return folder / "step.png"


def test_it_finds_runs_that_check_accepts_and_they_set_the_medals(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    level = draw(tmp_path)
    before = Card(compile_level(level))
    assert main(["solve", str(level), "--pace", "9", "--tries", "0"]) == 0
    assert main(["check", str(level)]) == 0
    assert ", every gem" in capsys.readouterr().out.splitlines()[1]
    keys = read_proof(level)
    assert min([len(list(held)) for _, held in itertools.groupby(keys)][:-1]) >= 9
    after = Card(compile_level(level))
    assert (before.times, before.fingerprint) == ((), after.fingerprint)
    assert 0 <= after.times[1] - 1.25 * len(keys) < 30


@pytest.mark.micropython
def test_micropython_finds_the_same_runs_and_one_that_is_there_is_kept(tmp_path, monkeypatch):
    level = draw(tmp_path)
    (tmp_path / "step.keys").write_text("R*9")
    assert main(["solve", str(level), "--tries", "0"]) == 0
    assert (tmp_path / "step.keys").read_text() == "R*9"
    quick = read_proof(level, gems=True)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert main(["solve", str(level), "--replace", "--tries", "0"]) == 0
    assert read_proof(level, gems=True) == quick
    assert main(["check", str(level)]) == 0


@pytest.mark.micropython
def test_it_names_what_cannot_be_reached(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(proving, "_BEAMS", (10,))  # no amount of search gets there
    assert main(["solve", str(draw(tmp_path, gem=(20, 2)))]) == 2
    assert "no way was found from the start to the gem at 20,2" in capsys.readouterr().err


def test_check_refuses_a_run_that_misses_a_gem(tmp_path, capsys):
    level = draw(tmp_path)
    (tmp_path / "step.gems.keys").write_text("R*75 RA*20 R*60")
    assert main(["check", str(level)]) == 2
    assert "its run for the gems misses 1 of them" in capsys.readouterr().err


def test_a_run_that_no_longer_finishes_costs_only_the_medals_and_checks_cure_works(
    tmp_path, capsys
):
    level = draw(tmp_path, wall=0, gem=(70, 52))
    (tmp_path / "step.keys").write_text("RA*19 R*1 " * 4)
    assert Card(compile_level(level)).times == ()
    assert main(["play", str(level), "--demo", "--record", str(tmp_path / "last.gif")]) == 0
    (tmp_path / "last.gif").unlink()
    assert main(["build", "--levels", str(tmp_path), "--out", str(tmp_path / ".out")]) == 0
    assert main(["check", str(level)]) == 2
    cure = capsys.readouterr().err.split("picoslope solve ")[1].split()
    assert main(["solve", *cure, "--tries", "0"]) == 0
    assert main(["check", str(level)]) == 0
