"""The page plays the same game as the simulator, from one file."""

import functools
import http.server
import threading
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

from picoslope.game.routes import ToEndless, ToLab
from picoslope.kit.own_game import OwnGame
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.micropython.clock import Clock
from picoslope_tools.build.assets import game_data
from picoslope_tools.games.source import GameSource
from picoslope_tools.script import parse_script
from picoslope_tools.sources import worlds
from support.paths import ROOT
from support.playing import Session, proof

pytestmark = pytest.mark.browser

HEAR = """() => {
    globalThis.heard = [];
    Object.assign(Buzzer.prototype, { wake() {}, tone: (hertz) => heard.push(hertz) });
}"""


def assert_same_film(ours, theirs):
    assert len(set(theirs)) > len(theirs) // 10
    assert [tick for tick, frame in enumerate(theirs) if ours[tick] != frame] == []


@pytest.mark.parametrize("level", [levels[3] for levels in worlds().values()])
def test_a_proof_run_has_cpythons_pixels_on_every_tick_and_its_notes(open_tab, ours, level):
    tab, session = open_tab(f"{ours}#level={level}"), Session(level)
    tab.page.evaluate(HEAR)
    keys = proof(level) + bytes(120)
    assert_same_film(tab.film(keys), session.film(keys))
    assert session.shows("RETRY")
    assert tab.page.evaluate("heard") == [hertz for _, hertz in session.tones]


@pytest.mark.parametrize(
    ("link", "route", "keys"),
    [
        ("", None, ".*100 A .*9 A .*9 R*60 U .*9"),
        ("#seed=0042", ToEndless(42), ".*30 A*70 .*50 A*70 .*50"),
        ("?utm_source=mail&seed=7", ToEndless(7), ".*30 A*70"),
        ("#lab", ToLab(), ".*9 R*30 A .*60"),
    ],
    ids=["title", "seed", "query", "lab"],
)
def test_a_link_leads_to_the_same_scene_as_in_the_simulator(open_tab, ours, link, route, keys):
    tab = open_tab(ours + link)
    assert_same_film(tab.film(keys), Session(first=route).film(keys))
    assert not tab.messages


@pytest.mark.parametrize(
    ("example", "script"),
    [("platformer", "A R*155 RA*25 R*120"), ("pinball", "LR*10 .*14 " * 14), ("bike.py", "A*300")],
    ids=["platformer", "pinball", "bike"],
)
def test_a_game_of_ones_own_has_cpythons_pixels_too(open_tab, make_page, example, script):
    source = GameSource.read(ROOT / "examples" / example)
    game = OwnGame(HostBoard(game_data() | source.files), source.load(Clock()))
    keys = parse_script(script)
    frames = []
    for buttons in keys:
        game.update(buttons)
        game.scene.draw(game.frame)
        frames.append(bytes(game.frame))
    assert_same_film(open_tab(make_page("--game", source.place)).film(keys), frames)


@pytest.fixture
def path(ours):
    return Path(url2pathname(urlparse(ours).path))


@pytest.fixture
def site(path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=path.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{path.name}"
        server.shutdown()


@pytest.mark.parametrize("served", [False, True], ids=["from disk", "from a static host"])
def test_it_plays_by_itself_with_real_keys_and_makes_no_request(open_tab, ours, site, served):
    address = site if served else ours
    tab = open_tab(address, real_time=True)
    tab.wait_until(lambda: tab.sprite("logo"))
    tab.page.keyboard.press("Space")
    tab.wait_until(lambda: tab.shows("CAMPAIGN"))
    tab.page.keyboard.press("z")
    tab.wait_until(lambda: tab.shows("RIGHT: WALK"))
    assert (tab.requests, tab.messages) == ([address], "")


def test_it_is_under_2_mb_and_shows_micropythons_notice(open_tab, ours, path):
    assert path.stat().st_size < 2_000_000
    text = open_tab(ours).click("About").page.get_by_role("dialog").inner_text()
    assert "Damien P. George" in text
    assert "Permission is hereby granted" in text
