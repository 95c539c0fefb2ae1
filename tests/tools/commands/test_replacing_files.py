"""A command replaces only what picoslope wrote as that kind of output, and never its own input."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence
from PIL.PngImagePlugin import PngInfo

from picoslope.game.storage.catalogue import Card
from picoslope_sim.emulator.binary_info import read_binary_info
from picoslope_sim.emulator.flash_memory import pack
from picoslope_tools.build.uf2.blocks import read_uf2, write_uf2
from picoslope_tools.cli import main
from picoslope_tools.levels.folder import level_files
from picoslope_tools.levels.loading import compile_level
from support.builds import files_in
from support.paths import ROOT
from support.uf2 import stand_in_image

RECORD = "play a.png --keys R*9 --record"
WEB = pytest.param("web --out", "site.html", marks=pytest.mark.browser)
WRITERS = [
    (RECORD, "out.gif"),
    (RECORD, "out.png"),
    ("trace a.png --keys R --plot", "out.png"),
    ("trace a.png --keys R --plot", "out.svg"),
    ("trace a.png --keys R --plot", "out.pdf"),
    ("preview a.png --out", "out.png"),
    ("compile a.png --out", "out.lvl"),
    ("uf2 --micropython image.uf2 --out", "out.uf2"),
    WEB,
]
MAP = """<map version="1.10" orientation="orthogonal" renderorder="right-down" width="9" height="2"
 tilewidth="8" tileheight="8" infinite="0" nextlayerid="2" nextobjectid="1">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="tiles.png" width="8" height="8"/></tileset>
<layer id="1" name="ground" width="9" height="2">
<data encoding="csv">0,0,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1,1</data></layer></map>"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    run("new a.png")
    Path("image.uf2").write_bytes(stand_in_image())
    capsys.readouterr()


@pytest.fixture
def refused(capsys):
    """Runs a command that must change nothing and do no work, and returns what it said."""

    def refused(words):
        before = files_in(Path())
        capsys.readouterr()
        assert main(words.split()) == 2
        printed = capsys.readouterr()
        assert (printed.out, len(printed.err.splitlines())) == ("", 1)
        assert files_in(Path()) == before
        return printed.err

    return refused


def run(words):
    assert main(words.split()) == 0


