"""The page's editor, worked as a person works it."""

import itertools
import math
import random

from picoslope_sim.sketch.text import read_sketch

_STEP = 9  # px of the screen, from one event of a drag to the next


class Hand:
    """It has a finger if the tab is a phone's, and otherwise a mouse. Places are on the canvas."""

    def __init__(self, tab):
        self.tab, self.page = tab, tab.page
        self._has_finger = self.page.evaluate("navigator.maxTouchPoints > 0")
        self._cdp = self.page.context.new_cdp_session(self.page)
        self._random = random.Random(1)

    def press(self, *names):
        self.page.bring_to_front()
        for name in names:
            within = self.page.locator("dialog[open]")
            within = within if within.count() else self.page
            button = within.get_by_role("button", name=name, exact=True)
            button.tap() if self._has_finger else button.click()
        return self

    def drag(self, *corners, shake=0):
        self.page.bring_to_front()
        places = [corners[0]]
        for start, end in itertools.pairwise(corners):
            count = math.ceil(math.dist(start, end) / _STEP)
            for step in range(1, count + 1):
                place = (a + (b - a) * step / count for a, b in zip(start, end, strict=True))
                places.append([it + self._random.uniform(-shake, shake) for it in place])
        places = [self._on_screen(*place) for place in places]
        if self._has_finger:
            return self._touch([[place] for place in places])
        self.page.mouse.move(*places[0])
        self.page.mouse.down()
        for place in places[1:]:
            self.page.mouse.move(*place)
        self.page.mouse.up()
        return self

    def pinch(self, *moments):
        """Each has the places of two fingers."""
        return self._touch([[self._on_screen(*it) for it in places] for places in moments])

    def _touch(self, moments):
        for at, places in enumerate([*moments, []]):
            points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(places)]
            kind = "touchEnd" if not places else "touchMove" if at else "touchStart"
            self._cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return self

    def _on_screen(self, x, y):
        """From the middle of the canvas."""
        if not hasattr(self, "_box"):
            self._box = self.page.locator("#sheet canvas").bounding_box()
        box = self._box
        return box["x"] + box["width"] / 2 + x, box["y"] + box["height"] / 2 + y

    def ride(self, button="Play"):
        if button:
            self.press(button)
        self.tab.wait_for("document.body.classList.contains('riding')")
        return self.tab

    def download(self, *names):
        with self.page.expect_download() as download:
            self.press(*names)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def link(self):
        self.press("Share")
        box = self.page.get_by_role("textbox", name="Link")
        box.wait_for()
        link = box.input_value()
        self.press("Close")
        return link

    @property
    def text(self):
        """Of the sketch that is open."""
        text = self.download("Levels", "Save .sketch")[1].decode()
        self.press("Close")
        return text

    def items(self, kind):
        return [item for item in read_sketch(self.text).items if item.kind == kind]

    @property
    def levels(self):
        self.press("Levels")
        names = self.page.locator("#menu li span").evaluate_all(
            "(all) => all.map((it) => it.firstChild.textContent)"
        )
        self.press("Close")
        return names

    @property
    def picture(self):
        return self.page.evaluate("document.querySelector('#sheet canvas').toDataURL()")

    def count_pixels(self, red, green, blue):
        return self.page.evaluate(
            """(colour) => {
                const canvas = document.querySelector("#sheet canvas");
                const { width, height } = canvas;
                const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
                return new Uint32Array(data.buffer).filter((it) => it === colour).length;
            }""",
            int.from_bytes(bytes([red, green, blue, 255]), "little"),
        )
