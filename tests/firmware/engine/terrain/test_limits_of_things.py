"""Records written to docs/level-format.md, at the limits of docs/moving-things.md and past them."""

import io
import struct

import pytest

from picoslope.engine.terrain.thing_checks import read_things

MOVER, SEESAW, BOULDER, CREATURE, TURNING, WIND = 1, 4, 5, 6, 7, 8


def record(kind=MOVER, size=(8, 9), numbers=(0, 0), stops=(), name=b""):
    head = struct.pack("<BB7HB", kind, 0, 300, 400, *size, *numbers, len(stops), len(name))
    shape = bytes(size[0] * -(-size[1] // 8) if kind <= 3 else 0)
    return head + name + b"".join(struct.pack("<Hhh", *it) for it in stops) + shape


def there_and_back(ticks, x, y, period=None):
    return record(stops=[(ticks, x, y), (period or 2 * ticks, 0, 0)])


def turning(radius=10, period=240, swing=0, corners=3, size=(2, 2), corner=(0, 0, 0)):
    stops = [(swing, radius, 0), corner] + [(0, 0, 0)] * (corners - 1)
    return record(TURNING, size, (0, period), stops)


def read(records):
    return read_things(io.BytesIO(records), 0, len(records))


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (record(), record(0)),
        (record(CREATURE, name=b"Ada"), record(9)),
        (record(3), record(3)[:-1]),
        (record(CREATURE), record(CREATURE)[:-1]),
        (record(size=(1, 255)), record(size=(0, 255))),
        (record(size=(1, 255)), record(size=(1, 256))),
        (record(size=(255, 1)), record(size=(256, 1))),
        (record(size=(255, 1)), record(size=(255, 0))),
        (record(SEESAW, (40, 8)), record(SEESAW, (40, 9))),
        (record(SEESAW, (40, 2), (512, 0)), record(SEESAW, (40, 2), (513, 0))),
        (record(SEESAW, (40, 2), (0, 512)), record(SEESAW, (40, 2), (0, 513))),
        *((record(BOULDER, (it, it)), record(BOULDER, (it + 1, it + 1))) for it in range(4, 17, 2)),
        (record(BOULDER, (4, 4)), record(BOULDER, (4, 6))),
        (there_and_back(2, 32, 0), there_and_back(2, 33, 0)),
        (there_and_back(2, 0, -32), there_and_back(2, 0, -33)),
        (there_and_back(9, 32, 32, 11), there_and_back(9, 32, 32, 10)),
        (there_and_back(1, 0, 0), there_and_back(1, 0, 0, 1)),
        (there_and_back(1, 0, 0, 32767), there_and_back(1, 0, 0, 32768)),
        (there_and_back(2000, -16383, 16383), there_and_back(2000, -16384, 0)),
        (record(WIND, (999, 999), (512, 0)), record(WIND, (999, 999), (513, 0))),
        (record(WIND, (1, 1), (0, 512)), record(WIND, (1, 0), (0, 512))),
        (turning(), turning(size=(3, 2))),
        (turning(), turning(corners=2)),
        (turning(corners=128), turning(corners=129)),
        (turning(160), turning(161)),
        (turning(1, 8), turning(1, 7)),
        (turning(100, 40), turning(100, 39)),  # 2π·100/16 is 39.3
        (turning(swing=2048), turning(swing=2049)),
        (turning(corner=(2, 0, 0)), turning(corner=(3, 0, 0))),
        (turning(corner=(0, 160, -160)), turning(corner=(0, 0, -161))),
        (record(stops=[(5, 0, 0)]), record(stops=[(5, 1, 1)])),
    ],
    ids=lambda _: "",
)
def test_a_thing_at_a_limit_is_read_and_one_past_it_is_refused(sound, damaged):
    assert [(it.left, it.top) for it in read(sound * 2)] == [(300, 400)] * 2
    with pytest.raises(ValueError, match="damaged"):
        read(sound + damaged)
