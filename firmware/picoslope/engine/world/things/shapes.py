"""Ground that is a thing. A plain `Solid` is a mover: a shape of pixels that follows a path.

Each kind knows its own shape and how it moves. What that does to bodies is in contacts/.
"""

from struct import pack_into

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import divide
from picoslope.engine.sensing.disc import BELOW
from picoslope.engine.states import OUT
from picoslope.engine.terrain.base import NO_ANGLE
from picoslope.engine.terrain.things import ONE_WAY, STOPS_AT
from picoslope.engine.world.things.awake import Awake
from picoslope.engine.world.things.paths import follow, shape_of
from picoslope.engine.world.things.rows import (
    BOTTOM,
    BOX_HEIGHT,
    BOX_WIDTH,
    CHOOSES,
    FLAGS,
    FOLLOWS,
    GROUND,
    MOVED_X,
    MOVED_Y,
    NOT_ITS,
    PRESENT,
    RIGHT,
    VX,
    VY,
)
from picoslope.runtime import TYPE_CHECKING, const, micropython, ptr8, ptr32

if TYPE_CHECKING:
    from typing import Any

PLAIN = b"\xff" * 8  # as a pattern to paint with: every pixel
_LEVEL = const(4 * 256)  # a top row that goes this far to each side of a body is level ground


class Solid:
    """Runs all the things of one kind. Each method is given the `at` of one: see rows.py.

    Some are given a body's Surroundings as `around`, and answer in its `x` and `y`.
    """

    def __init__(self, awake: Awake) -> None:
        self.awake = awake
        self.rows = awake.rows
        self.records = awake.records
        if awake.things.flags & ONE_WAY:  # only then is this code loaded
            from picoslope.engine.world.things.one_way import is_beneath

            self._is_beneath = is_beneath

    def wake(self, at: int) -> None:
        """Catch up with the world's clock."""
        awake = self.awake
        flags = self.rows[at + FLAGS] | GROUND | PRESENT
        if flags & ONE_WAY:
            flags |= CHOOSES
        if awake.field(at, STOPS_AT):
            flags |= FOLLOWS
            follow(self.rows, at, self.records, awake.tick, awake.laps)
        self.rows[at + FLAGS] = flags

    # How it treats a body.

    def carry(self, at: int, around: "Any", part: int, parts: int) -> int:  # noqa: ANN401
        """Where this part of the tick's move takes a rider. Returns how far it turns the rider."""
        around.x = around.body.x + (part_of(self.rows[at + MOVED_X], part, parts) << 8)
        around.y = around.body.y + (part_of(self.rows[at + MOVED_Y], part, parts) << 8)
        return 0

    def measure(self, at: int, around: "Any") -> None:  # noqa: ANN401
        """The velocity that it gives a rider."""
        around.x = self.rows[at + VX]
        around.y = self.rows[at + VY]

    def keep_up(self, at: int, around: "Any") -> None:  # noqa: ANN401
        """Its velocity may have changed. A rider's goes with it."""
        around.member.ground_vx = self.rows[at + VX]
        around.member.ground_vy = self.rows[at + VY]

    def is_open_to(self, at: int, body: Body, x: int, y: int) -> bool:
        """For one that CHOOSES: whether it lets a body at (x, y) pass."""
        return not self._is_beneath(self.rows, at, self.records, body.context.sensors, x, y)

    def let_through(self, at: int, body: Body, x: int, y: int) -> int:
        """A body to which it was open has come from (x, y). Returns the body's events."""
        return 0

    def take_blow(self, at: int, member: "Any") -> None:  # noqa: ANN401
        """A member's body has hit it, at the place that the body has just felt."""

    def bear(self, at: int, body: Body) -> int:
        """It holds a body up, in this tick. Returns the body's events."""
        return 0

    def back_off(self, at: int, turned: int) -> bool:
        """Its last turn has left a body no room. Returns whether it has taken that turn back."""
        return False

    # Its pixels.

    def is_in_the_way(self, at: int) -> bool:
        """Whether one that is not present overlaps a body. Each body's picture is used to see."""
        member = self.awake.first
        while member is not None:
            body = member.body
            sensors = body.context.sensors
            if body.state != OUT:
                sensors.cover(body.x, body.y, body.x, body.y)
                pack_into("512s", sensors.pixels, 0, b"")
                self.paint(sensors.pixels, at, sensors.left >> 8, sensors.top >> 8, 64, 8, 1, PLAIN)
                member.around.is_stale = True
                if sensors.gap(body.x, body.y, BELOW, 0) < 0:
                    return True
            member = member.next
        return False

    def feel(self, at: int, column: int, row: int, x: int, from_above: bool) -> int:
        """The fine angle at a pixel that a body touches at this x, or NO_ANGLE, or NOT_ITS."""
        rows = self.rows
        width = rows[at + BOX_WIDTH]
        height = rows[at + BOX_HEIGHT]
        left = rows[at + RIGHT] - width
        row -= rows[at + BOTTOM] - height
        if not (0 <= column - left < width and 0 <= row < height):
            return NOT_ITS
        records = self.records
        pages = height + 7 >> 3
        shape = shape_of(rows, at, records) - left * pages
        if not records[shape + column * pages + (row >> 3)] >> (row & 7) & 1:
            return NOT_ITS
        first = x - _LEVEL >> 8
        last = x + _LEVEL - 1 >> 8
        is_inside = from_above and not row and left <= first and last < left + width
        is_level = is_inside and records[shape + first * pages] & records[shape + last * pages] & 1
        return 0 if is_level else NO_ANGLE

    @micropython.viper
    def paint(
        self,
        out: ptr8,
        at: int,
        left: int,
        top: int,
        columns: int,
        across: int,
        down: int,
        pattern: ptr8,
    ) -> int:
        """Add it to a picture, 64 px tall and so many `columns` wide, whose corner is (left, top).

        The picture's next byte to the right is `across` further on, and the next below is `down`.
        `pattern` is a tile of the pixels to paint.
        """
        rows = ptr32(self.rows)
        records = ptr8(self.records)
        end = rows[at + int(BOX_WIDTH)]
        left = rows[at + int(RIGHT)] - end - left
        top = rows[at + int(BOTTOM)] - rows[at + int(BOX_HEIGHT)] - top
        first = 0 - left if left < 0 else 0
        if end > columns - left:
            end = columns - left
        pages = (rows[at + int(BOX_HEIGHT)] + 7) >> 3
        shape = int(shape_of(rows, at, records))
        shift = top & 7
        for page in range(pages):
            upper = (top >> 3) + page  # a byte of the shape lies across two of the picture
            at = (left + first) * across + upper * down
            column = first if -1 <= upper < 8 else end
            while column < end:
                bits = (records[shape + column * pages + page] & pattern[column & 7]) << shift
                if bits & 255 != 0 and upper >= 0:
                    out[at] |= bits & 255
                if bits > 255 and upper < 7:
                    out[at + down] |= bits >> 8
                at += across
                column += 1
        return 0


def part_of(move: int, part: int, parts: int) -> int:
    """What one of so many parts, from 1, has of a move."""
    if parts == 1:
        return move
    return divide(move * part, parts) - divide(move * (part - 1), parts)
