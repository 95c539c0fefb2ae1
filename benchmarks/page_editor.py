"""How soon Play starts after an edit, and whether drawing keeps up. page_ticks.py runs this."""

import math

import numpy as np
from playwright.sync_api import Browser, Page

HEADING = """\
| CPU | First Play, s | Later ones | At 20,000 px | A move, ms: median | Worst | Lifting |
|---|---|---|---|---|---|---|"""
_PLAY_BUDGET = 0.5  # seconds, at full speed
_MOVE_BUDGET = 1000 / 60  # ms, at the median and at full speed
_PHONE = {"width": 390, "height": 760}
# Times each event until its drawing is on the canvas, which reading a pixel waits for.
_STOPWATCH = """for (const type of ["pointermove", "pointerup"]) {
    let began;
    (globalThis.times ??= {})[type] = [];
    addEventListener(type, () => (began = performance.now()), true);
    addEventListener(type, ({ target, buttons }) => {
        if (!target.getContext || (type === "pointermove" && !buttons)) return;
        target.getContext("2d").getImageData(0, 0, 1, 1);
        times[type].push(performance.now() - began);
    });
}"""
_PLAY = """async () => {
    const began = performance.now();
    const { putImageData } = CanvasRenderingContext2D.prototype;
    await new Promise((shown) => {
        CanvasRenderingContext2D.prototype.putImageData = shown;  // the game's first picture
        document.querySelector("#play").click();
    });
    CanvasRenderingContext2D.prototype.putImageData = putImageData;
    return (performance.now() - began) / 1000;
}"""
# In each 2,000 px: every kind of stroke, of material and of thing.
_BUSY = """\
line one_way 200,150 260,130 330,160 400,140
line ice 500,120 600,160 700,120
paint thorns 900,230 930,240 6
hill ice 1000,220 1100,290 1200,220
hill spring 1200,220 1230,220
erase 1300,200 1350,280 1420,240 12
loop boost 1600,160 24
lift 100,190 100,130
seesaw 800,160 32
wheel 1750,140 40
boulder 1850,120
creature 420,150 48
checkpoint 1500,100
gem 300,120"""


def busy_level(width: int) -> str:
    """Hills from end to end, with all else that a sketch can have."""
    xs = range(0, width + 1, 40)
    hill = [f"{x},{round(230 + 45 * math.sin(x / 70) + 25 * math.sin(x / 173))}" for x in xs]
    lines = ["picoslope sketch 1", f"hill {' '.join(hill)}", "start 20,99", f"goal {width - 30},99"]
    for left in range(0, width, 2000):
        for line in _BUSY.splitlines():
            parts = [word.partition(",") for word in line.split()]
            lines.append(" ".join(f"{int(x) + left},{y}" if y else x for x, _, y in parts))
    return "\n".join([*lines, "end"])


def report(browser: Browser, address: str, slowing: int) -> bool:
    """Prints a row. Returns whether it keeps to the budgets."""
    page = _open(browser, address, 2000, slowing)
    plays = [_edit_and_play(page, turn) for turn in range(5)]
    page.close()
    page = _open(browser, address, 20_000, slowing)
    for turn in range(4):
        _draw_a_hill(page, turn)
    times = page.evaluate("times")
    long_play = page.evaluate(_PLAY)
    page.close()
    move = np.median(times["pointermove"])
    cells = (
        "Full speed" if slowing == 1 else f"Slowed {slowing} times",
        *(f"{it:.2f}" for it in (plays[0], max(plays[1:]), long_play)),
        *(f"{it:.1f}" for it in (move, max(times["pointermove"]), max(times["pointerup"]))),
    )
    print(f"| {' | '.join(cells)} |", flush=True)
    return bool(max(plays) <= _PLAY_BUDGET * slowing and move <= _MOVE_BUDGET * slowing)


def _open(browser: Browser, address: str, width: int, slowing: int) -> Page:
    page = browser.new_page(viewport=_PHONE, device_scale_factor=3)  # type: ignore[arg-type]
    page.add_init_script(_STOPWATCH)
    page.goto(f"{address}#edit")
    page.wait_for_selector("#editor")
    file = {"name": "busy.sketch", "mimeType": "text/plain", "buffer": busy_level(width).encode()}
    page.set_input_files("input[type=file]", file)  # type: ignore[arg-type]
    page.wait_for_function("document.querySelector('#name').value === 'untitled'")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowing})
    return page


def _draw_a_hill(page: Page, turn: int) -> None:
    page.mouse.move(60, 400)
    page.mouse.down()
    for x in range(60, 330, 6):
        page.mouse.move(x, 400 + 30 * math.sin(x / 40 + turn))
    page.mouse.up()


def _edit_and_play(page: Page, turn: int) -> float:
    _draw_a_hill(page, turn)
    seconds: float = page.evaluate(_PLAY)
    page.get_by_role("button", name="Edit", exact=True).click()
    return seconds
