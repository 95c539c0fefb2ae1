"""A level's marks in play: which gems are taken, and which checkpoint and sign the body is at."""

from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.engine.terrain.level import CHECKPOINT, GEM, GOAL, SIGN
from picoslope.game.rules.reach import ABOVE, BELOW, Reach
from picoslope.runtime import const, len, max, micropython, min, ptr8

_BOX_SIZE = const(9)  # bytes: a kind (0 once taken), then 2 each for left, top, right and bottom
_GEM_REACH = const(3)  # px from its middle
_TOUCHABLE = (GOAL, GEM, CHECKPOINT, SIGN)


class Marks:
    """A mark is known by its index in `listed`, which is the level's own list. -1 is none."""

    def __init__(self, listed: list[tuple[int, ...]], reach: Reach) -> None:
        self.listed = listed
        self._reach = reach
        self.boxes = boxes = bytearray(_BOX_SIZE * len(listed))  # in which each can be touched
        self.all_gems = 0
        for index, (kind, left, top, width, height) in enumerate(listed):
            edges = (left, top, left + width, top + height)
            if kind == GEM:
                self.all_gems += 1
                x, y = left + width // 2, top + height // 2
                edges = (x - _GEM_REACH, y - _GEM_REACH, x + _GEM_REACH, y + _GEM_REACH)
            elif kind != SIGN:
                edges = (left, min(top, top + height - ABOVE), left + width, top + height + BELOW)
            for at, edge in enumerate(edges):
                edge = max(0, min(edge, 65535))
                boxes[_BOX_SIZE * index + 1 + 2 * at] = edge & 255
                boxes[_BOX_SIZE * index + 2 + 2 * at] = edge >> 8
        self.reset()

    def reset(self) -> None:
        self.gems = 0
        self.checkpoint = -1  # the last one passed
        self.sign = -1  # the one that the body is at
        for index in range(len(self.listed)):
            kind = self.listed[index][0]
            self.boxes[_BOX_SIZE * index] = kind if kind in _TOUCHABLE else 0

    def is_taken(self, index: int) -> bool:
        return self.boxes[_BOX_SIZE * index] == 0

    def look_for_sign(self, x: int, y: int) -> None:
        """For a body that has not set off, and so takes nothing."""
        index = self._next_on_way(0, x, y, x, y)
        while index >= 0:
            if self.listed[index][0] == SIGN:
                self.sign = index
            index = self._next_on_way(index + 1, x, y, x, y)

    def touch(self, x0: int, y0: int, x1: int, y1: int) -> int:
        """Take what a body passes through between two places, in 1/256 px.

        Returns the kind that matters most, or 0.
        """
        touched = 0
        self.sign = -1
        index = self._next_on_way(0, x0, y0, x1, y1)
        while index >= 0:
            kind = self.listed[index][0]
            if kind == SIGN:
                self.sign = index
            elif index != self.checkpoint and (
                kind == GEM or self._reach.passes(self.listed[index], x0, y0, x1, y1)
            ):
                if kind == GEM:
                    self.boxes[_BOX_SIZE * index] = 0
                    self.gems += 1
                elif kind == CHECKPOINT:
                    self.checkpoint = index
                if touched != GOAL:
                    touched = kind
            index = self._next_on_way(index + 1, x0, y0, x1, y1)
        return touched

    @micropython.viper
    def _next_on_way(self, index: int, x0: int, y0: int, x1: int, y1: int) -> int:
        if x1 < x0:
            x0, x1 = x1, x0
        if y1 < y0:
            y0, y1 = y1, y0
        r = int(RADIUS_PX)
        return int(self.next_in(index, (x0 >> 8) - r, (y0 >> 8) - r, (x1 >> 8) + r, (y1 >> 8) + r))

    @micropython.viper
    def next_in(self, index: int, left: int, top: int, right: int, bottom: int) -> int:
        """The first mark from `index` on that overlaps a box of pixels and is not taken, or -1."""
        boxes = ptr8(self.boxes)
        count = int(len(self.listed))
        if bottom < 0:  # a mark that reaches the top of the map goes on up
            bottom = 0
        while index < count:
            at = index * _BOX_SIZE
            if (
                (boxes[at + 1] | boxes[at + 2] << 8) <= right
                and (boxes[at + 5] | boxes[at + 6] << 8) > left
                and (boxes[at + 3] | boxes[at + 4] << 8) <= bottom
                and (boxes[at + 7] | boxes[at + 8] << 8) > top
                and boxes[at] != 0
            ):
                return index
            index += 1
        return -1
