"""Random terrain and random buttons, each from one number."""

import math
import os

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, assume, given, seed, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from picoslope.engine import DOWN, LEFT, RIGHT, A
from support.worlds import grid, overlap

SOAK = int(os.environ.get("PICOSLOPE_SOAK", "1"))
WIDTH, HEIGHT = 256, 160
XS, YS = grid(WIDTH, HEIGHT)


def waves(random, count, longest):
    return sum(
        random.uniform(0.1, 0.5) * length * np.sin(XS / length + random.uniform(0, 7))
        for length in random.uniform(4, longest, count)
    )


def smooth(random):
    return YS > np.clip(110 + waves(random, 3, 50), 40, 156)


def jagged(random):
    xs = np.sort(random.uniform(0, WIDTH, random.integers(8, 90)))
    tops = 110 + random.normal(0, random.uniform(1, 22), len(xs))
    return YS > np.clip(np.interp(XS, xs, tops), 40, 156)


def caves(random):
    cell = random.integers(8, 40)
    noise = random.integers(0, 256, (HEIGHT // cell + 2, WIDTH // cell + 2), dtype=np.uint8)
    field = np.asarray(Image.fromarray(noise).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC))
    return (field > 150) | (YS > 156) | (YS < 1)


def thin_walls(random):
    image = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 2), outline=1)
    for _ in range(random.integers(3, 14)):
        x, y = random.integers(0, (WIDTH, HEIGHT))
        across, down = random.integers(-70, 70, 2) * random.integers(0, 4, 2).clip(0, 1)
        pen.line((x, y, x + across, y + down), fill=1)
        pen.point(tuple(random.integers(0, (WIDTH, HEIGHT))), fill=1)
    return np.asarray(image).astype(bool)


KINDS = pytest.mark.parametrize("kind", [smooth, jagged, caves, thin_walls])


def random_cases(examples):
    def decorate(test):
        limits = settings(
            max_examples=examples * SOAK,
            deadline=None,
            database=None,
            phases=[Phase.generate],  # a smaller seed is no simpler a case
            suppress_health_check=list(HealthCheck),
        )
        return KINDS(seed(1)(limits(given(number=st.integers(0, 2**32))(test))))

    return decorate


class Case:
    """A terrain, a throw into it, and buttons, all from one number."""

    def __init__(self, kind, number, ticks, allowed=LEFT | RIGHT | DOWN | A):
        self.random = random = np.random.default_rng(number)
        self.solid = kind(random)
        self.radius = radius = int(random.choice([4, 4, 4, 2, 3, 6, 8]))
        spots = [tuple(map(int, random.integers(5, (WIDTH - 5, HEIGHT - 5)))) for _ in range(40)]
        spots = [
            (x, y) for x, y in spots if overlap(self.solid, x + 0.5, y + 0.5, radius=radius) <= 0
        ]
        assume(spots)
        self.start = spots[0]
        speed, way = random.choice([0, 2, 5, 10, 15.9]), random.uniform(0, math.tau)
        self.options = {
            "velocity": (speed * math.cos(way), speed * math.sin(way)),
            "angles": str(random.choice(["tile", "probe"])),
            "bounce": int(random.choice([0, 0, 128, 256])),
            "gravity": int(random.choice([32, 32, 7, 90])),
        }
        holds = random.geometric(1 / random.choice([3, 15, 50]), ticks)
        self.keys = np.repeat(random.integers(0, 64, ticks) & allowed, holds)[:ticks].tolist()


def mirrored(keys):
    return [
        key & ~(LEFT | RIGHT) | (LEFT if key & RIGHT else 0) | (RIGHT if key & LEFT else 0)
        for key in keys
    ]


def passes_through(solid, a, b):
    """Whether the centre can only have got from a to b, in one tick, by going through pixels."""
    steps = np.linspace(0, 1, 40)
    xs, ys = (
        (a.x + (b.x - a.x) * steps).astype(int),
        np.floor(a.y + (b.y - a.y) * steps).astype(int),
    )
    if not solid[ys.clip(0, HEIGHT - 1), xs][ys >= 0].any():
        return False
    # The straight line is blocked, so look for a way round that is no longer than the cap allows.
    reached = np.zeros_like(solid)
    reached[max(int(a.y), 0), int(a.x)] = True
    room = ~spread(spread(solid))
    for _ in range(24):
        reached = spread(reached) & room
    return not reached[max(int(b.y), 0), int(b.x)]


def spread(mask):
    wide = np.pad(mask, 1)
    return mask | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
