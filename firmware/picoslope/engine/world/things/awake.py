"""Keeps what is far away from costing time or RAM: only the things near the bodies are awake.

A thing that wakes is read from the level's file, and given a row (see rows.py). Asleep, it is one
number, its `memory`: all else about it follows from its record and the clock.
"""

from array import array
from struct import pack_into, unpack_from

from picoslope.engine.maths.boxes import next_in
from picoslope.engine.maths.fixed import shrink
from picoslope.engine.terrain.thing_records import Things
from picoslope.engine.terrain.things import (
    HEIGHT_AT,
    LEFT_AT,
    NAME_AT,
    STOP_SIZE,
    STOPS_AT,
    THING_SIZE,
    TOP_AT,
    WIDTH_AT,
    WIND,
)
from picoslope.engine.world.things.rows import (
    BOTTOM,
    BOX_HEIGHT,
    BOX_WIDTH,
    BUSY,
    DISTANCE,
    FLAGS,
    FOLLOWS,
    GROUND,
    INDEX,
    KEPT,
    KIND,
    RECORD,
    RIGHT,
    ROW,
)
from picoslope.runtime import TYPE_CHECKING, abs, const, len, max, micropython, min, ptr8, ptr32

if TYPE_CHECKING:
    from typing import Any, BinaryIO

# Boulders move only within this distance of the game's bodies. All things there are awake.
RANGE_X = const(160 * 256)
RANGE_Y = const(128 * 256)
SLACK = const(32 * 256)  # the bodies can go this far before things are woken again

ASLEEP = const(-1)
_PIECE = const(64)  # bytes of a record that are read at a time
_STRETCHES = const(128)  # in which a level's length is judged


