"""Moving things of every kind, scattered at random."""

import numpy as np

from picoslope.engine.terrain import things
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.read.things.records import Record
from support.worlds import grid, overlap

PLANK = 3  # px, the thickness of a see-saw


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


def random_things(random, solid, start, radius):
    """They are near `start`, but no two of them, nor a body there, begin in the same place."""
    height, width = solid.shape
    taken = np.zeros_like(solid)
    x, y = start
    taken[max(y - radius - 1, 0) : y + radius + 2, max(x - radius - 1, 0) : x + radius + 2] = True
    records = []
    kinds = [things.MOVER] * 4 + [things.BOULDER] * 4 + [things.CRUMBLING, things.BREAKABLE] * 2
    for kind in [things.SEESAW] * 2 + kinds + [things.CREATURE] * 2:
        record = _random_record(random, kind)
        record.left = int(np.clip(x + random.integers(-50, 30), 0, width - record.width))
        record.top = int(np.clip(y + random.integers(-25, 40), 0, height - record.height))
        box = np.s_[record.top :, record.left :], np.s_[: record.height, : record.width]
        half = record.width // 2
        sunk = kind == things.BOULDER and (
            overlap(solid, record.left + half, record.top + half, radius=half) > 0
        )
        if not sunk and not taken[box[0]][box[1]].any():
            taken[box[0]][box[1]] = True
            records.append(record)
    return records


def _random_record(random, kind):
    def among(*numbers):
        return int(random.choice(numbers))

    if kind == things.SEESAW:
        tilts = among(0, 120, 228, 512), among(60, 228, 512)
        return Record(kind, 0, 0, among(16, 41, 70), PLANK, numbers=tilts)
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
