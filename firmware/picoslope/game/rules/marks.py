"""A level's marks in play: which gems are taken, and which checkpoint and sign the body is at.

A jump must not miss a flag, and nor must a walk miss an exit that hangs within a jump of the floor.
But neither counts from another storey, so there must be no ground between the body and the mark.
"""

from struct import pack_into

from picoslope.engine.maths.boxes import next_in
from picoslope.engine.maths.fixed import clamp
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.engine.terrain.base import PICTURE
from picoslope.engine.terrain.level import CHECKPOINT, GEM, GOAL, SIGN
from picoslope.engine.terrain.things import TURNING
from picoslope.engine.terrain.tiles import TileMap, touches
from picoslope.engine.world.things.rows import (
    BOX_WIDTH,
    BUSY,
    FLAGS,
    FOLLOWS,
    GROUND,
    KIND,
    NOT_ITS,
    PRESENT,
    RIGHT,
    ROW,
)
from picoslope.runtime import TYPE_CHECKING, const, len, max, min

if TYPE_CHECKING:
    from picoslope.engine.world.world import World

ABOVE = const(48)  # px above its foot, at which a mark still counts
BELOW = const(23)  # px below its foot: the height of a jump
_BODY = const(8)  # px. Ground that is any nearer above a mark's foot is what the mark is sunk in

_GEM_REACH = const(3)  # px from its middle


def middle_of(mark: tuple[int, ...]) -> int:
    return mark[1] + mark[3] // 2


def foot_of(mark: tuple[int, ...]) -> int:
    """With its middle, this is the pixel from which a body is lowered onto the ground at a mark."""
    return mark[2] + mark[4] - 1


class Reach:
    """Whether a body has reached a goal or a checkpoint that it passes over or under."""

    def __init__(self, terrain: TileMap, world: "World | None" = None) -> None:
        self._terrain = terrain
        self._world = world

    def passes(self, mark: tuple[int, ...], x0: int, y0: int, x1: int, y1: int) -> bool:
        """For a body that goes between two places, in 1/256 px, within ABOVE or BELOW the mark."""
        _, left, top, width, _ = mark
        middle = middle_of(mark)
        foot = foot_of(mark)
        # Judge from the point of its way that is nearest across.
        column = clamp(x1 >> 8, left, left + width - 1)
        x = clamp(column << 8, min(x0, x1), max(x0, x1))
        y = (y1 if x0 == x1 else y0 + (y1 - y0) * (x - x0) // (x1 - x0)) >> 8
        if y > foot + RADIUS_PX:
            hangs = not self._is_ground(column, middle, foot - RADIUS_PX, y)
            return hangs and self._is_ground(column, column, y, foot + BELOW + _BODY)
        if y >= top - RADIUS_PX:
            return True
        while foot > y and self._is_ground(middle, middle, foot, foot):  # it is buried
            foot -= 1
        last = min(top, foot - _BODY)
        return last <= y or not self._is_ground(column, column, y, last)

    def _is_ground(self, column: int, to_column: int, top: int, bottom: int) -> bool:
        """Whether any is in a box of pixels. A lift is a way to pass the mark, and not a floor."""
        if self._world is not None:
            awake = self._world.awake
            for number in range(awake.end // ROW):
                at = number * ROW
                kind = awake.rows[at + KIND]
                flags = awake.rows[at + FLAGS]
                travels = flags & (BUSY if kind == TURNING else FOLLOWS)
                across = awake.rows[at + RIGHT] - column
                if (
                    flags & GROUND
                    and flags & PRESENT
                    and not travels
                    and 0 < across <= awake.rows[at + BOX_WIDTH]
                ):
                    for row in range(top, bottom + 1):
                        if (
                            awake.kinds[kind].feel(at, column, row, column << 8 | 128, False)
                            != NOT_ITS
                        ):
                            return True
        x, to_x = column << 8 | 128, to_column << 8 | 128
        return touches(self._terrain, PICTURE, x, top << 8 | 128, to_x, bottom << 8 | 128)


class Marks:
    """A mark is known by its index in `listed`, which is the level's own list. -1 is none."""

    def __init__(self, listed: list[tuple[int, ...]], reach: Reach) -> None:
        self.listed = listed
        self._reach = reach
        self.boxes = bytearray(8 * len(listed))  # in which each can be touched
        self.taken = bytearray(len(listed))  # 1 for each gem that has been
        self.all_gems = 0
        for index, (kind, left, top, width, height) in enumerate(listed):
            right, foot = left + width - 1, top + height - 1
            edges = (left, top, right, foot)
            if kind == GEM:
                self.all_gems += 1
                x, y = left + width // 2, top + height // 2
                edges = (x - _GEM_REACH, y - _GEM_REACH, x + _GEM_REACH - 1, y + _GEM_REACH - 1)
            elif kind != SIGN:
                edges = (left, min(top, top + height - ABOVE), right, foot + BELOW)
            pack_into("<4H", self.boxes, 8 * index, *[clamp(it, 0, 65535) for it in edges])
        self.reset()

    def reset(self) -> None:
        self.gems = 0
        self.checkpoint = -1  # the last one passed
        self.sign = -1  # the one that the body is at
        for index in range(len(self.listed)):
            self.taken[index] = 0

    def look_for_sign(self, x: int, y: int) -> None:
        """For a body that has not set off, and so takes nothing."""
        x = (x >> 8) - RADIUS_PX
        y = (y >> 8) - RADIUS_PX
        end = len(self.listed)
        index = -1
        while (index := next_in(self.boxes, index + 1, end, x, y, x + _BODY, y + _BODY)) >= 0:
            if self.listed[index][0] == SIGN:
                self.sign = index

    def touch(self, x0: int, y0: int, x1: int, y1: int) -> int:
        """Take what a body passes through between two places, in 1/256 px.

        Returns the kind that matters most, or 0.
        """
        touched = 0
        self.sign = -1
        left = ((x0 if x0 < x1 else x1) >> 8) - RADIUS_PX
        top = ((y0 if y0 < y1 else y1) >> 8) - RADIUS_PX
        right = ((x1 if x0 < x1 else x0) >> 8) + RADIUS_PX
        bottom = ((y1 if y0 < y1 else y0) >> 8) + RADIUS_PX
        end = len(self.listed)
        index = -1
        while (index := next_in(self.boxes, index + 1, end, left, top, right, bottom)) >= 0:
            kind = self.listed[index][0]
            if kind == SIGN:
                self.sign = index
            elif kind == GEM:
                if not self.taken[index]:
                    self.taken[index] = 1
                    self.gems += 1
                    touched = GOAL if touched == GOAL else GEM
            elif (
                (kind == GOAL or kind == CHECKPOINT)
                and index != self.checkpoint
                and self._reach.passes(self.listed[index], x0, y0, x1, y1)
            ):
                if kind == CHECKPOINT:
                    self.checkpoint = index
                touched = GOAL if touched == GOAL else kind
        return touched
