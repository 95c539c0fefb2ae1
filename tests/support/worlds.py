"""Terrain drawn from formulas, and bodies run over it. Everything here is in pixels."""

import hashlib
import math
import pickle
from typing import NamedTuple

import numpy as np

from picoslope.engine import Body, Level, Tuning
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.planes import plane_pixels
from picoslope_tools.playing.trace import trace
from picoslope_tools.script import parse_script

RADIUS = 4
G = Tuning().gravity / 256
IDEAL = {"roll_friction": 0, "dive": 0}
OFFSETS = (0.0, 0.27, 0.5, 0.81)


class Point(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    speed: float
    angle: int
    state: str

    @property
    def pace(self):
        return math.hypot(self.vx, self.vy)


def grid(width, height):
    """The x and y of each pixel's centre."""
    ys, xs = np.mgrid[:height, :width] + 0.5
    return xs, ys


_COMPILED = {}


def _compiled(drawing):
    """Most tests draw the same ground for each of their cases."""
    key = hashlib.sha256(pickle.dumps(drawing)).digest()
    if key not in _COMPILED:
        _COMPILED[key] = compile_drawing(drawing)
    return _COMPILED[key]


class World:
    def __init__(self, solid, **masks):
        self.solid = solid
        self.data = _compiled(Drawing("test", solid, **masks))
        self.terrain = Level(self.data).terrain

    @classmethod
    def where(cls, width, height, is_solid, **masks):
        """Solid where a formula of x and y says so. Other kinds of ground are formulas too."""
        xs, ys = grid(width, height)
        return cls(is_solid(xs, ys), **{name: mask(xs, ys) for name, mask in masks.items()})

    @classmethod
    def under(cls, width, height, surface, **masks):
        return cls.where(width, height, lambda x, y: y > surface(x), **masks)

    def run(self, keys, start, **options):
        return run(self.terrain, keys, start, **options)

    def overlap(self, point, reach=None, radius=RADIUS):
        return overlap(self.solid, point.x, point.y, reach, radius)


def run(terrain, keys, start, speed=0.0, velocity=None, angles="tile", radius=RADIUS, **tuning):
    body = Body(terrain, Tuning(**tuning), angles, radius)
    x, y = map(math.floor, start)
    if velocity is None:
        body.place(x, y, round(speed * 256))
    else:
        body.throw(x, y, round(velocity[0] * 256), round(velocity[1] * 256))
    script = parse_script(keys) if isinstance(keys, str) else keys
    return [
        Point(*(value / 256 for value in row[1:6]), row.angle, row.state)
        for row in trace(body, script)
    ]


def overlap(solid, x, y, reach=None, radius=RADIUS):
    """How deep a disc is in the pixels, taken as squares, or in the map's side walls.

    With a longer `reach`, a disc that is clear gives a negative depth.
    """
    width = solid.shape[1]
    left, top = max(int(x) - radius - 1, 0), max(math.floor(y) - radius - 1, 0)
    ys, xs = np.nonzero(solid[top : max(math.floor(y) + radius + 2, 0), left : int(x) + radius + 2])
    across = np.maximum(np.abs(xs + left + 0.5 - x) - 0.5, 0)
    down = np.maximum(np.abs(ys + top + 0.5 - y) - 0.5, 0)
    nearest = min(x, width - x, np.hypot(across, down).min(initial=reach or radius))
    return radius - nearest


def slope(degrees, offset=0.0, length=400):
    """A straight slope through the middle of the map, rising to the right. Returns that middle."""
    width = 8 * math.ceil(length * math.cos(math.radians(degrees)) / 8) + 48
    tan = math.tan(math.radians(degrees))
    height = int(width * abs(tan)) + 100
    world = World.under(width, height, lambda x: height / 2 + offset - (x - width / 2) * tan)
    return world, (width / 2, height / 2 - 6 - 5 * abs(tan))


def polyline(*points):
    xs, ys = zip(*points, strict=True)
    return lambda x: np.interp(x, xs, ys)


def states(path):
    """The states in order, with repeats left out."""
    return [
        b.state for a, b in zip([None, *path], path, strict=False) if not a or a.state != b.state
    ]


def distance(a, b):
    return math.hypot(a.x - b.x, a.y - b.y)


def section_pixels(data, name):
    """One of a compiled level's planes, or None if it was not drawn."""
    names = [b"LAY0", b"LAY1", b"PICT", b"ICE ", b"SPRG", b"BOST", b"GATE", b"HZRD"]
    return plane_pixels(Level(data).terrain, names.index(name))
