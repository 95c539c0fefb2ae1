"""The engine's tests of the ground, against plain geometry. Lengths are in 1/256 px."""

import itertools
import math
import random
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from picoslope.engine import Tuning
from picoslope.engine.sensing.disc import ABOVE, BELOW, LEFTWARD, RIGHTWARD, side_of
from picoslope.engine.sensing.sensors import Sensors
from picoslope.engine.sensing.sweeps import BLOCKED, CLOSE, NO_GROUND, SNAP
from picoslope.engine.world.things.awake import Awake
from picoslope.engine.world.things.rows import BOTTOM, BOX_HEIGHT, BOX_WIDTH, RIGHT
from support.worlds import World

WAYS = {BELOW: (0, 1), RIGHTWARD: (1, 0), ABOVE: (0, -1), LEFTWARD: (-1, 0)}


class Specks:
    """Lone pixels, each of which is a square."""

    def __init__(self, radius):
        solid = np.random.default_rng(radius).random((128, 128)) < 0.25 / radius**2
        self.radius = radius * 256
        self.sensors = Sensors(World(solid).terrain, Tuning(), "probe", self.radius)
        self.tops, self.lefts = (it * 256 for it in np.nonzero(solid))

    def offsets(self, x, y):
        """To the nearest point of each."""
        lefts, tops = self.lefts, self.tops
        return np.clip(x, lefts, lefts + 256) - x, np.clip(y, tops, tops + 256) - y

    def overlaps(self, x, y):
        across, down = self.offsets(x, y)
        return bool((across**2 + down**2 < self.radius**2).any())

    def places(self, count):
        """Many are on a pixel's edge, or a hair from one."""
        chance = random.Random(self.radius)
        for _ in range(count):
            parts = (0, 1, 255, *chance.sample(range(256), 3))
            yield [chance.randrange(30, 98) * 256 + chance.choice(parts) for _ in "xy"]


@pytest.fixture(params=[2, 4, 7, 8])
def specks(request):
    return Specks(request.param)


def test_a_gap_is_exactly_how_far_the_disc_can_go(specks):
    for x, y in specks.places(120):
        fits = specks.sensors.fits(x, y, 0)
        assert fits != specks.overlaps(x, y)
        for side, (across, down) in WAYS.items() if fits else ():
            gap = specks.sensors.gap(x, y, side, 1000)
            assert 0 <= gap <= 1000
            assert not specks.overlaps(x + across * gap, y + down * gap)
            assert gap == 1000 or specks.overlaps(x + across * (gap + 1), y + down * (gap + 1))


def test_the_contact_is_the_point_within_reach_that_lies_most_along_the_way(specks):
    sensors = specks.sensors
    for (x, y), way in zip(specks.places(300), itertools.cycle([(7, 3), (-2, 9), (-5, -11)])):
        sensors.look(x, y, 0)
        points = zip(*specks.offsets(x, y), strict=True)
        near = [it for it in points if math.hypot(*it) <= specks.radius + 200]
        if not specks.overlaps(x, y):
            sensors.to_x = sensors.to_y = None
            assert sensors.feel(x, y, *way, 200) == bool(near)
            if near:
                assert (sensors.to_x, sensors.to_y) == max(near, key=lambda it: np.dot(it, way))


def test_a_sweep_stops_clear_of_the_ground_and_close_to_it(specks):
    chance = random.Random(1)
    for x, y in specks.places(150):
        if specks.sensors.fits(x, y, 0):
            vx, vy = (chance.randint(-2800, 2800) for _ in "xy")
            flown = specks.sensors.sweep(x, y, vx, vy, 256)
            ends = [math.copysign(int(abs(it) * flown / 256 + 0.5), it) for it in (vx, vy)]
            assert not specks.overlaps(x + ends[0], y + ends[1])
            nearest = np.hypot(*specks.offsets(x + ends[0], y + ends[1])).min()
            assert flown == 256 or nearest < specks.radius + CLOSE * math.sqrt(2) + 1


BLOCK = World.where(128, 128, lambda x, y: (abs(x - 64) < 20) & (abs(y - 64) < 20))


def beside_block(side, gap=0, along=0):
    """Where a disc has the block on that side."""
    across, down = WAYS[side]
    far = 24 * 256 + gap
    return 64 * 256 - across * far + down * along, 64 * 256 - down * far + across * along


