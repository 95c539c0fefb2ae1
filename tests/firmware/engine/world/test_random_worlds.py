"""Random play among moving things: nothing in the ground or through it, S1, and S3."""

import math
from dataclasses import replace

import numpy as np

from picoslope import engine
from picoslope.engine import OUT
from picoslope.engine.terrain import things
from picoslope.engine.tuning import TABLE
from picoslope.engine.world.snapshots import WorldSnapshots
from picoslope_tools.levels.read.things.records import Record
from support import small_ints
from support.random_cases import HEIGHT, WIDTH, Case, mirrored, passes_through, random_cases
from support.random_worlds import PLANK, level_with, random_things
from support.stage import point_of
from support.worlds import distance, overlap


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
        self.solids = self.world.near_solids.things
        self._shapes = [record.shape for record in self.records if record.kind <= things.SEESAW]

    def taking_part(self):
        """A boulder that is waiting to be released is not."""
        member = self.members[0]
        while member is not None:
            yield member
            member = member.next

    def pixels_of(self, solid):
        """In a mask as large as the map."""
        shape = self._shapes[solid.index]
        if shape is None:  # a see-saw: the plank, by its formula, less the pixel of its stairs
            return plank_pixels(solid)
        ys, xs = np.nonzero(shape)
        return mask_of(xs + solid.left, ys + solid.top)

    def state(self):
        bodies = [(point_of(member), member.events) for member in self.members]
        solids = [(solid.left, solid.top, solid.present) for solid in self.solids]
        return bodies, solids, [(each.left, each.top, each.beaten) for each in self.world.creatures]


def mask_of(xs, ys):
    inside = (xs >= 0) & (xs < WIDTH) & (ys >= 0) & (ys < HEIGHT)
    mask = np.zeros((HEIGHT, WIDTH), bool)
    mask[ys[inside], xs[inside]] = True
    return mask


def plank_pixels(seesaw):
    angle = seesaw.angle * math.tau / 4096
    half = seesaw.width / 2
    xs = np.arange(seesaw.width) + 0.5 - half
    xs = xs[np.abs(xs) < half * math.cos(angle) - 1]
    tops = np.round(seesaw.top + (seesaw.height - PLANK) / 2 - xs * math.tan(angle)).astype(int)
    return mask_of((xs + seesaw.left + half).astype(int), tops + PLANK // 2)


def reflect(record: Record):
    swap = {"numbers": record.numbers[::-1]} if record.kind == things.SEESAW else {}
    return replace(
        record,
        left=WIDTH - record.left - record.width,
        stops=[(tick, -x, y) for tick, x, y in record.stops],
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


def random_world(kind, number, ticks):
    case = Case(kind, number, ticks)
    return case, random_things(case.random, case.solid, case.start, case.radius)


@random_cases(6)
def test_no_body_is_ever_in_the_ground_or_passes_through_it(kind, number):
    play = Play(*random_world(kind, number, 300))
    for buttons in play.keys:
        before, places, _ = play.state()
        play.world.step(buttons)
        for member, (a, _) in zip(play.members, before, strict=True):
            b = point_of(member)
            radius = member.body.radius
            if member.body.state == OUT or member not in play.taking_part():
                continue
            assert overlap(play.solid, b.x, b.y, radius=radius) <= 0
            assert not passes_through(play.solid, a, b)
            for solid, (left, top, was_present) in zip(play.solids, places, strict=True):
                near = solid.is_at(member.body.x, member.body.y, 32 * 256)
                if near and solid.present and not solid.one_way:
                    pixels = play.pixels_of(solid)
                    assert overlap(pixels, b.x, b.y, radius=radius) <= 0
                    carried = a._replace(x=a.x + solid.left - left, y=a.y + solid.top - top)
                    if was_present and 0 <= carried.x < WIDTH and carried.y < HEIGHT:
                        assert goes_round(pixels, carried, a, b)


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
