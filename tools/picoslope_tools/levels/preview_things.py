"""Draws a level's things, and its own objects, on its preview."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from picoslope.engine import Level
from picoslope.engine.terrain import things
from picoslope.engine.terrain.things import Thing, read_things
from picoslope_tools.levels.read.things.building import FINE_TURN
from picoslope_tools.levels.read.things.painted import COLOURS
from picoslope_tools.levels.read.things.records import shape_pixels

Colour = tuple[int, int, int]

PATH = (200, 30, 150)
OWN = (0, 130, 130)
_NAMES = {
    things.MOVER: "mover",
    things.CRUMBLING: "crumbling",
    things.BREAKABLE: "breakable",
    things.SEESAW: "seesaw",
    things.BOULDER: "boulder",
    things.CREATURE: "creature",
}


def show_things(image: Image.Image, level: Level, scale: int) -> dict[str, Colour]:
    """Returns what to add to the legend."""
    pen = _Pen(image, scale)
    key: dict[str, Colour] = {}
    found = list(read_things(level.things))
    for thing in found:
        name = _NAMES[thing.kind]
        key[name] = COLOURS[name]
        pen.thing(thing, COLOURS[name])
    for thing in found:
        if pen.reach(thing):
            key["path or reach"] = PATH
    for each in level.objects:
        key["own object"] = OWN
        if each.points:
            pen.line(each.points, OWN)
        else:
            pen.box(each.left, each.top, each.width, each.height, None, OWN)
        pen.label(each.left, each.top, each.kind, OWN)
    return key


class _Pen:
    """Draws in the level's own pixels."""

    def __init__(self, image: Image.Image, scale: int) -> None:
        self._pen = ImageDraw.Draw(image)
        self._scale = scale
        self._font = ImageFont.load_default()

    def thing(self, thing: Thing, colour: Colour) -> None:
        left, top, width, height = thing.left, thing.top, thing.width, thing.height
        if thing.shape:
            pixels = shape_pixels(thing)
            if thing.flags & things.ONE_WAY:  # striped, under its top edge
                under_a_top = np.pad(pixels, ((1, 0), (0, 0)))[:-1]
                pixels &= ~(under_a_top & (np.arange(width) % 4 > 1))
            stencil = Image.fromarray(pixels.repeat(self._scale, 0).repeat(self._scale, 1))
            self._pen.bitmap((left * self._scale, top * self._scale), stencil, colour)
        elif thing.kind == things.BOULDER:
            edge = "red" if thing.flags & things.DEADLY else "black"
            self._pen.ellipse(self._corners(left, top, width, height), colour, edge)
        else:
            self.box(left, top, width, height, colour, (0, 0, 0))
            self.label(left, top, thing.name, (0, 0, 0))

    def reach(self, thing: Thing) -> bool:
        """Its path, its sweep or what releases it. Returns whether it has any."""
        x, y = thing.left + thing.width / 2, thing.top + thing.height / 2
        if thing.kind == things.SEESAW:
            for angle in (-thing.first, thing.second):
                radians = angle * math.tau / FINE_TURN
                across, down = (of(radians) * thing.width / 2 for of in (math.cos, math.sin))
                self.line([(x - across, thing.top - down), (x + across, thing.top + down)], PATH)
            return True
        if thing.kind == things.BOULDER and thing.first:
            self.line([(x - thing.first, y), (x + thing.first, y)], PATH)
            for end in (x - thing.first, x + thing.first):
                self.line([(end, y - 3), (end, y + 3)], PATH)
            return True
        stops = [(0, 0), *((across, down) for _, across, down in thing.path())]
        places = [stop for at, stop in enumerate(stops) if at and stop != stops[at - 1]]
        self.line([(x + across, y + down) for across, down in [(0, 0), *places]], PATH)
        for at, (across, down) in enumerate(places):
            if places[at - 1] == places[(at + 1) % len(places)] and (across or down):  # it turns
                self.box(
                    thing.left + across, thing.top + down, thing.width, thing.height, None, PATH
                )
        return bool(places)

    def line(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        self._pen.line([(x * self._scale, y * self._scale) for x, y in points], colour)

    def box(
        self, left: int, top: int, width: int, height: int, fill: Colour | None, edge: Colour
    ) -> None:
        if not width and not height:  # a point
            left, top, width, height = left - 1, top - 1, 2, 2
        self._pen.rectangle(self._corners(left, top, width or 1, height or 1), fill, edge)

    def label(self, left: int, top: int, words: str, colour: Colour) -> None:
        corner = left * self._scale, max(0, top * self._scale - 13)
        self._pen.text(corner, " ".join(words.split())[:24], colour, self._font)

    def _corners(self, left: int, top: int, width: int, height: int) -> list[int]:
        scale = self._scale
        return [left * scale, top * scale, (left + width) * scale - 1, (top + height) * scale - 1]
