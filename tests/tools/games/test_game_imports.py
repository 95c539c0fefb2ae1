"""What `build` refuses, and `play` warns of, because a Pico could not import it."""

import re
from pathlib import Path

import pytest

from picoslope_sim.emulator.pico import EmulatedPico
from picoslope_sim.micropython.importer import ALIASES
from picoslope_tools.cli import main
from picoslope_tools.games.imports import DEEPEST, stock_modules, unmet_imports
from picoslope_tools.games.missing_on_pico import LACKING_METHODS
from picoslope_tools.games.modules import NEEDED_BY_US, find_modules
from picoslope_tools.sources import PACKAGE
from support.emulated import RETRO
from support.games import EMPTY_GAME, chain_of, game_that, play_game, write_game

OTHERS = {
    "art.py": "HERO = 1\n_HIDDEN = const(2)\ndef f():\n global LATE\n LATE = 1",
    "foes/bat.py": "",
    "debug.py": "import pdb",
}


def unmet(text):
    files = {"game.py": game_that(top="import part"), "part.py": text, **OTHERS}
    return unmet_imports(find_modules(write_game(files)))


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("from __future__ import annotations", 1, "no `__future__`: leave it out"),
        ("#\nfrom typing import Any", 2, "under `if TYPE_CHECKING:`"),
        ("import math, dataclasses", 1, "write a plain class"),
        ("def f():\n from enum import Enum", 2, "use plain constants"),
        ("import numpy as np", 1, "neither the Pico nor the game has a module `numpy`"),
        ("import os.path", 1, "no `os.path`: keep files in the game's data folder"),
        ("import json.decoder", 1, "the Pico has no `json.decoder`: do without it"),
        ("import arts", 1, "did you mean `art`?"),
        ("from mine import art", 1, "with no `mine` in front"),
        ("from collections.abc import Callable", 1, "no `collections.abc`"),
        ("from collections import defaultdict", 1, "the Pico's `collections` has no `defaultdict`"),
        ("from urandom import shuffle", 1, "has no `shuffle`"),
        ("from micropython import viper", 1, "write `@micropython.viper`"),
        ("import Art", 1, "did you mean `art`?"),
        ("from art import HERo", 1, "did you mean `HERO`?"),
        ("from art import _HIDDEN", 1, "drop the _"),
        ("import art.more", 1, "the game has no module `art.more`"),
        ("from foes import rat", 1, "`foes` has no `rat`"),
        ("from . import art", 1, "by plain name, as in `import art`"),
        ("from picoslope.gfx import draw_sprit", 1, "did you mean `draw_sprite`?"),
        ("from picoslope.gfx import make_sound", 1, "import it from `picoslope.audio`"),
        ("from picoslope.engine import Camera", 1, "import it from `picoslope.gfx`"),
        ("import pygame", 1, "add pygame.py, do without it"),
        ("import picoslope.physics", 1, "picoslope has no module `picoslope.physics`"),
        ("import picoslope.kit.board", 1, "picoslope has no module"),
        ("import picoslope_tools", 1, "`picoslope_tools`"),
        ("try:\n import enum\nexcept ValueError:\n pass", 2, "`enum`"),
        ("try:\n import enum\nexcept ImportError:\n import aenum", 4, "`aenum`"),
        ("try:\n def f():\n  import enum\nexcept ImportError:\n pass", 3, "`enum`"),
        ("if TYPE_CHECKING:\n pass\nelse:\n import enum", 4, "`enum`"),
    ],
)
def test_an_import_that_the_pico_cannot_meet_is_named_with_its_cure(text, line, expected):
    [message] = unmet(text)
    assert message.startswith(f"{Path('mine/part.py')}, line {line}: ")
    assert expected in message


@pytest.mark.parametrize(
    "text",
    [
        "import math, utime, machine, framebuf\nfrom time import ticks_ms\nfrom rp2 import PIO",
        "from art import HERO, LATE, f\nfrom art import *\nfrom foes import bat\nimport foes.bat",
        "from picoslope.engine import Body, Hills\nfrom picoslope import gfx, audio",
        "if TYPE_CHECKING:\n from typing import Any\n import debug",
        "try:\n import typing, debug\nexcept (OSError, ImportError):\n pass",
        "try:\n from micropython import const\nexcept ImportError:\n from typing import cast",
        "try:\n import typing\nexcept:\n pass\nelse:\n import enum",
        "import sys\nif sys.implementation.name != 'micropython':\n import pygame",
        "import sys\nON_PICO = sys.platform == 'rp2'\nif not ON_PICO:\n import pygame",
        "if __name__ == '__main__':\n import unittest",
    ],
)
def test_an_import_that_the_pico_meets_or_never_needs_is_allowed(text):
    assert unmet(text) == []


