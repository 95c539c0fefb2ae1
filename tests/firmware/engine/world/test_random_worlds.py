"""Random play among moving things: nothing in the ground or on air, no energy or crush from
nowhere, S1, and S3.
"""

import itertools
import math
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest
from toys import Toys

from picoslope import engine
from picoslope.engine import AIR, CRUSHED, DOWN, OUT, WALK
from picoslope.engine.terrain import things
from picoslope.engine.tuning_table import TABLE
from picoslope.engine.world.snapshots import WorldSnapshots
from picoslope.engine.world.things import rows
from picoslope_tools.levels import shapes
from picoslope_tools.levels.read.things.records import Record
from support import small_ints
from support.random_cases import HEIGHT, WIDTH, Case, mirrored, passes_through, random_cases
from support.random_worlds import EVERY_KIND, PLANK, level_with, random_things
from support.stage import point_of
from support.worlds import distance, overlap


class Piece(NamedTuple):
    """Where a piece of ground is now. For one that turns, that is its pivot."""

    record: Record
    x: float
    y: float
    radians: float
    present: bool

    def pixels(self, spare):
        """In a mask as large as the map. Ground that turns is drawn by its formula, which its own
        pixels may miss by a stair: `spare` is 1 to allow for more of them, and -1 for fewer.
        """
        record = self.record
        if record.shape is not None:
            ys, xs = np.nonzero(record.shape)
            return mask_of(
                xs + int(self.x - record.width / 2), ys + int(self.y - record.height / 2)
            )
        if record.kind == things.SEESAW:
            xs = np.arange(record.width) + 0.5 - record.width / 2
            xs = xs[np.abs(xs) < record.width / 2 * math.cos(self.radians) + spare]
            tops = np.round(self.y - xs * math.tan(self.radians)).astype(int)
            depths = range(-1, PLANK + 1) if spare > 0 else [PLANK // 2]
            return np.any([mask_of((xs + self.x).astype(int), tops + it) for it in depths], axis=0)
        corners = np.array([complex(x, y) for _, x, y in record.stops[1:]]) / things.CORNER_UNIT
        corners = corners * np.exp(-1j * self.radians) + complex(self.x, self.y)
        masks = np.zeros((4, HEIGHT, WIDTH), bool)
        for mask, nudge in zip(
            masks, np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]) / 8, strict=True
        ):
            for loop in np.split(corners + nudge, range(4, len(corners), 4)):
                for patch, left, top in shapes.fill(np.c_[loop.real, loop.imag], (WIDTH, HEIGHT)):
                    mask[top : top + patch.shape[0], left : left + patch.shape[1]] ^= patch
        return masks.any(axis=0) if spare > 0 else masks.all(axis=0)

    def is_near(self, point, reach):
        size = self.record.stops[0][1] if self.record.kind == things.TURNING else 36
        return self.present and max(abs(point.x - self.x), abs(point.y - self.y)) < size + reach


class Play:
    """A case, with things of every kind near its start."""

    def __init__(self, case, records, mirror=False, engine=engine, **tuning):
        self.solid = case.solid[:, ::-1] if mirror else case.solid
        self.keys = mirrored(case.keys) if mirror else case.keys
        self.records = [reflect(record) if mirror else record for record in records]
        level = engine.Level(level_with(self.solid, self.records))
        options = case.options | tuning
        (vx, vy), angles = options.pop("velocity"), options.pop("angles")
        tuning = engine.Tuning(**options)
        self.world = engine.World(level, tuning)
        player = self.world.add(engine.Body(level.terrain, tuning, angles, case.radius))
        x, y = case.start
        way = -1 if mirror else 1
        player.body.throw(WIDTH - 1 - x if mirror else x, y, way * round(256 * vx), round(256 * vy))
        self.members = [player, *self.world.boulders]
        self.creatures = self.world.creatures

    def taking_part(self):
        """A boulder that is waiting to be released is not, and nor is a body that is lost."""
        member = self.members[0]
        while member is not None:
            if member.body.state != OUT:
                yield member
            member = member.next

    def pieces(self):
        awake = self.world.awake
        for index, record in enumerate(self.records):
            if 1 << record.kind & things.GROUNDS:
                at = awake.peek(index)
                row = awake.rows[at : at + rows.ROW]
                x = row[rows.RIGHT] - row[rows.BOX_WIDTH] / 2
                y = row[rows.BOTTOM] - row[rows.BOX_HEIGHT] / 2
                radians = row[rows.ANGLE] % 4096 * math.tau / 4096
                yield Piece(record, x, y, radians, row[rows.FLAGS] & rows.PRESENT != 0)

    def state(self):
        bodies = [(point_of(member), member.events) for member in self.members]
        pieces = [piece[1:] for piece in self.pieces()]
        return bodies, pieces, [(it.left, it.top, it.beaten) for it in self.creatures if it.awake]


