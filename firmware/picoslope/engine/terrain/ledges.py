"""One-way ground: ledges that hold a body up, and let it through from below or the side.

A ledge is stored as a *strip* of 16-bit numbers: its left column, width, highest row and lowest
row, and then the row of its top in each column. sensing/one_way.py decides when one is solid.

The level is cut into square *blocks*. Each has a list of the strips that a body's window can meet
while its corner is in that block, and a width of 0 ends the list. One list is in RAM at a time.
"""

from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import BinaryIO

STRIP_HEADER = const(8)  # bytes
THICKNESS = const(3)  # px; columns whose tops differ by less than this belong to one strip

# What a choice among the ledges reports, as bits.
NEAR = const(1)  # some ledge is in the body's window, solid or not
CHANGED = const(2)  # the choice is not what it was


class Ledges:
    """A block is 2 to the power of `shift` px across. The table of their lists is at `start`."""

    def __init__(
        self, file: "BinaryIO", start: int, shift: int, longest: int, width: int, height: int
    ) -> None:
        self.strips = bytearray(longest)
        self.shift = shift
        self.columns = ((width - 1) >> shift) + 1
        self.rows = ((height - 1) >> shift) + 1
        self._file = file
        self._start = start
        self._entry = bytearray(3)
        self._block = -1  # whose list is in `strips`

    def near(self, left: int, top: int) -> bytearray:
        """The strips that can be in a window whose corner is at this pixel, until the next call."""
        column = left >> self.shift if left > 0 else 0
        row = top >> self.shift if top > 0 else 0
        block = (row if row < self.rows else self.rows - 1) * self.columns
        block += column if column < self.columns else self.columns - 1
        if block != self._block:
            self._block = -1  # in case the reading fails
            entry = self._entry
            self._read(entry, 3 * block)
            self._read(self.strips, entry[0] | entry[1] << 8 | entry[2] << 16)
            self._block = block
        return self.strips

    def _read(self, buffer: bytearray, at: int) -> None:
        self._file.seek(self._start + at)
        if self._file.readinto(buffer) != len(buffer):  # type: ignore[attr-defined]
            raise ValueError("it is cut short")