def test_build_and_flash_refuse_them_all_at_once_and_play_warns(capsys):
    write_game({"game.py": game_that(top="import enum, debug"), **OTHERS})
    for words in (["build", "--out", "pico"], ["flash", "--port", "./absent"]):
        assert main([*words, "--game", "mine"]) == 2
        lines = capsys.readouterr().err.splitlines()
        assert [re.search(r"\w+\.py, line 1", line)[0][:-11] for line in lines] == ["game", "debug"]
    assert not Path("pico").exists()
    assert play_game() == 0
    assert "cannot be flashed until" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "game", "expected"),
    [
        ({"math.py": ""}, "mine", "MicroPython's own comes first: rename it"),
        ({"struct.py": ""}, "mine", "picoslope needs that name: rename it"),
        ({"art.py": ""}, "mine/game.py", "give --game the folder"),
    ],
)
def test_a_module_that_the_pico_would_not_find_is_refused(files, game, expected, capsys):
    write_game({"game.py": game_that(top=f"import {min(files)[:-3]}"), **files})
    assert main(["build", "--out", "pico", "--game", game]) == 2
    assert expected in capsys.readouterr().err


def test_what_may_fail_later_on_the_pico_gets_a_warning(capsys):
    start = "random.shuffle([random.random()]); open('words.txt')"
    write_game({"game.py": game_that(start, top="import random"), "words.txt": ""})
    assert main(["build", "--out", "pico", "--game", "mine"]) == 0
    said = capsys.readouterr().err
    assert "line 5: the Pico has no `random.shuffle`" in said
    assert "use `kit.read`" in said


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("str(1).zfill(5)", "the Pico has no method `zfill`"),
        ("format(1, '02')", "the Pico has no `format`"),
        ("try: pass\nexcept FileNotFoundError: pass", "the Pico has no `FileNotFoundError`"),
        ("open('mine/data/words')", "use `kit.read`"),
        ("class Page:\n def title(self): pass\nPage().title(); '{}'.format(1)", ""),
        ("from art import f as vars\ndef f(format): return vars(format)", ""),
    ],
)
def test_python_that_only_the_host_has_gets_a_warning(text, expected, capsys):
    write_game(
        {"game.py": game_that(top="import part"), "part.py": text, "data/words": "", **OTHERS}
    )
    assert main(["build", "--out", "pico", "--game", "mine"]) == 0
    said = capsys.readouterr().err
    assert expected in said
    assert len(said.splitlines()) == bool(expected)


@pytest.mark.parametrize("text", ["match 1:\n case 1: pass", "a = [*'ab', *'c']"])
def test_syntax_that_micropython_lacks_is_not_blamed_on_a_slip(text, capsys):
    write_game({"game.py": game_that(top=text)})
    assert main(["build", "--out", "pico", "--game", "mine"]) == 2
    assert re.search("game.py: line 1.* lacks some of Python's", capsys.readouterr().err)


def test_imports_too_deep_for_the_picos_stack_are_refused_and_the_cure_works():
    files = chain_of(DEEPEST + 1, "")
    [message] = unmet_imports(find_modules(write_game(files)))
    assert f"m{DEEPEST - 1}.py, line 1" in message
    assert f"import `m{DEEPEST}` at the top of game.py" in message
    files["game.py"] = f"import m{DEEPEST}\n" + files["game.py"]
    assert unmet_imports(find_modules(write_game(files))) == []


def test_no_game_can_take_the_name_of_a_module_that_the_firmware_imports():
    text = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    names = set(re.findall(r"^\s*(?:import|from) (\w+)", text, re.MULTILINE)) & {*stock_modules()}
    names -= {"json", "collections"}  # one is loaded before the game, and the other is for mypy
    assert names >= NEEDED_BY_US - {"picoslope"}
    for name in names:
        write_game({"game.py": f"import {name}" + EMPTY_GAME, f"{name}.py": ""}, name)
        assert main(["build", "--out", "pico", "--game", name]) == 2


@pytest.mark.pico
@pytest.mark.parametrize(
    ("version", "newer"),
    [pytest.param("1.24.1", set(), marks=pytest.mark.older_pico), (None, {"md5"})],
)
def test_the_list_of_stock_modules_is_what_both_emulated_picos_have(version, newer):
    pico = EmulatedPico({}, RETRO, micropython=version)
    listed = pico.execute("help('modules')").partition("Plus")[0].split()
    public = {name.partition("/")[0] for name in listed if name[0] != "_"} - ALIASES.keys()
    assert public == stock_modules().keys() - {"_thread"}
    known = {name: names for name, names in stock_modules().items() if names}
    code = f"for name in {[*ALIASES]}: __import__(name)\n"
    code += f"print({{n: {{a for a in dir(__import__(n)) if a[0] != '_'}} for n in {[*known]}}})"
    assert eval(pico.execute(code)) == known | {"hashlib": known["hashlib"] | newer}
    assert {*eval(pico.execute("print(dir(str) + dir(int))"))}.isdisjoint(LACKING_METHODS)