@pytest.mark.parametrize("side", WAYS)
def test_each_face_of_a_block_reads_its_own_angle_right_up_to_the_corners(angles, side):
    sensors = Sensors(BLOCK.terrain, Tuning(), angles)
    for along in range(-20 * 256 + 64, 20 * 256, 128):
        place = beside_block(side, 0, along)
        sensors.look(*place, 0)
        assert sensors.feel(*place, *WAYS[side], 2)
        assert (sensors.angle % 4096, sensors.on_corner) == (side * 1024, False)


@pytest.mark.parametrize("degrees", range(15, 360, 30))
def test_a_disc_on_a_corner_reads_the_angle_at_which_it_tips_round_it(angles, degrees):
    sensors = Sensors(BLOCK.terrain, Tuning(), angles)
    way = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    x, y = (round(64 * 256 - math.copysign(20 * 256, it) - it * 1025) for it in way)
    sensors.look(x, y, 0)
    assert sensors.feel(x, y, 0, 1, 3)
    assert sensors.on_corner
    assert sensors.angle % 4096 == pytest.approx(degrees * 4096 / 360, abs=2)


@pytest.mark.parametrize("side", WAYS)
def test_a_move_along_the_ground_settles_by_a_stair_and_a_bit_and_no_more(side):
    sensors, (across, down) = Sensors(BLOCK.terrain, Tuning(), "tile"), WAYS[side]
    place = beside_block(side)
    sensors.look(*place, 0)
    lifts = (-SNAP - 1, -SNAP, 0, SNAP, SNAP + 1)
    moves = [(down * 500 - across * lift, across * 500 - down * lift) for lift in lifts]
    settled = [sensors.ride(*place, *move, 1, side, SNAP) for move in moves]
    assert settled == [BLOCKED, -SNAP, 0, SNAP, NO_GROUND]


def test_a_surface_is_on_the_nearest_side_and_a_diagonal_is_a_floor_or_a_ceiling():
    for angle in range(-4096, 4097):
        quarters = Fraction(angle, 1024)
        assert side_of(angle) == round(quarters) % 4  # which takes a half to the even side


def crosses(box, start, end):
    """Whether a line enters a box, by clipping it to each pair of sides in turn."""
    first, last = Fraction(0), Fraction(1)
    for (low, high), at, to in zip(box, start, end, strict=True):
        if at != to:
            times = sorted(Fraction(edge - at, to - at) for edge in (low, high))
            first, last = max(first, times[0]), min(last, times[1])
        elif not low < at < high:
            return False
    return first < last


def test_a_line_meets_a_box_just_if_it_comes_within_the_margin():
    chance, box = random.Random(1), {RIGHT: 29, BOTTOM: 36, BOX_WIDTH: 9, BOX_HEIGHT: 6}
    edges = ((20 * 256 - 512, 29 * 256 + 512), (30 * 256 - 512, 36 * 256 + 512))
    for _ in range(3000):
        # Lines that are whole sixteens long lose nothing by being scaled down.
        start = [chance.randrange(low - 1536, high + 1536, 256) for low, high in edges]
        end = [at + chance.choice([0, chance.randrange(-4096, 4096, 16)]) for at in start]
        start, end = ([it[0] + 1, it[1]] for it in (start, end))  # so that none grazes a corner
        assert Awake.meets(SimpleNamespace(rows=box), 0, *start, *end, 512) == crosses(
            edges, start, end
        )


def test_the_contact_with_a_pixel_is_exact_even_a_hair_past_its_edge():
    world = World.where(64, 64, lambda x, y: (x == 32.5) & (y == 32.5))
    sensors, corner = Sensors(world.terrain, Tuning(), "probe"), 32 * 256
    for along, to in ((-1, 1), (0, 0), (256, 0), (257, -1)):
        for way in (1, -1):
            sensors.look(corner + along, corner - 1024, 0)
            place = (corner + along, corner - 1024)[::way]
            assert sensors.feel(*place, *(0, 1)[::way], 2)
            assert (sensors.to_x, sensors.to_y) == (to, 1024)[::way]


@pytest.mark.parametrize("side", WAYS)
def test_two_points_that_are_equally_in_the_way_are_a_wall_square_to_it(angles, side):
    across, down = WAYS[side]

    def two_pixels(x, y):
        ahead, aside = (x - 32) * across + (y - 32) * down, (x - 32) * down + (y - 32) * across
        return (ahead == 4.5) & (abs(aside) == 3.5)  # their corners are 5 px off

    sensors = Sensors(World.where(64, 64, two_pixels).terrain, Tuning(), angles, 5 * 256)
    sensors.look(32 * 256, 32 * 256, 0)
    assert sensors.feel(32 * 256, 32 * 256, across, down, 2)
    assert (sensors.angle % 4096, sensors.on_corner) == (side * 1024, False)
