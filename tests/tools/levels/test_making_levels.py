"""`new`, `check`, `preview`, `--watch` and `--levels`, as a maker uses them."""

import math
import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from picoslope.engine import RIGHT, Level
from picoslope.game.app import Game
from picoslope.game.routes import ToLevel
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import Extras, build
from picoslope_tools.cli import main
from picoslope_tools.device.flashing import install
from picoslope_tools.levels import preview
from picoslope_tools.levels.check import playable
from picoslope_tools.levels.compile import encoding as compiler
from picoslope_tools.levels.folder import menu_name
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.pictures import COLOURS
from picoslope_tools.playing.reloading import WatchedLevel
from picoslope_tools.script import parse_script
from support.flash_chip import HostPico
from support.handheld import Handheld
from support.paths import FIXTURES
from support.worlds import World, grid, section_pixels


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def draw(name, floor=40, size=(200, 60), **marks):
    image = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, floor, size[0] - 40, size[1]), fill="black")
    for kind, (x, y) in ({"start": (10, 20), "goal": (140, 38)} | marks).items():
        pen.rectangle((x, y, x + 1, y + 1), fill=COLOURS[kind])
    Path(name).parent.mkdir(exist_ok=True)
    image.save(name)
    return image


@pytest.fixture
def picoslope(capsys):
    def run(*words):
        status = main(list(words))
        return status, *capsys.readouterr()

    return run


def test_new_writes_the_same_level_in_each_format_and_never_replaces_a_file(picoslope):
    for words in (["a/été 1"], ["b/été 1.TMX"], ["c/été 1", "--format", "tmj"]):
        assert picoslope("new", *words)[0] == 0
    paths = ["a/été 1.png", "b/été 1.TMX", "c/été 1.tmj"]
    levels = [load_level(path).data for path in paths]
    assert levels[1] == levels[2]
    assert Level(levels[0]).marks == Level(levels[1]).marks
    for tag in (b"LAY0", b"LAY1", b"PICT", b"GATE", b"HZRD", b"ICE ", b"SPRG"):
        assert np.array_equal(section_pixels(levels[0], tag), section_pixels(levels[1], tag))
    Path(paths[0]).write_text("mine")
    assert picoslope("new", "a/été 1")[0] == 2
    assert Path(paths[0]).read_text() == "mine"


def test_check_alone_replays_the_games_own_levels(picoslope):
    status, out, err = picoslope("check")
    assert (status, err) == (0, "")
    assert re.fullmatch(
        r"([a-z-]+: \d+x\d+ px, .* run \S+ s, every gem \S+ s\n){40}40 levels ok\n", out
    )


def damage(name):
    draw(name)
    Path(name).write_bytes(Path(name).read_bytes()[:90])


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda name: draw(name, start=(999, 0)), "it has no start: put a green dot"),
        (lambda name: draw(name, start=(30, 50)), "31,51 is inside the ground: move the start"),
        (lambda name: draw(name, start=(180, 5)), "no ground below 181,6"),
        (lambda name: draw(name, checkpoint=(180, 5)), "at a checkpoint, there is no ground below"),
        (lambda name: draw(name, hazard=(10, 37)), "the start at 11,21 is on a hazard"),
        (lambda name: (draw(name), Path("bad.keys").write_text("R*9")), "no further than 1"),
        (damage, "is damaged or cut off"),
    ],
)
def test_check_names_the_file_the_place_and_the_cure(picoslope, make, expected):
    make("bad.png")
    status, out, err = picoslope("check", "bad.png")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert "bad.png" in err
    assert expected in err


def test_check_goes_on_past_a_bad_level_and_then_fails(picoslope):
    damage("mine/a.png")
    draw("mine/b.png", goal=(999, 0))
    draw("mine/c.png")
    Path("mine/c.keys").write_bytes("R*100\r\nr*100\r\n".encode("utf-8-sig"))
    status, out, err = picoslope("check", "mine")
    assert status == 2
    assert [line.split(", ")[-1][:9] for line in out.splitlines()] == ["no proof ", "proof run"]
    assert "b.png: it has no goal" in err
    assert err.endswith("1 of 3 levels need mending\n")


def test_a_buried_goal_and_two_files_with_one_menu_name_are_pointed_out(picoslope):
    draw("mine/a b.png", goal=(140, 50))
    assert "the goal at 140,50 is inside the ground" in picoslope("check", "mine")[2]
    draw("mine/A-B.bmp")
    assert "would have one name in the menu" in picoslope("check", "mine")[2]
    assert "use --levels mine" in picoslope("play", "mine")[2]


def test_too_much_detail_is_refused_before_the_slow_work(picoslope, monkeypatch):
    image = np.array(draw("rough.png", size=(4000, 1000)))
    image[60:][np.random.default_rng(1).random((940, 4000)) < 0.5] = 255
    Image.fromarray(image).save("rough.png")
    monkeypatch.setattr(compiler, "tile_angles", lambda *_: pytest.fail("it went on"))
    status, _, err = picoslope("check", "rough.png")
    assert status == 2
    assert "too much fine detail: use solid shapes" in err


def test_the_worst_bus_load_is_near_what_a_fast_run_sends_and_rises_with_texture():
    world = World.under(900, 200, lambda x: 100 + 30 * np.sin(x / 25))
    handheld = Handheld()
    board = handheld.board(game_data())
    game, sent = Game(board), []
    for left in range(0, 760, 8):
        game.shared.scenery.draw(
            game.frame, world.terrain, left, 60 + round(30 * math.sin((left + 64) / 25))
        )
        handheld.spend(16_667 - handheld.us % 16_667)
        board.present(game.frame)
        sent.append(board.display.sent)
    estimate, _ = playable.worst_bus_load(world.data)
    assert max(sent[2:]) <= estimate <= 1.5 * max(sent[2:])

    xs, ys = grid(900, 200)
    striped = World(world.solid & ((xs + ys) % 7 > 2) | (ys > 190))
    assert playable.worst_bus_load(striped.data)[0] > playable.BUS_BYTES


