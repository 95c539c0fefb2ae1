"""The player that `solve` has try a level, and the medals that it sets."""

import re
import shutil
import statistics

import pytest
from PIL import Image, ImageDraw

from picoslope.game.storage.catalogue import Card
from picoslope_tools.cli import main
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.levels.trials import replay
from picoslope_tools.solve import imperfect_player
from picoslope_tools.solve.imperfect_player import Hands
from picoslope_tools.solve.tries import try_level


def draw(folder, *boxes):
    picture = Image.new("RGB", (200, 96), "white")
    pen = ImageDraw.Draw(picture)
    for box, colour in (((0, 80, 199, 95), "black"), *boxes):
        pen.rectangle(box, colour)
    pen.point((10, 70), "#00ff00")
    pen.point((190, 79), "#ff0000")
    picture.save(folder / "road.png")
    return folder / "road.png"


THORNS = ((100, 76, 107, 79), "#ff0080")


def test_its_presses_are_as_often_early_as_late_by_about_three_ticks():
    errors = [Hands(seed).error(press) for seed in range(40) for press in range(25)]
    assert abs(statistics.mean(errors)) < 0.3
    assert 2.7 < statistics.stdev(errors) < 3.3


@pytest.mark.micropython
def test_it_jumps_thorns_differently_at_each_try_and_alike_on_each_runtime(tmp_path, monkeypatch):
    data = compile_level(draw(tmp_path, THORNS))
    tries = try_level(data, 3)
    assert all(it.ticks and it.ticks == replay(data, it.script).ticks for it in tries)
    assert len({it.script.lstrip(b"\0") for it in tries}) > 1
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert try_level(data, 1) == tries[:1]


def test_it_reports_where_it_stalls_and_writes_nothing(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(
        imperfect_player, "_THOUGHTS", 10
    )  # no amount of thought gets through this wall
    monkeypatch.setattr(imperfect_player, "_MOST_SETBACKS", 2)
    level = draw(tmp_path, ((30, 0, 50, 79), "black"))
    assert main(["solve", str(level), "--imperfect", "--tries", "1", "--medals"]) == 0
    printed = capsys.readouterr().out
    assert "finished 0 of 1 tries" in printed
    assert 0 < int(re.search(r"stalls \(\d+ near (\d+),", printed)[1]) < 30
    assert list(tmp_path.iterdir()) == [level]


@pytest.mark.micropython
def test_its_times_set_silver_and_bronze_and_leave_the_fingerprint(tmp_path):
    level = draw(tmp_path, THORNS)
    before = Card(compile_level(level))
    assert main(["solve", str(level), "--tries", "3", "--medals"]) == 0
    card = Card(compile_level(level))
    assert (tmp_path / "road.medals").read_text().split()[1:4:2] == [
        f"{ticks / 60:g}" for ticks in card.times[2:]
    ]
    assert card.fingerprint == before.fingerprint


@pytest.mark.parametrize(
    "text", ["silver 24.5\nbronze 31\n", "\ufeffBronze 31\r\n\r\nSilver\t24.5 \r\n"]
)
def test_medals_can_be_written_by_hand(text, tmp_path):
    level = draw(tmp_path)
    (tmp_path / "road.keys").write_text("R*200")
    (tmp_path / "road.medals").write_bytes(text.encode())
    assert Card(compile_level(level)).times[2:] == (1470, 1860)


@pytest.mark.parametrize(
    ("text", "complaint"), [("silver 9", "write two lines"), ("silver 9,5 bronze 12", "9,5 is not")]
)
def test_check_names_a_mistake_in_the_medals(text, complaint, tmp_path, capsys):
    level = draw(tmp_path)
    (tmp_path / "road.keys").write_text("R*200")
    (tmp_path / "road.medals").write_text(text)
    assert main(["check", str(level)]) == 2
    assert f"road.medals: {complaint}" in capsys.readouterr().err


@pytest.mark.parametrize("options", ["--tries 101", "--tries -1", "--imperfect --tries 0"])
def test_a_senseless_number_of_tries_is_refused(options, tmp_path, capsys):
    assert main(["solve", str(draw(tmp_path)), *options.split()]) == 2
    assert "--tries" in capsys.readouterr().err
