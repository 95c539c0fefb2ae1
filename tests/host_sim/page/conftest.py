import functools
import http.server
import threading
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import sync_playwright

from picoslope_tools.cli import main
from support.browser import Tab, find_chromium
from support.games import write_game

# It shows how many ticks it has run, and then the buttons that it was given in each.
PROBE = """
from picoslope.audio import make_sound

class Game:
    def __init__(self, kit):
        self.kit = kit
        self.seen = bytearray()
        kit.sound.play_tune(make_sound("440*200"))

    def update(self, buttons):
        self.seen.append(buttons)

    def draw(self, frame):
        frame[:2] = len(self.seen).to_bytes(2, "big")
        last = self.seen[-1000:]
        frame[2 : 2 + len(last)] = last
"""


@pytest.fixture(scope="session")
def make_page(tmp_path_factory):
    """Runs `picoslope web`, and returns the page's address. `files` is a game's."""

    def make(*options, files=None, name="mine"):
        folder = tmp_path_factory.mktemp("page")
        if files:
            options += ("--game", write_game(files, folder / name))
        assert main(["web", "--out", str(folder / "page.html"), *map(str, options)]) == 0
        return (folder / "page.html").as_uri()

    return make


@pytest.fixture(scope="session")
def ours(make_page):
    return make_page()


@pytest.fixture(scope="session")
def probe(make_page):
    return make_page(files={"game.py": PROBE})


@pytest.fixture(scope="module")
def chromium():
    """Gives a browser for a display of some density.

    Emulating the density is not enough: boxes would then be laid out on whole CSS pixels.
    """
    with sync_playwright() as playwright:
        yield functools.cache(
            lambda density: playwright.chromium.launch(
                executable_path=find_chromium(), args=[f"--force-device-scale-factor={density}"]
            )
        )


@pytest.fixture
def open_tab(chromium):
    """Each tab is in a new browser, unless it is `beside` another. None may meet a fault."""
    tabs = []

    def opened(address, beside=None, before="", real_time=False, **device):
        browser = chromium(device.get("device_scale_factor", 1))
        context = beside.page.context if beside else browser.new_context(**device)
        tabs.append(Tab(context, address, before, real_time))
        return tabs[-1]

    yield opened
    for context in {tab.page.context for tab in tabs}:
        context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture(scope="session")
def hosted(ours):
    """Our page, on a static host."""
    folder = url2pathname(urlsplit(ours).path).removesuffix("page.html")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/page.html"
        server.shutdown()
