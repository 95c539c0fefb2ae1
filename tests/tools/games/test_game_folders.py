"""`--game DIR`, `new --game` and `--watch`, as a maker uses them."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from picoslope.engine import A
from picoslope_tools import play, watch
from picoslope_tools.build import Extras, build
from picoslope_tools.cli import main
from picoslope_tools.flash import install
from picoslope_tools.levels.starter import starter_level
from support.flash_chip import HostPico
from support.games import EMPTY_GAME, game_that, last_frame, picture, play_game, write_game
from support.screens import find_text


def built(place="mine"):
    return build(None, Extras.read(None, False, Path(place)))


def test_the_starter_game_can_be_won_saves_its_best_and_builds_without_a_word(capsys):
    assert main(["new", "mine", "--game"]) == 0
    run = "R*45 RD*119 RA*25 R*90"
    assert play_game("--saves", "kept", keys=run) == 0
    best = re.search(r'\["best", (\d)\]', Path("kept/game.mine.txt").read_text())[1]
    assert play_game("--saves", "kept") == 0
    assert find_text(last_frame(), f"BEST {best}")
    assert main(["build", "--game", "mine", "--out", "pico"]) == 0
    assert capsys.readouterr().err == ""
    assert main(["new", "mine", "--game"]) == 2
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["art", "main", "board", "random", "json", "numpy", "own"])
def test_a_module_is_the_games_own_whatever_else_has_its_name(name, capsys):
    before = sys.modules.get(name)
    start = f"print({name}.WORD); kit.saved.put('a', 1)"
    write_game({"game.py": game_that(start, top=f"import {name}"), f"{name}.py": "WORD = 'ours'"})
    assert play_game() == 0
    assert capsys.readouterr() == ("ours\nWrote last.png\n", "")
    assert sys.modules.get(name) is before
    assert random.shuffle


def test_the_tools_run_as_a_module_from_inside_a_game_that_has_a_librarys_name():
    write_game({"game.py": EMPTY_GAME, "argparse.py": "1 / 0"})
    words = [sys.executable, "-m", "picoslope_tools", "new", "a.tmx"]
    assert subprocess.run(words, cwd="mine", capture_output=True).returncode == 0


def test_packages_relative_imports_and_cycles_work(capsys):
    write_game(
        {
            "game.py": game_that(
                "print(foes.bat.speed(), maths.half.of(8), __import__('late').X)",
                top="import foes.bat\nimport maths.half\nN = 3",
            ),
            "foes/__init__.py": "from .base import SPEED",
            "foes/base.py": "SPEED = 2",
            "foes/bat.py": "import game\nfrom . import base\nspeed = lambda: base.SPEED * game.N",
            "maths/half.py": "of = lambda n: n // 2",
            "late.py": "X = 5",
        }
    )
    assert play_game() == 0
    assert capsys.readouterr() == ("6 4 5\nWrote last.png\n", "")


def test_a_game_has_its_own_levels_sprites_and_data(capsys):
    start = (
        "print(kit.levels, kit.level('Big Cave').start, kit.level('rollers').start, "
        "kit.level('first-steps').name, len(kit.sprites('foes/Bat')), kit.read('a b/é.txt'))"
    )
    write_game(
        {
            "game.py": game_that(start),
            "levels/big_cave.tmx": starter_level("tmx"),
            "levels/rollers.png": starter_level("png"),
            "sprites/foes/bat_1x1.png": picture("# #"),
            "data/a b/e\u0301.txt": b"\x00\r\n",
        }
    )
    assert play_game() == 0
    said = capsys.readouterr().out
    assert "['big-cave', 'rollers'] (18, 62) (18, 62) first-steps 3 b'\\x00\\r\\n'" in said


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("kit.level('cave')", "no level is called cave: put it in the game's levels folder"),
        ("kit.sprites('bat')", "no sprites are called bat: put a PNG in the game's sprites folder"),
        ("kit.sprites('hero')[1]", "there is no frame 1: the sheet has 0 to 0"),
        ("kit.read('words')", "data folder has no file called words"),
        ("kit.sound.play('C4')", "a sound must come from make_sound"),
        ("kit.saved.put('a', b'')", "a bytes cannot be saved"),
    ],
)
def test_asking_the_kit_for_what_is_not_there_says_so(start, expected, capsys):
    files = {"sprites/hero.png": picture("#"), "data/words/a": "a"}
    write_game({"game.py": game_that(start), **files})
    assert play_game() == 2
    said = capsys.readouterr().err
    assert expected in said
    assert "game.py, line 3" in said


def test_litter_and_python_that_the_game_does_not_import_are_left_out():
    write_game({"game.py": EMPTY_GAME, "data/a": "a", "sprites/a.png": picture("#")})
    clean = built()
    litter = ["sprites/._a.png", "data/.DS_Store", "data/a~", "data/#a#", "data/Thumbs.db"]
    litter += ["__pycache__/game.pyc", "levels/.a.tmx.swp", "sprites/a.aseprite", "README.md"]
    write_game(dict.fromkeys(litter, "x") | {"tools.py": "import PIL", "math.py": "if"})
    assert built() == clean


def test_a_folder_with_no_game_says_what_it_needs(capsys):
    write_game({"main.py": EMPTY_GAME})
    assert main(["build", "--game", "mine", "--out", "pico"]) == 2
    assert "mine has no game.py" in capsys.readouterr().err


def test_flashing_another_game_or_ours_leaves_nothing_stale_but_the_saves():
    write_game({"game.py": game_that(top="import art"), "art.py": "", "data/a": "a"})
    write_game({"game.py": EMPTY_GAME}, "other")
    pico = HostPico(blocks=352)
    pico.put("picoslope/saves/game.mine.txt", b"kept")
    for game in ("mine", "other", None):
        extras = Extras.read(None, False, game and Path(game))
        install(pico, None, extras)
        assert pico.files() == build(None, extras) | {"picoslope/saves/game.mine.txt": b"kept"}


def test_an_exception_shows_every_call_of_the_games_and_none_of_ours(capsys):
    write_game(
        {
            "game.py": game_that(draw="art.paint(frame)", top="import art"),
            "art.py": """
                from picoslope.gfx import draw_sprite
                def paint(frame):
                    try:
                        {}["hero"]
                    except KeyError:
                        hero(frame)
                def hero(frame):
                    draw_sprite(frame, b"", 0, 0)
                """,
        }
    )
    assert play_game() == 2
    said = capsys.readouterr().err.replace("\\", "/")
    assert said.startswith("picoslope: mine/art.py, line 8: ValueError: a sprite must")
    assert re.findall(r'File "(.*)", line (\d+), in (\w+)', said) == [
        ("mine/game.py", "11", "draw"),
        ("mine/art.py", "6", "paint"),
        ("mine/art.py", "8", "hero"),
        ("mine/art.py", "4", "paint"),
    ]
    assert "KeyError: 'hero'" in said


@pytest.mark.parametrize(
    "lines",
    [
        {"draw": "frame[:] = bytes(512)"},
        {"draw": "frame += b'a'"},
        {"draw": "self.kept = frame", "update": "getattr(self, 'kept', []).clear()"},
        {"draw": "frame.clear(); self.font.draw(frame, b'A', 0, 0)"},
    ],
)
def test_a_game_that_resizes_the_frame_is_told(lines, capsys):
    write_game({"game.py": game_that("self.font = kit.font", **lines)})
    assert play_game(keys=".*2") == 2
    said = capsys.readouterr().err
    assert re.search("frame.* 1024", said)
    assert len(said.splitlines()) == 1


def test_watch_reloads_when_any_file_changes_and_outlasts_every_mistake(monkeypatch, capsys):
    draw = "frame[:] = bytes(1024); self.font.draw(frame, art.WORD + self.more, 1, 1)"
    start = "self.font, self.more = kit.font, kit.read('more')"
    game = game_that(start, "1 // (buttons != 16)", draw, "import art")
    write_game({"game.py": game, "art.py": "WORD = (", "data/more": "1"})
    seen = []

    def session(watched, board):
        def shows(text, files=(), buttons=0):
            write_game(dict(files))
            reloads = sum(board.has_reloaded() for _ in range(3))
            watched.update(buttons)
            watched.scene.draw(watched.frame)
            seen.append(text)
            assert find_text(watched.frame, text)
            return reloads

        assert shows("STOPPED") == 0
        assert shows("ONE1", {"art.py": "WORD = b'ONE'"}) == 1
        assert shows("ONE22", {"data/more": "22"}) == 1
        assert shows("ONE22", {"last.gif": "x", "data/.more.swp": "x"}) == 0
        assert shows("ONE22", {"art.py": "WORD = nothing"}) == 0
        assert shows("ONE22", {"art.py": "from words import WORD"}) == 0
        assert shows("TWO22", {"words.py": "WORD = b'TWO'"}) == 1
        assert shows("TWO22", {"sprites/a.png": b"half saved"}) == 0
        assert shows("STOPPED", buttons=A) == 0
        assert shows("TWO22", {"sprites/a.png": picture("#")}) == 1

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(watch, "LOOK_SECONDS", 0)
    monkeypatch.setattr(play, "has_display", lambda: True)
    monkeypatch.setattr(play, "run", session)
    assert main(["play", "--game", "mine", "--watch"]) == 0
    assert len(seen) == 10
    said = capsys.readouterr().err
    for mistake in ("never closed", "NameError", "`words`", "not a picture", "ZeroDivisionError"):
        assert said.count(mistake) == 1