@pytest.mark.parametrize(
    ("degrees", "steep"), [(20, 0), (45, 0), (48, 0), (54, 1), (70, 1), (90, 1)]
)
@pytest.mark.parametrize("way", [1, -1])
def test_preview_marks_the_faces_that_a_walker_cannot_climb(degrees, steep, way):
    slope = math.tan(math.radians(degrees))
    world = World.under(400, 120, lambda x: 100 - np.clip(way * (x - 200) * slope, 0, 70))
    red = (np.asarray(preview.draw_preview(world.data, 1))[:120] == preview.STEEP).all(axis=2)
    assert red[45:85].any(axis=1).mean() == steep
    assert not red[:25].any()
    path = world.run("R*300" if way > 0 else "L*300", (200 - 20 * way, 80))
    assert (min(point.y for point in path) > 40) == steep


def test_preview_draws_the_whole_level_and_spares_its_source(picoslope):
    draw("a.png", gem=(60, 20))
    assert picoslope("preview", "a.png", "--scale", "2")[0] == 0
    picture = Image.open("a.preview.png")
    assert picture.width == 400
    assert picture.getpixel((122, 42)) == COLOURS["gem"]
    assert (picture.getpixel((200, 100)), picture.getpixel((380, 100))) == (
        preview.GROUND,
        preview.SKY,
    )
    assert "part of the level itself" in picoslope("preview", "a.png", "--out", "./a.png")[2]


@pytest.fixture
def watching(monkeypatch):
    monkeypatch.setattr("picoslope_tools.playing.reloading.LOOK_SECONDS", 0)

    def start(name):
        loaded = load_level(name)
        files = game_data() | {"own/a.lvl": loaded.data}
        game = Game(HostBoard(files), ToLevel("own/a"))
        watcher = WatchedLevel(game, "own/a", files, loaded, False)

        def after_saving(path):
            os.utime(path, ns=(0, Path(path).stat().st_mtime_ns + 10**9))
            return [watcher.has_reloaded() for _ in range(3)]

        assert not watcher.has_reloaded()
        return game, after_saving

    return start


def test_watch_reloads_a_saved_level_round_the_body_and_survives_a_bad_save(watching, capsys):
    draw("a.png")
    game, after_saving = watching("a.png")
    for buttons in parse_script("R*40"):
        game.update(buttons)
    x = game.scene.body.x >> 8

    draw("a.png", floor=50)
    assert after_saving("a.png") == [False, True, False]
    assert (game.scene.body.x >> 8, game.scene.body.y >> 8) == (x, 46)

    damage("a.png")
    assert after_saving("a.png") == [False] * 3
    assert capsys.readouterr().err.count("The level stays as it was") == 1
    game.update(RIGHT)

    draw("a.png", floor=30)  # which buries the body
    assert after_saving("a.png") == [False, True, False]
    assert (game.scene.body.x >> 8, game.scene.body.y >> 8) == (11, 26)


def copy_map():
    Path("mine").mkdir(exist_ok=True)
    for name in ("tiles-csv.tmx", "sheet.tsx", "sheet.png", "rock.png"):
        Path("mine", name).write_bytes((FIXTURES / "tiled" / name).read_bytes())


def test_watch_sees_a_tilesets_picture_change(watching):
    copy_map()
    _, after_saving = watching("mine/tiles-csv.tmx")
    assert after_saving("mine/rock.png") == [False, True, False]


def test_a_folders_levels_are_built_and_its_other_files_are_not(picoslope):
    copy_map()
    for name in ("Côte d'Azur.PNG", "._junk.png", "b.preview.png"):
        draw(f"mine/{name}")
    Path("mine/notes.txt").write_text("hello")
    added = build(extras=Extras.read(Path("mine"), False, None)).keys() - build().keys()
    assert added == {"picoslope/data/own/cote-d-azur.lvl", "picoslope/data/own/tiles-csv.lvl"}

    draw("mine/cote_d_azur.bmp")
    assert "would have one name in the menu" in picoslope("flash", "--levels", "mine")[2]
    assert menu_name(Path("山.png")) != menu_name(Path("川.png"))


def test_flashed_levels_outlast_later_flashes_and_are_replaced_by_name():
    pico = HostPico(blocks=352)
    for floor, name in ((40, "a"), (40, "b"), (50, "a")):
        draw(f"{name}.png", floor)
        install(pico, None, Extras.read(Path(f"{name}.png"), False, None))
    install(pico, None)
    assert pico.files() == build() | {
        f"picoslope/data/own/{name}.lvl": load_level(f"{name}.png").data for name in "ab"
    }


def test_a_compiled_level_is_the_one_that_flash_sends_and_does_not_clash_with_its_source(picoslope):
    draw("mine/Côte d'Azur.png")
    sent = Extras.read(Path("mine"), False, None).levels
    assert picoslope("compile", "mine/Côte d'Azur.png")[:2] == (0, "Wrote cote-d-azur.lvl\n")
    assert [Path("cote-d-azur.lvl").read_bytes()] == list(sent.values())
    assert "part of the level itself" in picoslope("compile", "cote-d-azur.lvl")[2]
    assert "must end in .lvl" in picoslope("compile", "rollers", "--out", "mine/a.png")[2]
    assert picoslope("compile", "rollers", "--out", "mine/cote-d-azur.lvl")[0] == 0
    assert Extras.read(Path("mine"), False, None).levels == sent
