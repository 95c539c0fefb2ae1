"""What the editor, and a tick of the game, cost in headless Chromium. Run `make bench-page`."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import page_editor
from playwright.sync_api import Browser, sync_playwright

from picoslope_tools import cli
from picoslope_tools.script import read_proof
from picoslope_tools.sources import built_in_levels

DRIVER = Path(__file__).parent.parent / "tests" / "support" / "driver.js"
HEADING = """\
| CPU | Start, s | Ticks | Median, ms | 99th percentile | Worst | Ticks over 1/60 s |
|---|---|---|---|---|---|---|"""


def row(browser: Browser, address: str, levels: list[str], slowing: int) -> str:
    """A tick is all that the page does at a refresh: the buttons, the game, and the canvas."""
    page = browser.new_page()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowing})
    page.add_init_script(path=DRIVER)
    page.goto(address)
    page.wait_for_function("driver.isReady()", polling=10)
    start = page.evaluate("performance.now()") / 1000
    ticks = []
    for level in levels:
        page.goto(f"{address}#level={level}")
        page.wait_for_timeout(100)  # for it to hear of the new link
        keys = list(read_proof(built_in_levels()[level]) or b"")
        ticks += page.evaluate("(keys) => driver.play(keys, false)", keys)
    page.close()
    times = np.array(ticks)
    cells = (
        "Full speed" if slowing == 1 else f"Slowed {slowing} times",
        f"{start:.1f}",
        f"{len(times):,}",
        *(f"{it:.1f}" for it in np.percentile(times, (50, 99, 100))),
        f"{np.count_nonzero(times > 1000 / 60):,}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="their names (default: all)")
    levels = parser.parse_args().levels or list(built_in_levels())
    if unknown := set(levels) - set(built_in_levels()):
        parser.error(f"{min(unknown)} is not a level that `picoslope check` lists")
    chromium = shutil.which(os.environ.get("PICOSLOPE_CHROMIUM", "chromium"))
    if not chromium:
        parser.error("put chromium on PATH, or set $PICOSLOPE_CHROMIUM")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        out = Path(folder, "page.html")
        if status := cli.main(["web", "--out", str(out)]):
            raise SystemExit(status)
        browser = playwright.chromium.launch(executable_path=chromium)
        print(f"Chromium {browser.version}\n\n{page_editor.HEADING}")
        is_in_time = [page_editor.report(browser, out.as_uri(), slowing) for slowing in (1, 4)]
        print(f"\n{HEADING}")
        for slowing in (1, 4):
            print(row(browser, out.as_uri(), levels, slowing), flush=True)
    if not all(is_in_time):
        raise SystemExit("The editor is over its budget.")


if __name__ == "__main__":
    main()
