"""Draws a picture of a whole level."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from picoslope.engine import Level, Tuning
from picoslope.engine.maths.trig import TURN
from picoslope.engine.terrain import things, tiles
from picoslope.engine.terrain.base import LAYER_0, LAYER_1
from picoslope.engine.terrain.thing_records import Thing
from picoslope_tools.levels import angles, shapes
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.planes import ledge_tops, plane_pixels, terrain_pixels
from picoslope_tools.levels.read.canvas import MARK_NAMES
from picoslope_tools.levels.read.pictures import COLOURS
from picoslope_tools.levels.read.things import painted
from picoslope_tools.levels.read.things.records import KINDS, shape_pixels

Colour = tuple[int, int, int]

SKY = (244, 244, 240)
GROUND = (60, 62, 70)
STEEP = (255, 72, 40)
PATH = (200, 30, 150)
OWN = (0, 130, 130)
_PLANES = {
    tiles.ICY: "ice",
    tiles.SPRINGS: "spring",
    tiles.BOOSTS: "boost",
    tiles.HAZARDS: "hazard",
    tiles.GATES: "gate",
}
_THINGS = painted.COLOURS | {"turning": (70, 150, 200), "wind_zone": (0, 170, 220)}
_ICE_DEPTH = 4  # px. Deeper than that, a compiled level does not say exactly what is ice
_LEGEND = 16  # px, for each of its rows
_NAMES = {kind: name for name, kind in KINDS.items()}


def steep_faces(solid: Mask) -> Mask:
    """The surface pixels of floors and walls on which a body cannot stand."""
    xs, ys, radians = angles.face_angles(solid)
    slope = np.abs(radians)
    chosen = (slope > Tuning().max_climb * math.tau / 256) & (slope < math.radians(95))
    steep = np.zeros_like(solid)
    steep[ys[chosen], xs[chosen]] = True
    return steep


def _skin(solid: Mask, depth: int) -> Mask:
    inner = solid
    for _ in range(depth):
        wide = np.pad(inner, 1, mode="edge")
        inner = inner & wide[:-2, 1:-1] & wide[2:, 1:-1] & wide[1:-1, :-2] & wide[1:-1, 2:]
    return solid & ~inner


def _over_artwork(rgb: NDArray[np.uint8], artwork: Image.Image) -> NDArray[np.uint8]:
    """The artwork is pale, with the level as a tint over it that has a firm outline."""
    paper = Image.new("RGBA", artwork.size, SKY)
    pale = Image.blend(Image.alpha_composite(paper, artwork), paper, 0.3).convert("RGB")
    tinted = np.asarray(Image.blend(pale, Image.fromarray(rgb), 0.5))
    drawn = (rgb != SKY).any(axis=2)
    shown = np.where(drawn[..., np.newaxis], tinted, np.asarray(pale))
    outline = _skin(drawn, 2)
    shown[outline] = rgb[outline]
    return shown


def draw_preview(data: bytes, scale: int, artwork: Image.Image | None = None) -> Image.Image:
    """`artwork` goes underneath, and is in RGBA at the same scale."""
    level = Level(data)
    layer_0 = terrain_pixels(level.terrain, LAYER_0).astype(bool)
    layer_1 = plane_pixels(level.terrain, LAYER_1)
    rgb = np.full((*layer_0.shape, 3), SKY, dtype=np.uint8)
    rgb[layer_0] = GROUND
    key = {"too steep to walk": STEEP}

    def colour(mask: Mask, name: str) -> None:
        if mask.any():
            rgb[mask] = key[name] = COLOURS[name]

    steep = steep_faces(layer_0)
    if layer_1 is not None:
        colour(layer_0 & ~layer_1, "layer_0")
        colour(layer_1 & ~layer_0, "layer_1")
        steep |= steep_faces(layer_1)
    for number, name in _PLANES.items():
        if (plane := plane_pixels(level.terrain, number)) is not None:
            colour(plane & _skin(layer_0, _ICE_DEPTH) if name == "ice" else plane, name)
    for x, top in ledge_tops(level.terrain):
        rgb[top : top + 3, x : x + 1] = key["one_way"] = COLOURS["one_way"]
    beside = np.pad(steep, ((0, 0), (1, 1)))
    rgb[steep | (beside[:, :-2] | beside[:, 2:]) & (rgb == GROUND).all(axis=2)] = STEEP

    height, width = layer_0.shape
    image = Image.new("RGB", (max(width * scale, 320), height * scale), "white")
    rgb = rgb.repeat(scale, axis=0).repeat(scale, axis=1)
    image.paste(Image.fromarray(_over_artwork(rgb, artwork) if artwork else rgb))
    pen = ImageDraw.Draw(image)
    for kind, left, top, across, down in level.marks:
        if name := MARK_NAMES.get(kind, ""):
            box = [scale * edge for edge in (left - 1, top - 1, left + across + 1, top + down + 1)]
            key[name] = COLOURS[name]
            if artwork:
                pen.rectangle(box, outline=COLOURS[name], width=2)
            else:
                pen.rectangle(box, COLOURS[name], "black")
    return _with_legend(image, key | _show_things(image, level, scale))


def _with_legend(picture: Image.Image, key: dict[str, Colour]) -> Image.Image:
    x, y = 4, picture.height
    places = []
    for name in key:
        width = 13 + round(ImageDraw.Draw(picture).textlength(name))
        if x + width > picture.width:
            x, y = 4, y + _LEGEND
        places.append((x, y))
        x += width + 11
    image = Image.new("RGB", (picture.width, y + _LEGEND), "white")
    image.paste(picture)
    pen = ImageDraw.Draw(image)
    for (x, y), (name, shade) in zip(places, key.items(), strict=True):
        pen.rectangle((x, y + 3, x + 9, y + 12), shade, "black")
        pen.text((x + 13, y + 2), name, "black")
    return image


def _show_things(image: Image.Image, level: Level, scale: int) -> dict[str, Colour]:
    """Returns what to add to the legend."""
    pen = _Pen(image, scale)
    key: dict[str, Colour] = {}
    found = list(level.things or ())
    for thing in found:
        name = _NAMES[thing.kind]
        key[name] = _THINGS[name]
        pen.thing(thing, _THINGS[name])
    for thing in found:
        if pen.reach(thing):
            key["path or reach"] = PATH
    for each in level.objects:
        key["own object"] = OWN
        if each.points:
            pen.line(each.points, OWN)
        else:
            pen.box((each.left, each.top, each.width, each.height), OWN)
        pen.label(each.left, each.top, each.kind, OWN)
    return key


class _Pen:
    """Draws in the level's own pixels."""

    def __init__(self, image: Image.Image, scale: int) -> None:
        self._pen = ImageDraw.Draw(image)
        self._scale = scale

    def thing(self, thing: Thing, colour: Colour) -> None:
        left, top, width, height = thing.left, thing.top, thing.width, thing.height
        if thing.end > thing.shape_at:
            pixels = shape_pixels(thing)
            if thing.flags & things.ONE_WAY:  # striped, under its top edge
                pixels &= ~(shapes.from_above(pixels) & (np.arange(width) % 4 > 1))
            stencil = Image.fromarray(pixels.repeat(self._scale, 0).repeat(self._scale, 1))
            self._pen.bitmap((left * self._scale, top * self._scale), stencil, colour)
        elif thing.kind == things.TURNING:
            self._turning(thing, colour)
        elif thing.kind == things.WIND:
            self._wind(thing, colour)
        elif thing.kind == things.BOULDER:
            edge = "red" if thing.flags & things.DEADLY else "black"
            self._pen.ellipse(self._corners(left, top, width, height), colour, edge)
        else:
            self.box((left, top, width, height), (0, 0, 0), colour)
            self.label(left, top, thing.name, (0, 0, 0))

    def _turning(self, thing: Thing, colour: Colour) -> None:
        """As it was drawn, with a dot at its pivot."""
        (_, radius, _), *stops = thing.path()
        x, y = thing.left + thing.width / 2, thing.top + thing.height / 2
        corners = (np.array(stops)[:, 1:] / things.CORNER_UNIT + radius) * self._scale
        ends = [at + 1 for at, (following, _, _) in enumerate(stops) if following <= at]
        pixels = np.zeros((2 * radius * self._scale,) * 2, dtype=bool)
        for loop in np.split(corners, ends[:-1]):
            for mask, left, top in shapes.fill(loop, pixels.shape):
                pixels[top : top + mask.shape[0], left : left + mask.shape[1]] ^= mask
        corner = [round((it - radius) * self._scale) for it in (x, y)]
        self._pen.bitmap(corner, Image.fromarray(pixels), colour)
        self._pen.circle((x * self._scale, y * self._scale), self._scale, "black")

    def _wind(self, thing: Thing, colour: Colour) -> None:
        """Its box, and an arrow that is a pixel long for each unit of its pull."""
        self.box((thing.left, thing.top, thing.width, thing.height), colour)
        middle = complex(thing.left + thing.width / 2, thing.top + thing.height / 2)
        if pull := complex(*(it - things.STRONGEST_WIND for it in thing.numbers)):
            tip, back = middle + pull / 2, -3 * pull / abs(pull)
            points = middle - pull / 2, tip, tip + back * (1 + 1j), tip, tip + back * (1 - 1j)
            self.line([(it.real, it.imag) for it in points], colour)

    def _sweep(self, thing: Thing, pivot: complex) -> None:
        """The way that its furthest corner goes."""
        (swing, _, _), *stops = thing.path()
        tip = max((complex(x, y) / things.CORNER_UNIT for _, x, y in stops), key=abs)
        turns = np.linspace(-1, 1, 65) * (swing or TURN / 2) * math.tau / TURN
        self.line([(it.real, it.imag) for it in pivot + tip * np.exp(1j * turns)], PATH)

    def reach(self, thing: Thing) -> bool:
        """Its path, its sweep or what releases it. Returns whether it has any."""
        x, y = thing.left + thing.width / 2, thing.top + thing.height / 2
        if thing.kind == things.TURNING:
            if thing.numbers[1]:
                self._sweep(thing, complex(x, y))
            return thing.numbers[1] != 0
        if thing.kind == things.SEESAW:
            left_tilt, right_tilt = thing.numbers
            for angle in (-left_tilt, right_tilt):
                radians = angle * math.tau / TURN
                across, down = (of(radians) * thing.width / 2 for of in (math.cos, math.sin))
                self.line([(x - across, thing.top - down), (x + across, thing.top + down)], PATH)
            return True
        if thing.kind == things.BOULDER and (trigger := thing.numbers[0]):
            self.line([(x - trigger, y), (x + trigger, y)], PATH)
            for end in (x - trigger, x + trigger):
                self.line([(end, y - 3), (end, y + 3)], PATH)
            return True
        stops = [(0, 0), *((across, down) for _, across, down in thing.path())]
        places = [stop for at, stop in enumerate(stops) if at and stop != stops[at - 1]]
        self.line([(x + across, y + down) for across, down in [(0, 0), *places]], PATH)
        for at, (across, down) in enumerate(places):
            if places[at - 1] == places[(at + 1) % len(places)] and (across or down):  # it turns
                self.box((thing.left + across, thing.top + down, thing.width, thing.height), PATH)
        return bool(places)

    def line(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        self._pen.line([(x * self._scale, y * self._scale) for x, y in points], colour)

    def box(self, box: Sequence[int], edge: Colour, fill: Colour | None = None) -> None:
        left, top, width, height = box
        if not width and not height:  # a point
            left, top, width, height = left - 1, top - 1, 2, 2
        self._pen.rectangle(self._corners(left, top, width or 1, height or 1), fill, edge)

    def label(self, left: int, top: int, words: str, colour: Colour) -> None:
        corner = left * self._scale, max(0, top * self._scale - 13)
        self._pen.text(corner, " ".join(words.split())[:24], colour)

    def _corners(self, left: int, top: int, width: int, height: int) -> list[int]:
        scale = self._scale
        return [left * scale, top * scale, (left + width) * scale - 1, (top + height) * scale - 1]
