"""Draws docs/page.png: the page on a computer, and on a phone both ways up. It needs Chromium."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from picoslope_tools import cli
from picoslope_tools.script import read_proof
from picoslope_tools.sources import built_in_levels

DRIVER = Path(__file__).parent.parent / "tests" / "support" / "driver.js"
# The window's size, whether it is a phone's, the level and tick, and the place in the picture.
VIEWS = (
    ((1000, 560), False, "round-trip", 817, (0, 0)),
    ((300, 560), True, "swoop", 818, (1012, 0)),
    ((720, 300), True, "tipping-point", 448, (296, 572)),
)

sheet = Image.new("RGB", (1312, 872), "white")
with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    out = Path(folder, "page.html")
    if status := cli.main(["web", "--out", str(out)]):
        raise SystemExit(status)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for (width, height), is_phone, level, ticks, place in VIEWS:
        page = browser.new_page(viewport={"width": width, "height": height}, has_touch=is_phone)
        page.add_init_script(path=DRIVER)
        page.goto(f"{out.as_uri()}#level={level}")
        page.wait_for_function("driver.isReady()", polling=10)
        keys = (read_proof(built_in_levels()[level]) or b"")[:ticks]
        page.evaluate("(keys) => driver.play(keys, false)", list(keys))
        sheet.paste(Image.open(io.BytesIO(page.screenshot())), place)
sheet.save(Path(__file__).with_name("page.png"), optimize=True)
