"""Lets many boulders share a few bodies. One that is far away gives up its body, and is a few
numbers until it is near again.
"""

from array import array
from struct import pack_into

from picoslope.engine.maths.boxes import next_in
from picoslope.engine.maths.fixed import clamp
from picoslope.engine.moves.motion import fall_out, launch, move_to
from picoslope.engine.states import OUT
from picoslope.engine.world.things.awake import RANGE_X, RANGE_Y, SLACK
from picoslope.engine.world.things.rows import STILL
from picoslope.runtime import TYPE_CHECKING, abs, const, len, max, min

if TYPE_CHECKING:
    from typing import Any

_SPARE = const(2)  # bodies beyond the most boulders that start near each other, for those that come
_KEPT = const(8)  # numbers for each boulder: see `_put_away`. The range is 0 if it has not moved
_RANGE = const(4)
_GONE = const(-1)  # as that range


class SpareBodies:
    """`ranges` has a box for each boulder that has no body, as a level's things have."""

    def __init__(self, boulders: "Any", size: int) -> None:  # noqa: ANN401
        self._boulders = boulders
        self._size = size  # of a start
        self.kept = array("i", bytes(4 * _KEPT * boulders.count))
        self.ranges = bytearray(8 * boulders.count)
        self.reset()

    def reset(self) -> None:
        """The first boulders have the bodies."""
        boulders = self._boulders
        for number in range(boulders.count):
            self.kept[number * _KEPT + _RANGE] = 0
            at = number * self._size
            self._mark(number, boulders.starts[at], boulders.starts[at + 1])
        for boulder in boulders.members:
            self._unmark(boulder.number)

    def needed(self) -> int:
        starts = self._boulders.starts
        count: int = self._boulders.count
        across = 2 * (RANGE_X + SLACK) >> 8
        down = 2 * (RANGE_Y + SLACK) >> 8
        most = 0
        for at in range(0, len(starts), self._size):
            x = starts[at] >> 8
            y = starts[at + 1] >> 8
            near = found = 0
            while found := 1 + next_in(
                self.ranges, found, count, x, y - down, x + across, y + down
            ):
                near += 1
            most = max(most, near)
        return min(most + _SPARE, count)

    def share_out(self, left: int, top: int, right: int, bottom: int) -> None:
        """Give a body to each boulder in a box. If there are too few, the nearest have them."""
        boulders = self._boulders
        x = (left >> 1) + (right >> 1)
        y = (top >> 1) + (bottom >> 1)
        found = 0
        while found := 1 + next_in(
            self.ranges, found, boulders.count, left >> 8, top >> 8, right >> 8, bottom >> 8
        ):
            at = found - 1 << 3
            ranges = self.ranges
            across = clamp(
                x >> 8, ranges[at] | ranges[at + 1] << 8, ranges[at + 4] | ranges[at + 5] << 8
            )
            down = clamp(
                y >> 8, ranges[at + 2] | ranges[at + 3] << 8, ranges[at + 6] | ranges[at + 7] << 8
            )
            furthest = _apart((across << 8) - x, (down << 8) - y)
            giver = None
            for boulder in boulders.members:
                body = boulder.body
                apart = 1 << 29 if body.state == OUT else _apart(body.x - x, body.y - y)
                if apart > furthest:
                    furthest = apart
                    giver = boulder
            if giver is not None:
                self._put_away(giver)
                self._take_out(found - 1, giver)

    def give_each_a_body(self) -> None:
        boulders = self._boulders
        having = [boulder.number for boulder in boulders.members]
        boulders.make_bodies(boulders.count)
        spare = boulders.members[len(having) :]
        for number in range(boulders.count):
            if number not in having:
                self._take_out(number, spare.pop())
        boulders.members.sort(key=lambda boulder: boulder.number)

    def _put_away(self, boulder: "Any") -> None:  # noqa: ANN401
        body = boulder.body
        kept = self.kept
        at = boulder.number * _KEPT
        kept[at] = body.x
        kept[at + 1] = body.y
        kept[at + 2] = body.vx
        kept[at + 3] = body.vy
        kept[at + _RANGE] = _GONE if body.state == OUT else boulder.range
        kept[at + 5] = boulder.rides
        kept[at + 6] = boulder.on_x
        kept[at + 7] = boulder.on_y
        if body.state == OUT:
            return
        self._mark(boulder.number, body.x, body.y)
        if boulder.rides != STILL:  # it is wherever that is
            ranges = boulder.around.awake.things.ranges
            for byte in range(8):
                self.ranges[8 * boulder.number + byte] = ranges[8 * boulder.rides + byte]

    def _take_out(self, number: int, boulder: "Any") -> None:  # noqa: ANN401
        boulder.start(number, self._boulders.starts)
        self._unmark(number)
        kept = self.kept
        at = number * _KEPT
        if kept[at + _RANGE] == _GONE:
            fall_out(boulder.body)
        elif kept[at + _RANGE]:
            move_to(boulder.body, kept[at], kept[at + 1])
            launch(boulder.body, kept[at + 2], kept[at + 3])
            boulder.range = kept[at + _RANGE]
            boulder.rides = kept[at + 5]
            boulder.on_x = kept[at + 6]
            boulder.on_y = kept[at + 7]

    def _mark(self, number: int, x: int, y: int) -> None:
        x = clamp(x >> 8, 0, 65535)
        y = clamp(y >> 8, 0, 65535)
        pack_into("<4H", self.ranges, 8 * number, x, y, x, y)

    def _unmark(self, number: int) -> None:
        pack_into("<4H", self.ranges, 8 * number, 65535, 65535, 0, 0)


def _apart(across: int, down: int) -> int:
    """Measured so that all the edge of the box in which boulders move is equally far."""
    return max(abs(across) // (RANGE_X + SLACK >> 8), abs(down) // (RANGE_Y + SLACK >> 8))
