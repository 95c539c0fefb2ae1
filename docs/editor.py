"""Draws docs/editor.png: the editor on a computer and on a phone, and a ride. It needs Chromium."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from picoslope_tools import cli
from picoslope_tools.script import parse_script

ROOT = Path(__file__).parent.parent
# The window's size, the example to open, the run to try, and the place in the picture.
VIEWS = (
    ((1060, 620), "", "R*50 RD*170", 0),
    ((375, 620), "switchback", "R*40 D*330", 1072),
)

sheet = Image.new("RGB", (1834, 620), "white")
with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    out = Path(folder, "page.html")
    if status := cli.main(["web", "--out", str(out)]):
        raise SystemExit(status)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for (width, height), example, keys, left in VIEWS:
        page = browser.new_page(viewport={"width": width, "height": height}, has_touch=width < 500)
        page.add_init_script(path=ROOT / "tests/support/driver.js")
        page.goto(f"{out.as_uri()}#edit")
        page.wait_for_function("driver.isReady()", polling=10)
        if example:
            page.set_input_files("input[type=file]", ROOT / f"examples/sketches/{example}.sketch")
        page.get_by_role("button", name="Play").click()
        page.wait_for_selector("#ride")
        script = list(parse_script(keys))
        page.evaluate("(keys) => driver.play(keys, false)", script[:150])
        sheet.paste(Image.open(io.BytesIO(page.screenshot())), (1459, 0))
        page.evaluate("(keys) => driver.play(keys, false)", script[150:])
        page.get_by_role("button", name="Edit").click()
        sheet.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
sheet.save(Path(__file__).with_name("editor.png"), optimize=True)
