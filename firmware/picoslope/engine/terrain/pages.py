"""Reads a level's ground from its file a page at a time, so that a level's size costs no RAM.

The ground is cut across into *bands* of rows, and a band into *cells*, each one tile wide. Cells
are numbered along the top band, and then along the next. A *page* holds as many of them as fit in
1 KB, with all that is needed to paint them. docs/level-format.md gives the bytes.
"""

from picoslope.runtime import TYPE_CHECKING, const, len, micropython, ptr8

if TYPE_CHECKING:
    from typing import BinaryIO

PAGE_SIZE = const(1024)
# A page starts with a byte for each plane, which says where its table is. Then come these.
PLANES = const(8)
FIRST_CELL = const(8)  # 2 bytes
END_CELL = const(10)  # 2 bytes: the first cell of the next page
PAGE_HEADER = const(12)

# A run of equal tiles down a cell is a count, a tile and perhaps an angle. The count has flags.
COUNT = const(0x3F)  # less one
HAS_ANGLE = const(0x40)
LAST_RUN = const(0x80)  # below this run, the cell is air

SLOTS = const(6)  # enough for the screen, a body, and what the game looks at ahead of it
_EMPTY = const(255)  # as the age of a slot


class Room:
    """Slots for pages. Levels can share one: whichever of them asks for a page takes it over.

    A level needs SLOTS of them, or one for each of its pages.
    """

    def __init__(self, slots: int = SLOTS) -> None:
        self.pages = bytearray(slots * PAGE_SIZE)
        whole = memoryview(self.pages)
        self.slots = [whole[at : at + PAGE_SIZE] for at in range(0, len(whole), PAGE_SIZE)]
        self.ages = bytearray()  # those of the Pages that are in it


class Pages:
    """The pages from byte `start` of a file. `ends` has each one's END_CELL, in 2 bytes."""

    _made = 0  # how many there have been

    def __init__(self, file: "BinaryIO", start: int, ends: bytearray, room: Room) -> None:
        Pages._made += 1
        self.serial = Pages._made
        self.bytes = room.pages
        self._room = room
        # For each slot, how many pages have been read since it was last used.
        self._ages = bytearray([_EMPTY] * SLOTS)
        self._file = file
        self._start = start
        self._ends = ends

    @micropython.viper
    def find(self, cell: int) -> int:
        """Where the page that holds a cell is in `bytes`. It is read if it is not there."""
        pages = ptr8(self.bytes)
        ages = ptr8(self._ages)
        for slot in range(SLOTS):
            page = slot * PAGE_SIZE
            if (
                ages[slot] != _EMPTY
                and pages[page + END_CELL] | pages[page + END_CELL + 1] << 8 > cell
                and pages[page + FIRST_CELL] | pages[page + FIRST_CELL + 1] << 8 <= cell
            ):
                ages[slot] = 0
                return page
        return int(self._bring(cell))

    def _bring(self, cell: int) -> int:
        """Read its page, in place of the one that was used longest ago."""
        ages = self._ages
        oldest = most = 0
        for slot in range(SLOTS):
            age = ages[slot]
            if age > most:
                oldest = slot
                most = age
            if age < _EMPTY - 1:
                ages[slot] = age + 1
        ends = self._ends
        number = 0
        last = (len(ends) >> 1) - 1
        while number < last:
            middle = number + last >> 1
            if ends[2 * middle] | ends[2 * middle + 1] << 8 <= cell:
                number = middle + 1
            else:
                last = middle
        self._read(number, oldest)
        return oldest * PAGE_SIZE

    def _read(self, number: int, slot: int) -> None:
        room = self._room
        if room.ages is not self._ages:
            for taken in range(len(room.ages)):
                room.ages[taken] = _EMPTY
            room.ages = self._ages
        room.ages[slot] = _EMPTY  # in case the reading fails
        read_into(room.slots[slot], self._file, self._start + number * PAGE_SIZE)
        room.ages[slot] = 0


find = Pages.find  # a Pico calls a function in half the time of a method


def read_into(buffer: "bytearray | memoryview", file: "BinaryIO", at: int) -> None:
    """Fill the buffer from this place in the file. It allocates nothing."""
    file.seek(at)
    if file.readinto(buffer) != len(buffer):  # type: ignore[attr-defined]
        raise ValueError("it is cut short")
