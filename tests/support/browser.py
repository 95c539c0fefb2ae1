"""The page, in headless Chromium."""

import os
import shutil
import time
from pathlib import Path

from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.progress_file import unpack_progress
from picoslope_tools.script import parse_script
from support.screens import find_sprite, find_text

DRIVER = Path(__file__).with_name("driver.js")
PHONE = {"is_mobile": True, "has_touch": True, "device_scale_factor": 3}
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); },
})"""
FILL = """for (let size = 1 << 22, key = 0; size; ) {
    try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
}"""
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def find_chromium():
    names = [os.environ.get("PICOSLOPE_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Tab:
    """Unless it runs in `real_time`, a tick passes only when the test plays it."""

    def __init__(self, context, address, before="", real_time=False):
        self.page = page = context.new_page()
        self.faults, self.requests, self.printed = [], [], []
        self._thumbs, self._cdp = {}, None
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("console", lambda message: self.printed.append(message.text))
        driver = DRIVER.read_text("utf-8")
        if real_time:
            driver = f"const real = requestAnimationFrame; {driver}; requestAnimationFrame = real"
        page.add_init_script(f"{before};{driver}")
        page.goto(address)
        if not real_time:
            self._wait_until_ready()

    def _wait_until_ready(self):
        self.wait_for("driver.isReady() || document.querySelector('[data-topic=stopped]')")
        assert self.page.evaluate("driver.isReady()"), self.messages

    def wait_for(self, expression):
        self.page.wait_for_function(expression, polling=10)

    def wait_until(self, done):
        give_up = time.monotonic() + 30
        while not done():
            assert time.monotonic() < give_up, self.messages
            self.page.wait_for_timeout(10)

    def reload(self):
        self.page.reload()
        self._wait_until_ready()
        return self

    def _play(self, script, filming):
        keys = list(parse_script(script) if isinstance(script, str) else script)
        return self.page.evaluate("(given) => driver.play(...given)", [keys, filming])

    def press(self, script):
        self._play(script, False)
        return self

    def tap(self, buttons):
        return self.press(" ".join(f"{button} ." for button in buttons))

    def film(self, script):
        return [bytes.fromhex(frame) for frame in self._play(script, True)]

    @property
    def frame(self):
        return bytes.fromhex(self.page.evaluate("driver.frame()"))

    def shows(self, text):
        return find_text(self.frame, text)

    def sprite(self, name):
        return find_sprite(self.frame, name)

    @property
    def messages(self):
        return "\n".join(self.page.locator("#messages > div > p").all_text_contents())

    def drop(self, name, data):
        """Returns once the page has read it."""
        self.page.evaluate("""() => {
            const open = (globalThis.realOpenFile ??= openFile);
            globalThis.opened = false;
            openFile = (...given) => open(...given).finally(() => (opened = true));
        }""")
        self.page.evaluate(DROP, [name, list(data)])
        self.wait_for("opened")
        return self

    def click(self, name):
        self.page.get_by_role("button", name=name).dispatch_event("click")
        return self

    def touch(self, *names):
        """Have a thumb on each of these buttons, and on no other. One that can slide, slides."""
        wanted = {}
        for name in names:
            box = self.page.get_by_role("button", name=name, exact=True).bounding_box()
            thumb = int(name in ("A", "B"))
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            wanted[thumb] = {"id": thumb, "x": x, "y": y}
        self._cdp = self._cdp or self.page.context.new_cdp_session(self.page)
        for kind, points in (
            ("touchEnd", [it for thumb, it in self._thumbs.items() if thumb not in wanted]),
            ("touchMove", [it for thumb, it in wanted.items() if thumb in self._thumbs]),
            ("touchStart", list(wanted.values()) if wanted.keys() - self._thumbs.keys() else []),
        ):
            if points:
                self._cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self._thumbs = wanted
        return self

    def save_progress(self, path):
        with self.page.expect_download() as download:
            self.click("Save progress")
        download.value.save_as(path)
        return path

    def saved(self, folder):
        """What Save progress writes, as a store."""
        text = self.save_progress(folder / "saved.json").read_text("utf-8")
        return Memory(unpack_progress(text, ""))