class Awake:
    """The rows up to `end` are in use. `places` has the `at` of each thing, by index, or ASLEEP.

    It has room for all that are ever within `reach` px of one place, along an `axis` of the level,
    which has this `length`.
    """

    def __init__(self, things: Things, axis: int, length: int, reach: int) -> None:
        self.things = things
        count, size = self._most_along(axis, length // _STRETCHES + 64, reach)
        self.rows = array("i", range(count * ROW))
        self.records = bytearray(size + _PIECE)
        self.places = array("h", bytes(2 * len(things)))
        self.memory = array("i", bytes(4 * len(things)))
        self.kinds: list[Any] = [None] * (WIND + 1)  # what runs the things of each kind
        self.first: Any = None  # of the chain of members, while the world is in a step
        self._piece = bytearray(_PIECE)
        if things.has_paths:  # only then is this code loaded
            from picoslope.engine.world.things.paths import follow

            self.follow = follow
        self.reset()

    def reset(self) -> None:
        self.end = self.filled = 0  # of the rows, and of the records
        self.furthest = 0  # the most px that any ground has gone in this tick
        self.tick = self.laps = 0  # the world's clock, and how often it has been put back
        for index in range(len(self.places)):
            self.places[index] = ASLEEP
            self.memory[index] = 0

    def make_room(self, count: int, size: int) -> None:
        """For so many things to be awake, whose records take so many bytes."""
        self.rows.extend(array("i", bytes(4 * max(count * ROW - len(self.rows), 0))))
        self.records.extend(bytes(max(size + _PIECE - len(self.records), 0)))

    def _most_along(self, axis: int, stretch: int, reach: int) -> tuple[int, int]:
        """The most things that are within `reach` px of one place, across (0) or down (1), and the
        most bytes of their records. Each allows for one more, to `peek` at.
        """
        starts = self.things.starts
        counts = array("i", bytes(4 * _STRETCHES))
        sizes = array("i", counts)
        largest = 0
        for index in range(len(self.things)):
            size = starts[index + 1] - starts[index]
            largest = max(size, largest)
            edges = unpack_from("<4H", self.things.ranges, 8 * index)
            last = min((edges[axis + 2] + reach) // stretch, _STRETCHES - 1)
            for at in range(max(edges[axis] - reach, 0) // stretch, last + 1):
                counts[at] += 1
                sizes[at] += size
        return max(counts) + 1, max(sizes) + largest

    def gather(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Wake the things that range into a box of pixels, and put the others to sleep.

        Returns whether that has changed anything, which it seldom has.
        """
        rows = self.rows
        ranges = self.things.ranges
        count = len(ranges) >> 3
        end = unseen = self.end
        index = next_in(ranges, 0, count, left, top, right, bottom)
        while index >= 0 and self.places[index] != ASLEEP:
            unseen -= ROW
            index = next_in(ranges, index + 1, count, left, top, right, bottom)
        if index < 0 and not unseen:
            return False
        filled = self.filled
        self.end = self.filled = 0
        for row in range(end // ROW):
            at = row * ROW
            index = rows[at + INDEX]
            self.places[index] = ASLEEP
            if (
                rows[at + FLAGS] & KEPT
                or next_in(ranges, index, index + 1, left, top, right, bottom) >= 0
            ):
                size = (rows[at + ROW + RECORD] if at + ROW < end else filled) - rows[at + RECORD]
                if at != self.end:
                    self._close_up(at, size)
                self._claim(index, size)
        index = next_in(ranges, 0, count, left, top, right, bottom)
        while index >= 0:
            self.wake(index)
            index = next_in(ranges, index + 1, count, left, top, right, bottom)
        return True

    def wake(self, index: int) -> int:
        """Returns its `at`."""
        if self.places[index] == ASLEEP:
            starts = self.things.starts
            self.read(index, self.things.file, starts[index], starts[index + 1] - starts[index])
        return self.places[index]

    def peek(self, index: int) -> int:
        """The same, but one that is asleep stays so, and its row lasts only until another wakes."""
        at = self.places[index]
        if at == ASLEEP:
            at = self.end = self.wake(index)
            self.filled = self.rows[at + RECORD]
            self.places[index] = ASLEEP
        return at

    def read(self, index: int, file: "BinaryIO", start: int, size: int) -> None:
        """Make a row from a record in a file."""
        rows = self.rows
        at = self.end
        record = self.filled
        file.seek(start)
        for done in range(0, size, _PIECE):
            file.readinto(self._piece)  # type: ignore[attr-defined]
            pack_into("64s", self.records, record + done, self._piece)
        for column in range(at, at + ROW):
            rows[column] = 0
        self._claim(index, size)
        rows[at + INDEX] = index
        rows[at + KIND] = kind = self.records[record]
        rows[at + FLAGS] = self.records[record + 1]
        rows[at + BOX_WIDTH] = width = self.field(at, WIDTH_AT)
        rows[at + BOX_HEIGHT] = height = self.field(at, HEIGHT_AT)
        rows[at + RIGHT] = self.field(at, LEFT_AT) + width
        rows[at + BOTTOM] = self.field(at, TOP_AT) + height
        self.kinds[kind].wake(at)

    def field(self, at: int, place: int) -> int:
        """The two-byte number at this place in a thing's record."""
        place += self.rows[at + RECORD]
        return self.records[place] | self.records[place + 1] << 8

    def meets(self, at: int, x0: int, y0: int, x1: int, y1: int, margin: int) -> bool:
        """Whether a line comes nearer to a thing's box than `margin`. All are in 1/256 px."""
        rows = self.rows
        half_width = rows[at + BOX_WIDTH] << 7
        to_x = (
            (rows[at + RIGHT] << 8) - half_width - x0
        )  # from the line's start to the box's middle
        half_width += margin
        x1 -= x0
        if abs(2 * to_x - x1) >= 2 * half_width + abs(x1):
            return False
        half_height = rows[at + BOX_HEIGHT] << 7
        to_y = (rows[at + BOTTOM] << 8) - half_height - y0
        half_height += margin
        y1 -= y0
        if abs(2 * to_y - y1) >= 2 * half_height + abs(y1):
            return False
        # A slanting line can still pass a corner by. It is scaled down, so that the products fit.
        x1 = shrink(x1, 4)
        y1 = shrink(y1, 4)
        return abs(x1 * to_y - y1 * to_x) <= abs(x1) * half_height + abs(y1) * half_width

    @micropython.viper
    def advance(self, first: object) -> int:
        """Move them all on to the present tick."""
        tick = int(self.tick)
        rows = ptr32(self.rows)
        records = ptr8(self.records)
        laps = int(self.laps)
        furthest = 0
        at = 0
        end = int(self.end)
        while at < end:
            flags = rows[at + int(FLAGS)]
            distance = 0
            if flags & int(FOLLOWS):
                distance = int(self.follow(rows, at, records, tick, laps))
            elif flags & int(BUSY):
                distance = int(self.kinds[rows[at + int(KIND)]].advance(at))
            rows[at + int(DISTANCE)] = distance
            if flags & int(GROUND) != 0 and distance > furthest:
                furthest = distance
            at += int(ROW)
        self.furthest = furthest
        return 0

    def _claim(self, index: int, size: int) -> None:
        """The next row and the next bytes of the records are this thing's."""
        self.places[index] = self.end
        self.rows[self.end + RECORD] = self.filled
        self.end += ROW
        self.filled += size

    @micropython.viper
    def _close_up(self, at: int, size: int) -> int:
        """Copy a row, and its record, down to the first that are free."""
        rows = ptr32(self.rows)
        records = ptr8(self.records)
        to = int(self.filled)
        record = rows[at + int(RECORD)]
        for byte in range(size):
            records[to + byte] = records[record + byte]
        to = int(self.end)
        for column in range(int(ROW)):
            rows[to + column] = rows[at + column]
        return 0


@micropython.viper
def shape_of(rows: ptr32, at: int, records: ptr8) -> int:
    """Where a thing's shape starts among the records, which is where its stops end."""
    record = rows[at + int(RECORD)]
    stops = records[record + int(STOPS_AT)] | records[record + int(STOPS_AT) + 1] << 8
    return record + int(THING_SIZE) + records[record + int(NAME_AT)] + stops * int(STOP_SIZE)  # type: ignore[no-any-return]