def put(name, text="mine"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.mark.parametrize(("words", "out"), WRITERS)
def test_the_users_file_needs_force_and_then_the_output_is_ours_until_it_is_edited(
    words, out, refused
):
    put(out)
    assert f"{out} exists already" in (said := refused(f"{words} {out}"))
    assert "--force" in said
    run(f"{words} {out} --force")
    run(f"{words} {out}")
    Path(out).write_bytes(Path(out).read_bytes().replace(b"P", b"Q"))
    assert "--force" in refused(f"{words} {out}")
    put(out, "")
    run(f"{words} {out}")
    assert sorted(os.listdir()) == sorted(["a.png", "image.uf2", out])


@pytest.mark.parametrize(
    ("words", "out"),
    [
        ("play --keys R", "build/demo.gif"),
        ("emulate", "build/emulated.gif"),
        ("emulate --record b.png", "b.png"),
        ("preview a.png", "a.preview.png"),
        ("compile a.png", "a.lvl"),
        ("new b", "b.png"),
        ("new mine --game", "mine/game.py"),
        ("build --out mine", "mine/notes.txt"),
        ("build --out mine", "mine/main.py"),
        ("doctor --port ./absent --out board.txt", "board.txt"),
        ("saves export notes.json", "notes.json"),
        ("solve a.png --medals", "a.medals"),
        ("solve a.png --replace", "a.gems.keys"),
    ],
)
def test_every_other_output_is_under_the_same_rule(words, out, refused):
    put(out)
    assert "--force" in refused(words)


def test_one_kind_of_picture_does_not_replace_another_or_a_starter(refused):
    run("new b.png")
    run("preview a.png --out c.png")
    for words in (f"{RECORD} b.png", f"{RECORD} c.png", "new b.png"):
        assert "--force" in refused(words)


def test_a_recording_that_was_painted_over_is_the_users(refused):
    run(f"{RECORD} b.png")
    with Image.open("b.png") as picture:
        picture.putpixel((0, 0), 1 - picture.getpixel((0, 0)))
        kept = PngInfo()
        kept.add_text("Comment", picture.text["Comment"])
        picture.save("b.png", pnginfo=kept)
    assert "--force" in refused(f"{RECORD} b.png")


def test_sealed_files_are_still_well_formed():
    for words in (f"{RECORD} b.png", f"{RECORD} b.gif", "trace a.png --keys R --plot b.svg"):
        run(words)
    with Image.open("b.png") as png, Image.open("b.gif") as gif:
        assert "picoslope wrote this recording" in png.text["Comment"]
        last = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)][-1]
        assert last.tobytes() == png.convert("RGB").tobytes()
    with Image.open("b.png") as png:
        png.verify()
    assert ElementTree.parse("b.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    "words",
    [
        f"{RECORD} a.png",
        f"{RECORD} new/../a.png",
        f"{RECORD} soft.png",
        f"{RECORD} hard.gif",
        f"{RECORD} proof.gif",
        "trace a.png --keys R --plot a.png",
        "preview soft.png --out a.png",
        "play maps/m.tmx --keys R --record maps/tiles.png",
        "play --levels maps --keys R --record maps/tiles.png",
        "play --game mine --keys R --record mine/sprites/hero.8x8.png",
        "play --game mine --keys R --record mine/levels/first.png",
        "web --game mine --out module.html",
        "web --runtime page.html --out page.html",
        "emulate --levels a.png --record a.png",
        "uf2 --micropython image.uf2 --out image.uf2",
        "doctor --port ./absent --board a.keys --out a.keys",
        "saves export here/progress.txt --saves here",
    ],
)
def test_not_even_force_replaces_an_input(words, refused):
    run("new mine --game --format png")
    put("maps/m.tmx", MAP)
    Image.new("1", (8, 8)).save("maps/tiles.png")
    for name in ("a.keys", "page.html", "here/progress.txt"):
        put(name, "R*9")
    os.symlink("a.png", "soft.png")
    os.link("a.png", "hard.gif")
    os.symlink("a.keys", "proof.gif")
    os.symlink("mine/hero.py", "module.html")
    assert "never replaced" in refused(f"{words} --force")


def test_a_recording_that_is_played_as_a_level_is_an_input(refused):
    run(f"{RECORD} b.png")
    assert "never replaced" in refused("preview b.png --out b.png --force")


def test_two_levels_cannot_share_the_files_that_solve_writes(refused):
    run("new a.tmx")
    assert "would be written to one file" in refused("solve a.png a.tmx")


def test_solve_replaces_its_own_medals_until_they_are_edited(refused):
    picture = Image.new("RGB", (80, 40), "white")
    picture.paste("black", (0, 30, 80, 40))
    picture.putpixel((10, 25), (0, 255, 0))
    picture.putpixel((60, 29), (255, 0, 0))
    picture.save("b.png")
    put("b.keys", "R*200")
    for _ in range(2):
        run("solve b.png --imperfect --tries 1 --medals")
    put("b.medals", re.sub(r"bronze .*", "bronze 99", Path("b.medals").read_text()))
    assert Card(compile_level("b.png")).times[3] == 99 * 60
    assert "--force" in refused("solve b.png --imperfect --tries 1 --medals")


def test_a_draft_takes_no_name_of_the_users():
    put("b.gif.part")
    run(f"{RECORD} b.gif")
    assert Path("b.gif.part").read_text() == "mine"


def test_a_folder_of_levels_can_hold_pictures_that_picoslope_drew():
    for _ in range(2):
        run("play --levels . --saves . --keys R --record run.gif")
        run("preview a.png --out look.png")
    assert level_files(Path()) == [Path("a.png")]