def mask_of(xs, ys):
    inside = (xs >= 0) & (xs < WIDTH) & (ys >= 0) & (ys < HEIGHT)
    mask = np.zeros((HEIGHT, WIDTH), bool)
    mask[ys[inside], xs[inside]] = True
    return mask


def reflect(record: Record):
    swap = {"numbers": record.numbers[::-1]} if record.kind == things.SEESAW else {}
    if record.kind == things.WIND:
        swap = {"numbers": (2 * things.STRONGEST_WIND - record.numbers[0], record.numbers[1])}
    stops = [(tick, -x, y) for tick, x, y in record.stops]
    if record.kind == things.TURNING:
        swap, stops[0] = {"flags": record.flags ^ things.CLOCKWISE}, record.stops[0]
    return replace(
        record,
        left=WIDTH - record.left - record.width,
        stops=stops,
        shape=None if record.shape is None else record.shape[:, ::-1],
        **swap,
    )


def goes_round(pixels, carried, a, b):
    """As the solid sees it, the body went from `carried` to b: straight, or by way of a."""
    if min(distance(a, b), distance(carried, b)) > 16.1:  # another has pushed it, by some way
        return True
    return not passes_through(pixels, carried, b) or not (
        passes_through(pixels, carried, a) or passes_through(pixels, a, b)
    )


def random_world(kind, number, ticks, kinds=EVERY_KIND):
    case = Case(kind, number, ticks)
    return case, random_things(case.random, case.solid, case.start, case.radius, kinds)


@random_cases(6)
def test_no_body_is_ever_in_the_ground_or_passes_through_it(kind, number):
    play = Play(*random_world(kind, number, 300))
    for buttons in play.keys:
        before, places, _ = play.state()
        play.world.step(buttons)
        for member, (a, _) in zip(play.members, before, strict=True):
            b = point_of(member)
            radius = member.body.radius
            if member not in play.taking_part():
                continue
            assert overlap(play.solid, b.x, b.y, radius=radius) <= 0
            assert not passes_through(play.solid, a, b)
            for piece, (x, y, radians, was_present) in zip(play.pieces(), places, strict=True):
                if piece.is_near(b, 16) and not piece.record.flags & things.ONE_WAY:
                    pixels = piece.pixels(-1)
                    assert overlap(pixels, b.x, b.y, radius=radius) <= 0
                    arm = complex(a.x - x, a.y - y) * np.exp(1j * (radians - piece.radians))
                    carried = a._replace(x=piece.x + arm.real, y=piece.y + arm.imag)
                    if was_present and 0 <= carried.x < WIDTH and carried.y < HEIGHT:
                        assert goes_round(pixels, carried, a, b)


def touches(play, member):
    """The ways, as x + yj, in which ground or another body is within half a pixel of a body."""
    point, radius = point_of(member), member.body.radius
    pixels = [piece.pixels(1) for piece in play.pieces() if piece.is_near(point, 10)]
    solid = np.pad(np.any([play.solid, *pixels], axis=0), 1, constant_values=((0, 0), (1, 1)))
    ys, xs = np.nonzero(solid)
    ways = np.clip(point.x, xs - 1, xs) - point.x + 1j * (np.clip(point.y, ys - 1, ys) - point.y)
    found = list(ways[abs(ways) < radius + 0.5])
    for other in play.taking_part():
        way = complex(*point_of(other)[:2]) - complex(point.x, point.y)
        if other is not member and abs(way) < radius + other.body.radius + 0.5:
            found.append(way)
    return np.array(found, complex)


@random_cases(6)
def test_m6_no_body_stands_on_air_or_on_a_face_too_steep(kind, number):
    play = Play(*random_world(kind, number, 300))
    hanging = Counter()
    for buttons in play.keys:
        play.world.step(buttons)
        for member in play.taking_part():
            body = member.body
            is_held = body.state == AIR or body.y < 0
            if not is_held:
                ways = touches(play, member)
                is_held = len(ways) > 0
            if is_held and body.state == WALK and not body.speed and body.y >= 0:
                is_under = (
                    ways.imag > abs(ways.real) / 3
                ).any()  # a stair's corner can be so steep
                is_held = is_under or ways.real.min() < 0 < ways.real.max()
            hanging[member] = 0 if is_held else hanging[member] + 1
            assert hanging[member] <= 2


