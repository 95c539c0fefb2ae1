"""Records written to docs/level-format.md, at the limits of docs/moving-things.md and past them."""

import struct

import pytest

from picoslope.engine.terrain.things import check_things, read_things

MOVER, SEESAW, BOULDER, CREATURE = 1, 4, 5, 6


def record(kind=MOVER, size=(8, 9), numbers=(0, 0), stops=(), name=b""):
    head = struct.pack("<BB7HB", kind, 0, 300, 400, *size, *numbers, len(stops), len(name))
    shape = bytes(size[0] * -(-size[1] // 8) if kind <= 3 else 0)
    return head + name + b"".join(struct.pack("<Hhh", *it) for it in stops) + shape


def there_and_back(ticks, x, y, period=None):
    return record(stops=[(ticks, x, y), (period or 2 * ticks, 0, 0)])


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (record(), record(0)),
        (record(CREATURE, name=b"Ada"), record(7)),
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
        (record(stops=[(5, 0, 0)]), record(stops=[(5, 1, 1)])),
    ],
    ids=lambda _: "",
)
def test_a_thing_at_a_limit_is_read_and_one_past_it_is_refused(sound, damaged):
    assert [(it.left, it.top) for it in read_things(memoryview(sound * 2))] == [(300, 400)] * 2
    with pytest.raises(ValueError, match="damaged"):
        check_things(memoryview(sound + damaged))
