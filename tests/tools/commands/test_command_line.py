"""The commands, as a user types them."""

import csv
import io
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from PIL import Image, ImageDraw

from picoslope_tools.cli import NAMES, main
from picoslope_tools.commands import flash, play
from picoslope_tools.script import parse_script
from support.paths import ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A working folder with a level in it: level ground at row 40, then a pit."""
    monkeypatch.chdir(tmp_path)
    image = Image.new("1", (200, 60), 1)
    ImageDraw.Draw(image).rectangle((0, 40, 149, 59), fill=0)
    image.save("flat.png")
    return tmp_path


@pytest.fixture
def trace(capsys):
    def rows(*words):
        assert main(["trace", "flat.png", *words]) == 0
        return list(csv.reader(io.StringIO(capsys.readouterr().out)))

    return rows


def test_script_gives_each_ticks_buttons():
    assert list(parse_script(" R*2  la*1\n.*2 D UB*0")) == [2, 2, 17, 0, 0, 8]


def test_trace_prints_a_header_tick_zero_and_a_row_a_tick(trace):
    rows = trace("--keys", "D*2", "--start", "30,5", "--speed", "-300", "--set", "roll_friction=0")
    x, y = 30 * 256 + 128, (40 - 4) * 256
    assert [",".join(row) for row in rows] == [
        "tick,x,y,vx,vy,speed,angle,state",
        f"0,{x},{y},-300,0,-300,0,walk",
        f"1,{x - 300},{y},-300,0,-300,0,roll",
        f"2,{x - 600},{y},-300,0,-300,0,roll",
    ]


def test_trace_throws_from_the_start(trace):
    rows = trace(
        "--keys",
        ".*1",
        "--start",
        "30,-5",
        "--velocity",
        "-300,-400",
        "--set",
        "gravity=10",
        "--angles",
        "probe",
    )
    assert rows[1] == ["0", "7808", "-1152", "-300", "-400", "-500", "0", "air"]
    assert rows[2][1:5] == ["7508", "-1547", "-300", "-390"]


def test_trace_ends_when_the_body_is_lost(trace):
    states = [row[-1] for row in trace("--keys", "R*999")]
    assert states.index("out") == len(states) - 1 < 999


def test_trace_plots(trace):
    trace("--keys", "R*50 A*9", "--plot", "out/plot.png")
    assert len(Image.open("out/plot.png").getcolors(1 << 24)) > 10


def test_play_records_a_gif_that_lasts_as_long_as_the_script():
    assert main(["play", "flat.png", "--keys", "R*120", "--record", "run.gif"]) == 0
    gif = Image.open("run.gif")
    length = 0
    for index in range(gif.n_frames):
        gif.seek(index)
        length += gif.info["duration"]
    assert (gif.size, length) == ((512, 256), 2000)
    assert gif.n_frames > 50


def test_play_with_no_display_records_the_demo_and_says_so(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert main(["play"]) == 0
    assert "no display" in capsys.readouterr().out
    assert Image.open(play.DEMO_GIF).n_frames > 300


def test_a_seed_gives_its_own_hills_every_time():
    def hills(seed):
        assert main(["play", "--seed", seed, "--keys", "A*200", "--record", "end.png"]) == 0
        return Image.open("end.png").tobytes()

    assert hills("42") == hills("0042") != hills("43")


def test_a_script_saves_only_where_it_is_told_to(folder, data_folder):
    words = ["play", "first-steps", "--demo", "--record", "end.png"]
    assert main(words) == 0
    assert list(data_folder.iterdir()) == []
    assert main([*words, "--saves", "new/saves"]) == 0
    assert " first-steps\n" in (folder / "new/saves/progress.txt").read_text()


def test_a_player_saves_in_the_folder_that_saves_where_names(monkeypatch, capsys, data_folder):
    def finish(game, board):
        for buttons in play.demo_script("first-steps"):
            game.update(buttons)

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(play, "has_display", lambda: True)
    monkeypatch.setattr(play, "run", finish)
    assert main(["play", "first-steps"]) == 0
    assert main(["saves", "where"]) == 0
    saves = Path(capsys.readouterr().out.strip())
    assert data_folder in saves.parents
    assert " first-steps\n" in (saves / "progress.txt").read_text()


def test_build_writes_exactly_the_picos_files_and_clears_its_own_stale_ones(firmware):
    assert main(["build", "--out", "pico", "--board", "picoboy", "--levels", "flat.png"]) == 0
    assert main(["build", "--out", "pico", "--board", "retro"]) == 0
    files = {
        path.relative_to("pico").as_posix(): path.read_bytes()
        for path in Path("pico").rglob("*")
        if path.is_file()
    }
    assert files == firmware
    assert [name for name in files if name.endswith(".py")] == ["main.py"]


def test_build_leaves_someone_elses_folder_alone(folder):
    (folder / "mine").mkdir()
    (folder / "mine/main.py").write_text("mine")
    assert main(["build", "--out", "mine"]) == 2
    assert [path.read_text() for path in (folder / "mine").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("play nowhere", "no level called nowhere: give a picture, a map, a sketch, or a name"),
        ("play text.png", "text.png is not a picture"),
        ("play cut.png", "cut.png is damaged"),
        ("play empty.lvl", "empty.lvl: it is not a picoslope level"),
        ("play .", ". is a folder"),
        ("play white.png", "white.png: it has nowhere to start"),
        ("play --keys R*1 --record run.mp4", "must end in .gif"),
        ("play --keys R*1 --record flat.png/run.gif", "cannot use flat.png"),
        ("play --keys X*3", "cannot read 'X*3'"),
        ("play --keys R*99999999999", "at most"),
        ("trace flat.png", "required: --keys"),
        ("trace flat.png --keys R --start 30,50", "30,50 is inside the ground"),
        ("trace flat.png --keys R --start 300,5", "outside the map, which is 200×60"),
        ("trace flat.png --keys R --start 180,5", "no ground below 180,5"),
        ("trace flat.png --keys R --start 30", "not two whole numbers"),
        ("trace flat.png --keys R --velocity 99999,0", "within ±16384"),
        ("trace flat.png --keys R --speed 1 --velocity 1,1", "not allowed with"),
        ("trace flat.png --keys R --set gravty=3", "did you mean gravity?"),
        ("trace flat.png --keys R --set gravity=0.5", "give a whole number"),
        ("trace flat.png --keys R --set bounce=300", "bounce must be from 0 to 256"),
        ("trace flat.png --keys R --plot plot.doc", "must end in .png"),
        ("build --out pico --board pocket", "no board called pocket"),
        ("build --out flat.png", "is a file"),
        ("flash --board flat.png", "flat.png is not a board file"),
        ("flash --board .", "cannot use ."),
        ("doctor --out flat.png", "flat.png exists already"),
        ("doctor --out nowhere/mine.txt", "cannot use nowhere"),
        ("bench --ticks 0", "must be 1 or more"),
        ("bench --port COM7 --board retro", "not allowed with"),
        ("bench", "make test-pico"),
        ("emulate", "make test-pico"),
        ("play --seed 10000", "give 0 to 9999"),
        ("play rollers --seed 1", "--seed is for Endless"),
        ("play --saves flat.png", "give --saves a folder"),
        ("bench --level nowhere", "give a name that"),
        ("play --watch", "--watch needs a level"),
        ("play flat.png --watch", "--watch needs a display"),
        ("play flat.png --levels .", "LEVEL is played alone"),
        ("flash --levels nowhere", "no folder called nowhere"),
        ("flash --levels white.png", "white.png: it has nowhere to start"),
        ("new a.tmx --format png", "disagree"),
        ("new .", "is a folder"),
        ("preview flat.png --scale 0", "give 1 to"),
        ("preview flat.png --out a.doc", "must end in .png"),
        ("dance", "invalid choice"),
        ("options", "invalid choice"),
        ("", "missing command: see `picoslope --help`"),
        ("saves", "required: pull|push|import|export|where: see `picoslope saves --help`"),
        ("play --keys R --demo", "not allowed with"),
        ("play --dem", "--demo"),
        ("build --out --force", "--out needs a value"),
    ],
)
def test_a_mistake_gets_a_short_message_and_status_2(words, expected, folder, capsys, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("PICOSLOPE_UF2", "absent.uf2")
    (folder / "text.png").write_text("hello")
    (folder / "cut.png").write_bytes((folder / "flat.png").read_bytes()[:60])
    (folder / "empty.lvl").touch()
    Image.new("1", (50, 50), 1).save("white.png")
    assert main(words.split()) == 2
    printed = capsys.readouterr()
    assert expected in printed.err
    assert len(printed.err.splitlines()) <= 2
    assert printed.out == ""


@pytest.mark.parametrize("option", ["-h", "--help", "--he"])
def test_help_lists_the_commands_that_the_manual_does(option, capsys):
    assert main([option]) == 0
    listed = re.findall(r"(?m)^  (\w+)  +[A-Z]", capsys.readouterr().out)
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert set(listed) == set(re.findall(r"(?m)(?:^|`)picoslope ([a-z]\w+)", manual))


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_help(name, capsys):
    assert main([name, "-h"]) == 0
    assert capsys.readouterr().out.startswith(f"Usage: picoslope {name} ")


@pytest.mark.parametrize(
    ("words", "wish"), [([], None), (["--keep-main"], True), (["--no-keep-main"], False)]
)
def test_keep_main_can_be_left_to_the_last_flash(words, wish):
    assert flash.command.make_context("flash", words).params["keep_main"] is wish


def test_ctrl_c_gives_status_130_and_no_message(capsys):
    with mock.patch("picoslope_tools.commands.tuning.tuning_table", side_effect=KeyboardInterrupt):
        assert main(["tuning"]) == 130
    assert capsys.readouterr() == ("", "")


def test_a_reader_that_stops_early_is_no_mistake():
    words = [sys.executable, "-m", "picoslope_tools", "trace", "flat.png", "--keys", ".*99999"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"tick,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