def test_a_copy_of_a_picos_flash_is_not_taken_for_our_uf2(firmware, refused):
    image = read_uf2(stand_in_image())
    place = read_binary_info(image.read).file_system
    system = pack(firmware | {"picoslope/saves/progress.txt": b"mine"}, len(place) // 4096)
    Path("backup.uf2").write_bytes(write_uf2(image.with_data(place.start, system)))
    assert "--force" in refused("uf2 --micropython image.uf2 --out backup.uf2")


@pytest.mark.parametrize(
    ("words", "out"), [(RECORD, "out.gif"), WRITERS[-2], ("build --out", "pico"), WEB]
)
def test_what_the_previous_release_wrote_is_ours_unless_it_was_edited(
    words, out, second_release, refused
):
    second_release.run(*words.split(), out)
    file = Path(out, "main.py") if Path(out).is_dir() else Path(out)
    shutil.copy(file, "kept")
    if file.suffix == ".gif":
        Image.open("kept").save(file, save_all=True)
    else:
        file.write_bytes(file.read_bytes().replace(b"import", b"IMPORT", 1))
    assert "--force" in refused(f"{words} {out}")
    shutil.copy("kept", file)
    run(f"{words} {out}")


def test_build_removes_its_own_stale_files_and_leaves_the_users(firmware, capsys):
    run("new b.png")
    run("build --out pico --levels .")
    theirs = ["notes.txt", ".DS_Store", "picoslope/x.mpy", "picoslope/data/own/friend.lvl"]
    theirs.append("picoslope/data/own/b.lvl")  # which the build wrote
    for name in theirs:
        put(f"pico/{name}")
    Path("pico/picoslope/empty").mkdir()
    run("build --out pico")
    assert files_in(Path("pico")) == firmware | dict.fromkeys(theirs, b"mine")
    assert Path("pico/picoslope/empty").is_dir()
    assert "friend.lvl is no part of this build" in capsys.readouterr().out


def test_build_removes_a_folder_that_it_emptied_and_a_flash_does_not_claim_the_levels():
    put("pico/.DS_Store")
    run("build --out pico --levels a.png")
    assert not re.search(r"  .*\.lvl", Path("pico/picoslope/files.txt").read_text())
    run("build --out pico")
    assert not Path("pico/picoslope/data").exists()


@pytest.mark.parametrize("name", ["main.py", "picoslope/board.txt", "picoslope/files.txt"])
def test_build_replaces_a_file_that_was_edited_only_by_force(name, firmware, refused):
    put("board.txt", "panel = sh1106\nsda = 0\nscl = 1")
    run("build --out pico --board board.txt")
    put(f"pico/{name}", Path("pico", name).read_text() + "# mine\n")
    assert f"{name} exists already" in refused("build --out pico")
    run("build --out pico --force")
    assert files_in(Path("pico")) == firmware


def test_build_keeps_a_level_of_its_own_that_it_is_now_reading(refused):
    run("build --out pico --levels a.png")
    assert "never replaced" in refused("build --out pico --levels pico/picoslope/data/own --force")


@pytest.mark.parametrize(
    ("name", "words", "expected"),
    [
        ("a.keys", "play a.png --demo --record b.gif", "a.keys is over 1 MB"),
        ("a.medals", "check a.png", "a.medals is over 1 MB"),
        ("board.txt", "build --out pico --board board.txt", "not a board file"),
        ("b.gif", f"{RECORD} b.gif", "--force"),
        ("b.json", "saves export b.json", "--force"),
    ],
)
def test_a_file_of_3_gb_is_refused_without_being_read(name, words, expected):
    resource = pytest.importorskip("resource")
    with open(name, "wb") as file:
        file.truncate(3 << 30)
    result = subprocess.run(
        [sys.executable, "-m", "picoslope_tools", *words.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30)),
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    os.remove(name)
    assert result.returncode == 2, result.stderr
    assert expected in result.stderr


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize("target", ["play", "web", "uf2"])
def test_make_passes_force_on(target):
    for setting, is_forced in (("FORCE=yes", True), ("FORCE=no", False)):
        printed = subprocess.check_output(["make", "--dry-run", target, setting], cwd=ROOT)
        assert (b"--force" in printed) == is_forced


def test_the_version_is_one_that_mip_gives_too():
    command = [sys.executable, "-m", "picoslope_tools", "--version"]
    assert subprocess.check_output(command, text=True) == "0.2.0\n"
    assert json.loads((ROOT / "package.json").read_text())["version"] == "0.2.0"