def energy_of(member):
    """As the height, in px, to which it would lift a body of mass 1."""
    point, body = point_of(member), member.body
    gravity = body.tuning.gravity / 256
    return body.radius**2 * (point.pace**2 / 2 / gravity - point.y)


@random_cases(6)
def test_m9_balls_among_see_saws_and_fragile_ground_gain_no_energy(kind, number):
    kinds = [things.SEESAW] * 4 + [things.BOULDER] * 2 + [things.CRUMBLING, things.BREAKABLE]
    play = Play(*random_world(kind, number, 300, kinds), dive=0)
    most = sum(map(energy_of, play.members))
    stairs = 2 * sum(member.body.radius**2 for member in play.members)  # as row R3 allows
    for _ in play.keys:
        play.world.step(DOWN)
        assert sum(map(energy_of, play.members)) <= most + stairs


@random_cases(6)
def test_m10_with_no_moving_ground_bodies_sink_1_px_at_most_and_none_is_crushed(kind, number):
    case, records = random_world(kind, number, 400, [things.BOULDER] * 9)
    play = Play(case, [replace(record, numbers=(0, 0)) for record in records])
    had_room = set()  # a boulder may be released inside another
    for buttons in play.keys:
        play.world.step(buttons)
        assert not any(member.events & CRUSHED for member in play.members)
        for a, b in itertools.combinations(play.taking_part(), 2):
            sunk = a.body.radius + b.body.radius - distance(point_of(a), point_of(b))
            if sunk <= 1:
                had_room.add((a, b))
            assert sunk <= 1 or (a, b) not in had_room
        present = set(play.taking_part())
        had_room = {pair for pair in had_room if present.issuperset(pair)}


@random_cases(4)
def test_s1_a_mirrored_world_plays_the_mirrored_game(kind, number):
    case, records = random_world(kind, number, 600)
    play, mirror = Play(case, records), Play(case, records, mirror=True)
    for buttons, other in zip(play.keys, mirror.keys, strict=True):
        play.world.step(buttons)
        mirror.world.step(other)
        assert [(p.x, p.y, p.vx, p.vy, p.state, events) for p, events in play.state()[0]] == [
            (WIDTH - p.x, p.y, -p.vx, p.vy, p.state, events) for p, events in mirror.state()[0]
        ]


@random_cases(4)
def test_s3_a_world_makes_only_small_integers_whatever_the_tuning(kind, number):
    case, records = random_world(kind, number, 150)
    values = {
        name: int(case.random.choice([usual, usual, low, high]))
        for name, (usual, low, high) in TABLE.items()
    }
    play = Play(case, records, engine=small_ints.load("picoslope.engine"), **values)
    play.world.tick = 2**29 - 50  # the clock is about to be put back
    for buttons in play.keys:
        play.world.step(buttons)
    assert play.world.tick == 100


@pytest.mark.parametrize("seed", range(12))
def test_s1_holds_for_driven_ground_links_and_pulls(seed):
    toys, mirror = Toys(engine, seed), Toys(engine, seed, -1)
    for _ in range(400):
        toys.step()
        mirror.step()
        assert toys.state() == mirror.state()


@pytest.mark.parametrize("seed", range(3))
def test_s3_holds_for_driven_ground_links_and_pulls(seed):
    toys = Toys(small_ints.load("picoslope.engine"), seed)
    for _ in range(300):
        toys.step()
    assert toys.world.tick == 300


@random_cases(2)
def test_a_reset_or_a_snapshot_gives_the_same_game_again(kind, number):
    case, records = random_world(kind, number, 200)
    play = Play(case, records)
    snapshots = WorldSnapshots(play.world)
    body = play.members[0].body
    throw = *case.start, body.vx, body.vy

    def states(keys):
        return [(play.world.step(buttons), play.state()) for buttons in keys]

    first = states(play.keys[:90])
    saved = snapshots.save()
    rest = states(play.keys[90:])
    snapshots.restore(saved)
    assert states(play.keys[90:]) == rest
    play.world.reset()
    body.throw(*throw)
    assert states(play.keys) == first + rest
