"""What people bring to the page: levels, links and games, good and bad."""

import numpy as np
import pytest

from picoslope_sim.micropython.clock import Clock
from picoslope_sim.micropython.importer import Importer, Source
from picoslope_tools.cli import main
from support.games import game_that
from support.paths import FIXTURES
from support.playing import FINISH, Session, course
from support.viper import VIPER
from support.worlds import World

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_level_that_was_compiled_and_dropped_plays_and_joins_the_menu(open_tab, ours, tmp_path):
    level = tmp_path / "download (1).lvl"
    assert main(["new", str(tmp_path / "Côte Sud.tmx")]) == 0
    assert main(["compile", str(tmp_path / "Côte Sud.tmx"), "--out", str(level)]) == 0
    tab = open_tab(ours).drop(level.name, level.read_bytes())
    keys = "R*45 RD*90"
    assert tab.film(keys) == Session(level.read_bytes()).film(keys)
    assert tab.drop("course", course()).press(FINISH).click("Close").shows("RETRY")
    tab.page.evaluate("location.hash = 'level=cote-sud'")
    tab.wait_until(lambda: not tab.press(".").shows("RETRY"))
    assert not tab.messages


def test_a_bad_file_gets_a_message_and_the_game_goes_on(open_tab, ours):
    tab, session = open_tab(ours + "#level=rollers"), Session("rollers")
    good = course()
    no_start = World(np.ones((20, 20), bool)).data
    for name, data, words in [
        ("a.lvl", good[:-9], "Cannot play a.lvl: it is cut short"),
        ("a.lvl", good[:50] + b"?" + good[51:], "it is damaged"),
        ("a.lvl", good[:4] + b"\x09" + good[5:], "needs a newer picoslope"),
        ("a.lvl", no_start, "it has no start"),
        ("a.lvl", b"", "it is not a picoslope level"),
        ("a.png", (FIXTURES / "saves-1.png").read_bytes(), "run picoslope compile"),
        ("a.json", b'{"picoslope progress": 1, "files": {"progress.txt": "7', "cut short"),
        ("a.json", b'{"picoslope progress": 1, "files": {"progress.txt": "70"}}', "is damaged"),
        ("a.json", b'{"picoslope progress": 1, "files": [3]}', "damaged"),
        ("a.json", b'{"picoslope progress": 2}', "from a newer picoslope"),
        (MARKUP, b"", MARKUP),
    ]:
        assert words in tab.drop(name, data).messages
        assert tab.film("R*5") == session.film("R*5")
    assert tab.page.locator("img").count() == 0


def test_a_bad_link_gets_a_message_and_the_title(open_tab, ours):
    tab = open_tab(f"{ours}#level={MARKUP}")
    assert f'no level called "{MARKUP}"' in tab.messages
    for link, words in [
        ("seed=10000", "from 0 to 9999"),
        ("seed=-1", '"-1"'),
        ("seed=", "from 0 to 9999"),
        ("level=../art/font", "no level called"),
        ("level=%E0%A4", "no level called"),
        ("level=own/rollers", "no level called"),
        ("lab&seed=1", "more than one place"),
        ("labs", "#level=NAME"),
    ]:
        tab.page.evaluate("(link) => { location.hash = link }", link)
        tab.wait_until(lambda words=words: words in tab.messages)
    assert tab.press(".*30").sprite("logo")


def test_the_page_carries_the_users_levels_and_a_link_names_one(open_tab, make_page, tmp_path):
    (tmp_path / "Big Cave.lvl").write_bytes(course())
    tab = open_tab(make_page("--levels", tmp_path) + "#level=Big%20Cave")
    assert tab.film("R*60") == Session(course()).film("R*60")


def test_an_exception_is_shown_by_the_games_own_lines_and_it_can_start_again(open_tab, make_page):
    files = {
        "game.py": game_that(
            top="from parts import quick\nfrom picoslope.engine import *\nSTARTS = []",
            start="STARTS.append(World); self.kit = kit",
            update="quick.act(self.kit, buttons)",
            draw="frame[0] = len(STARTS)",
        ),
        "parts/quick.py": f"""
            # A comment, which rewriting drops.

            @micropython.viper
            def stray(data: ptr8, at: int):
                data[at] = 0

            def act(kit, buttons):
                if buttons == 1:
                    stray(bytearray(4), 9)
                if buttons == 2:
                    raise ValueError({MARKUP!r})
                if buttons == 4:
                    kit.level("nowhere")
                if buttons == 8:
                    act(kit, buttons)
                if buttons == 16:
                    raise SystemExit
            """,
    }
    tab = open_tab(make_page(files=files, name=MARKUP))
    for key, parts in [
        ("L", ["IndexError", "game.py, line 10, in update", "parts/quick.py, line 5, in stray"]),
        ("R", [f"ValueError: {MARKUP}", "parts/quick.py, line 11, in act"]),
        ("U", ["no level is called nowhere", "parts/quick.py, line 13, in act"]),
        ("D", ["RuntimeError", "parts/quick.py, line 15, in act"]),
        ("A", ["The game has ended."]),
    ]:
        text = tab.tap(key).messages
        assert [part for part in parts if part not in text] == []
        assert "/lib/" not in text and text.count("\n") < 5
        assert tab.click("Start again").press(".*3").frame[0] == 1
        assert not tab.messages
    assert "has its own levels" in tab.drop("a.lvl", course()).messages
    assert tab.page.locator("img").count() == 0


def test_a_game_of_one_file_that_cannot_start_says_why(open_tab, make_page, tmp_path):
    (tmp_path / "golf.py").write_text(game_that(top="import machine"))
    tab = open_tab(make_page("--game", tmp_path / "golf.py"))
    assert "no module named 'machine'\ngolf.py, line 1" in tab.messages


def test_a_games_viper_gives_what_it_does_in_the_simulator(open_tab, make_page, capsys):
    locked = "import micropython\nmicropython.heap_lock()\n"
    tab = open_tab(make_page(files={"game.py": game_that(top=locked + VIPER)})).press(".")
    capsys.readouterr()
    Importer({"a": Source("a.py", VIPER, False)}, Clock(), {}).load("a")
    assert (tab.printed, tab.messages) == (capsys.readouterr().out.splitlines(), "")


def test_a_games_modules_come_before_micropythons_and_the_pages(open_tab, make_page):
    names = ("random", "html", "copy", "json")
    top = f"import {', '.join(names)}"
    draw = f"frame[0] = {' + '.join(f'{name}.ONE' for name in names)}"
    files = {f"{name}.py": "ONE = 1" for name in names}
    game = game_that(top=top, start="kit.saved.put('a', 1)", draw=draw)
    tab = open_tab(make_page(files=files | {"game.py": game})).press(".")
    assert (tab.frame[0], tab.messages) == (4, "")
