"""Keeps what is far away from costing time: only the things near the bodies are awake."""

from struct import pack_into

from picoslope.runtime import TYPE_CHECKING, const, len, max, micropython, ptr32

if TYPE_CHECKING:
    from typing import Any

_RANGE_SIZE = const(16)  # bytes: a left, a top, a right and a bottom


class Sleeper:
    """A thing that sleeps while no body is near."""

    awake = False
    next: "Any" = None  # the next thing that is awake, of the same `Nearby`
    index = 0  # its place among them all

    def range(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of all the pixels that it may cover."""
        raise NotImplementedError

    def wake(self, tick: int) -> None:
        """Catch up with the world's clock."""

    def reset(self) -> None:
        """Be as it is at the start of the level."""


class Nearby:
    """Some things, of which those that are awake form a chain, from `first` along each `next`.

    They form a chain because a list that changed its length would allocate.
    """

    def __init__(self, things: "list[Any]") -> None:
        self.things = things
        self.first: Any = None
        self._ranges = bytearray(_RANGE_SIZE * len(things))
        for index, thing in enumerate(things):
            thing.index = index
            thing.awake = False  # so that waking it allocates nothing
            thing.next = None
            edges = [max(edge, 0) for edge in thing.range()]  # off the map counts as on its edge
            pack_into("<4I", self._ranges, _RANGE_SIZE * index, *edges)

    def gather(self, tick: int, left: int, top: int, right: int, bottom: int) -> None:
        """Wake the things that range into a box of pixels, and put the others to sleep."""
        thing = self.first
        while thing:
            thing.awake = False
            thing = thing.next
        self.first = None
        index = self._last_in(len(self.things), left, top, right, bottom)
        while index >= 0:
            thing = self.things[index]
            thing.awake = True
            thing.next = self.first
            thing.wake(tick)
            self.first = thing
            index = self._last_in(index, left, top, right, bottom)

    @micropython.viper
    def _last_in(self, index: int, left: int, top: int, right: int, bottom: int) -> int:
        """The last thing before `index` that ranges into the box, or -1."""
        ranges = ptr32(self._ranges)
        if bottom < 0:
            bottom = 0
        while index > 0:
            index -= 1
            at = index * 4
            if (
                ranges[at] <= right
                and ranges[at + 2] >= left
                and ranges[at + 1] <= bottom
                and ranges[at + 3] >= top
            ):
                return index
        return -1
