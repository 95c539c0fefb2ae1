"""Keeps what is far away from costing time: only the things near the bodies are awake."""

from struct import pack_into

from picoslope.engine.maths.fixed import clamp
from picoslope.runtime import TYPE_CHECKING, const, len, micropython, ptr8

if TYPE_CHECKING:
    from typing import Any

# A boulder moves only within this distance of the game's bodies. Further away, it waits as it is.
RANGE_X = const(160 * 256)
RANGE_Y = const(128 * 256)

_RANGE_SIZE = const(8)  # bytes: 2 each for a left, a top, a right and a bottom


class Sleeper:
    """A thing that sleeps while no body is near."""

    awake: bool
    index: int  # its place among all those of its `Nearby`

    def range(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of all the pixels that it may cover."""
        raise NotImplementedError

    def wake(self, tick: int) -> None:
        """Catch up with the world's clock."""

    def reset(self) -> None:
        """Be as it is at the start of the level."""


class Nearby:
    """Some things. The first `count` of `awake` are those that are awake.

    That list keeps its length, because to change it would allocate.
    """

    def __init__(self, things: "list[Any]") -> None:
        self.things = things
        self.awake = list(things)
        self.count = 0
        self._ranges = bytearray(_RANGE_SIZE * len(things))
        for index, thing in enumerate(things):
            thing.index = index
            thing.awake = False
            edges = [clamp(edge, 0, 65535) for edge in thing.range()]
            pack_into("<4H", self._ranges, _RANGE_SIZE * index, *edges)

    def gather(self, tick: int, left: int, top: int, right: int, bottom: int) -> None:
        """Wake the things that range into a box of pixels, and put the others to sleep."""
        for at in range(self.count):
            self.awake[at].awake = False
        self.count = 0
        index = self._next_in(0, left, top, right, bottom)
        while index >= 0:
            thing = self.awake[self.count] = self.things[index]
            self.count += 1
            thing.awake = True
            thing.wake(tick)
            index = self._next_in(index + 1, left, top, right, bottom)

    @micropython.viper
    def _next_in(self, index: int, left: int, top: int, right: int, bottom: int) -> int:
        """The first thing from `index` on that ranges into the box, or -1."""
        ranges = ptr8(self._ranges)
        end = int(len(self.things)) * _RANGE_SIZE
        at = index * _RANGE_SIZE
        if bottom < 0:  # above the map counts as on its edge
            bottom = 0
        while at < end:
            if (
                ranges[at] | ranges[at + 1] << 8 <= right
                and ranges[at + 4] | ranges[at + 5] << 8 >= left
                and ranges[at + 2] | ranges[at + 3] << 8 <= bottom
                and ranges[at + 6] | ranges[at + 7] << 8 >= top
            ):
                return at // _RANGE_SIZE
            at += _RANGE_SIZE
        return -1
