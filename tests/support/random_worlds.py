"""Moving things of every kind, scattered at random."""

from dataclasses import replace

import numpy as np

from picoslope.engine.terrain import things
from picoslope.engine.terrain.thing_checks import rim_speed
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.read.things.records import Record
from picoslope_tools.levels.read.things.turning import corner_stops
from support.worlds import grid, overlap

PLANK = 3  # px, the thickness of a see-saw
EVERY_KIND = [things.SEESAW] * 2 + [things.MOVER] * 4 + [things.BOULDER] * 4
EVERY_KIND += [things.CRUMBLING, things.BREAKABLE, things.CREATURE, things.TURNING] * 2
EVERY_KIND += [things.WIND]


def level_with(solid, records, **parts):
    packed = b"".join(record.pack() for record in records)
    return compile_drawing(Drawing("test", solid, things=packed, **parts))


def random_shape(random):
    width, height = (int(size) for size in random.choice([1, 3, 9, 20, 45], 2))
    xs, ys = grid(width, height)
    wedge = ys * width >= xs * height - width
    disc = np.hypot(xs / width - 0.5, ys / height - 0.5) <= 0.5
    return [xs > 0, wedge, wedge[:, ::-1], wedge[::-1], disc][random.integers(5)]


def random_path(random):
    speed = random.choice([0.3, 1, 2, 2, 6, 16])
    stops, tick, x, y = [], 0, 0, 0
    ways = random.integers(-50, 50, (random.integers(1, 4), 2)) * random.integers(0, 3, 2).clip(
        0, 1
    )
    for to_x, to_y in [*ways.tolist(), (0, 0)]:
        tick += int(max(abs(to_x - x), abs(to_y - y)) / speed) + 1
        x, y = to_x, to_y
        stops.append((tick, x, y))
    return stops


def random_things(random, solid, start, radius, kinds=EVERY_KIND):
    """They are near `start`, but no two of them, nor a body there, begin in the same place."""
    height, width = solid.shape
    taken = np.zeros_like(solid)
    x, y = start
    taken[max(y - radius - 1, 0) : y + radius + 2, max(x - radius - 1, 0) : x + radius + 2] = True
    records = []
    for kind in kinds:
        record = _random_record(random, kind)
        record.left = int(np.clip(x + random.integers(-50, 30), 0, width - record.width))
        record.top = int(np.clip(y + random.integers(-25, 40), 0, height - record.height))
        box = np.s_[record.top :, record.left :], np.s_[: record.height, : record.width]
        half = record.width // 2
        sunk = kind == things.BOULDER and (
            overlap(solid, record.left + half, record.top + half, radius=half) > 0
        )
        if not sunk and not taken[box[0]][box[1]].any():
            taken[box[0]][box[1]] = kind != things.WIND
            records.append(record)
            if kind == things.TURNING:  # that was the box of its sweep, round the pivot
                record.left, record.top = record.left + half - 1, record.top + half - 1
                record.width, record.height = (int(it) for it in random.integers(1, 3, 2))
            if kind == things.MOVER and record.left + 2 * record.width <= width:
                beside = np.s_[record.top :, record.left + record.width :]
                if random.integers(2) and not taken[beside][box[1]].any():  # one that moves alike
                    taken[beside][box[1]] = True
                    records.append(replace(record, left=record.left + record.width))
    return records


def _random_record(random, kind):
    def among(*numbers):
        return int(random.choice(numbers))

    if kind == things.SEESAW:
        tilts = among(0, 120, 228, 512), among(60, 228, 512)
        return Record(kind, 0, 0, among(16, 41, 70), PLANK, numbers=tilts)
    if kind == things.TURNING:
        return _random_turning(random, among)
    if kind == things.WIND:
        pulls = (things.STRONGEST_WIND + among(0, 9, -20, 60, -256) for _ in "xy")
        return Record(kind, 0, 0, among(9, 60), among(9, 60), numbers=tuple(pulls))
    if kind == things.BOULDER:
        size = among(4, 8, 12, 16)
        return Record(kind, 0, 0, size, size, among(0, things.DEADLY), (among(0, 0, 20), 0))
    if kind == things.CREATURE:
        return Record(kind, 0, 0, among(4, 8, 21), among(4, 8), stops=random_path(random))
    shape = random_shape(random)
    record = Record(kind, 0, 0, *shape.shape[::-1], shape=shape)
    if kind == things.BREAKABLE:
        record.numbers = among(100, 640), 0
    else:
        record.flags = among(0, 0, things.ONE_WAY)
    if kind == things.MOVER:
        record.stops = random_path(random)
    if kind == things.CRUMBLING:
        record.numbers = among(1, 10, 30), among(0, 5, 40)
    return record


def _random_turning(random, among):
    """A bar, a paddle, a wedge or a frame."""
    size = among(5, 12, 20)
    square = np.array([(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)])
    loops = [
        [square * (size, 1)],
        [square * (size / 2, 2) + (size / 2, 0)],
        [np.array([(-0.3, -0.4), (0.95, 0), (-0.3, 0.3)]) * size],
        [square * size, square * (size - 3)],
    ][random.integers(4)]
    swing, speed = among(0, 0, 300, 1500), among(60, 256, 700, 3000)
    period = max(rim_speed(size, swing, 1) // speed + 1, things.SHORTEST_TURN)
    stops = [(swing, size, 0), *corner_stops(loops)]
    flags, numbers = among(0, things.CLOCKWISE), (0, period)
    return Record(things.TURNING, 0, 0, 2 * size + 2, 2 * size + 2, flags, numbers, stops=stops)
