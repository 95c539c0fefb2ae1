"""The commands take a map of artwork as it is, and say what they made of it."""

import json
import os

import numpy as np
import pytest
from PIL import Image

from picoslope.engine import Level
from picoslope.game.app import Game
from picoslope.game.routes import ToLevel
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_tools.build.assets import game_data
from picoslope_tools.cli import main
from picoslope_tools.errors import UserError
from picoslope_tools.levels.folder import level_files, own_levels
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.preview import SKY
from picoslope_tools.playing import reloading
from support.painted_maps import group, layer, paint, thing, write_sheet
from support.paths import FIXTURES, ROOT

LAYERS = (
    layer("Background", "  ~", "", "", ""),
    layer("Platforms", "      /##", "#" * 16),
    layer("Coins", "    *", ""),
    group("Objects", thing(1, 7, name="Player"), thing(12, 6, 1, 1, name="Flag")),
)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return paint(tmp_path, *LAYERS).relative_to(tmp_path)


def test_check_says_what_it_took_and_how_to_change_each(path, capsys):
    assert main(["check", str(path)]) == 0
    out, err = capsys.readouterr()
    lines = [line.strip().split(". ") for line in out.splitlines()[1:-1]]
    assert [(took, change.split()[-1]) for took, change in lines] == [
        ("read: as artwork, since its tiles look like artwork", "false"),
        ('ground: "Platforms", and not "Background"', "solid"),
        ('start: object 0 "Player" at 16,112 in layer "Objects"', "Class"),
        ("scale: tiles of 16 px become 10 px", "pixels_per_tile"),
        ('also: gems from "Coins"; the goal from "Objects"', "ignore"),
    ]
    assert err == ""
    assert "\n".join(out.splitlines()[1:-1]) in (ROOT / "docs/tilesets.md").read_text("utf-8")


def test_play_records_it_and_solve_proves_it(path, capsys):
    assert main(["play", str(path), "--keys", "R*20", "--record", "a.png"]) == 0
    assert 'ground: "Platforms"' in capsys.readouterr().err
    assert main(["solve", str(path), "--tries", "0"]) == 0
    assert main(["check", str(path)]) == 0
    assert "every gem" in capsys.readouterr().out.splitlines()[-7]


def test_preview_shows_the_artwork_only_when_asked(path):
    for words, expected in (([], SKY), (["--artwork"], np.dot((0.7, 0.3), [(150, 200, 250), SKY]))):
        assert main(["preview", str(path), "--scale", "2", "--out", "a.png", *words]) == 0
        assert Image.open("a.png").getpixel((50, 90)) == pytest.approx(expected, abs=1)
    assert main(["preview", str(FIXTURES / "format-1.png"), "--artwork"]) == 2


def test_the_artwork_is_drawn_as_tmxrasterizer_draws_it():
    ours = np.asarray(load_level(FIXTURES / "tiled" / "tiles-csv.tmx").drawing.artwork(1))
    theirs = np.asarray(Image.open(FIXTURES / "tiled" / "tiles.png").convert("RGBA"))[3:, 3:]
    assert np.array_equal(ours[..., 3], theirs[..., 3])
    assert np.array_equal(ours[ours[..., 3] > 0], theirs[theirs[..., 3] > 0])


def test_a_folder_gives_its_maps_and_not_their_parts_or_exports(path, tmp_path):
    floor = {"type": "tilelayer", "data": [0, 0, 1, 1] * 2}
    tileset = {"tilewidth": 16, "tileheight": 16, "image": "other.png"}
    header = {"width": 2, "height": 4, "tilewidth": 16, "tileheight": 16}
    document = {**header, "tilesets": [{"firstgid": 1, "source": "set.json"}], "layers": [floor]}
    write_sheet(tmp_path / "other.png", 16)
    files = {"two.json": document, "map.json": document, "set.json": tileset, "package.json": {}}
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    levels = own_levels(tmp_path, False)
    assert {name: Level(data).terrain.right for name, data in levels.items()} == {
        "own/map.lvl": 160,
        "own/two.lvl": 20,
    }


def test_a_folder_with_only_an_ldtk_project_says_so(tmp_path):
    (tmp_path / "world.ldtk").write_text("{}")
    with pytest.raises(UserError, match=r"world\.ldtk: it is an LDtk project"):
        level_files(tmp_path)


def test_watch_reloads_it_when_a_template_is_saved(path, tmp_path, monkeypatch):
    monkeypatch.setattr(reloading, "LOOK_SECONDS", 0)
    template = tmp_path / "a.tx"
    template.write_text('<template><object name="rock"/></template>')
    loaded = load_level(
        paint(tmp_path, *LAYERS, group("b", '<object template="a.tx" x="9" y="9"/>'))
    )
    files = game_data() | {"own/a.lvl": loaded.data}
    watcher = reloading.WatchedLevel(
        Game(HostBoard(files), ToLevel("own/a")), "own/a", files, loaded, False
    )

    template.write_text('<template><object name="coin"/></template>')
    os.utime(template, ns=(0, template.stat().st_mtime_ns + 10**9))
    assert [watcher.has_reloaded() for _ in range(3)] == [False, True, False]
    assert len(Level(files["own/a.lvl"]).marks) == len(Level(loaded.data).marks) + 1
