"""Reads a level's ground from its file a page at a time, so that a level's size costs no RAM.

The ground is cut across into *bands* of rows, and a band into *cells*, each one tile wide. Cells
are numbered along the top band, and then along the next. A *page* holds as many of them as fit in
1 KB, with all that is needed to paint them. docs/level-format.md gives the bytes.
"""

from array import array

from picoslope.runtime import TYPE_CHECKING, const, len, micropython, ptr8, ptr32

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

# In the file, a page is squeezed into steps. Each has some new bytes, and then repeats some.
MOST_NEW = const(7)
LONGEST_COPY = const(31)

ENTRY = "<HI"  # of an index: a page's END_CELL, and where it starts in the file
ENTRY_SIZE = const(6)

SLOTS = const(6)  # enough for the screen, a body, and what the game looks at ahead of it
_NOW = const(2 * SLOTS)
_LONG_AGO = const(0xFFFFFFF)  # the count of uses wraps here


class Room:
    """Slots for pages, which levels can share. A level needs SLOTS, unless it has few pages."""

    def __init__(self, slots: int = SLOTS) -> None:
        self.pages = bytearray(slots * PAGE_SIZE)
        whole = memoryview(self.pages)
        self.slots = [whole[at : at + PAGE_SIZE] for at in range(0, len(whole), PAGE_SIZE)]
        # For each slot, the serial of its Pages and when it was last used. Then a count of uses.
        self.uses = array("i", bytes(8 * SLOTS + 4))


class Pages:
    """Those in a file that an `index` lists. Its last entry says only where they end."""

    _made = 0  # how many there have been

    def __init__(self, file: "BinaryIO", index: bytearray, room: Room) -> None:
        Pages._made += 1
        self.serial = Pages._made
        self.bytes = room.pages
        self._slots = room.slots
        self._uses = room.uses
        self._file = file
        self._index = index

    @micropython.viper
    def find(self, cell: int) -> int:
        """Where the page that holds a cell is in `bytes`. It is read if it is not there."""
        pages = ptr8(self.bytes)
        uses = ptr32(self._uses)
        serial = int(self.serial)
        for slot in range(SLOTS):
            page = slot * PAGE_SIZE
            if (
                uses[2 * slot] == serial
                and pages[page + END_CELL] | pages[page + END_CELL + 1] << 8 > cell
                and pages[page + FIRST_CELL] | pages[page + FIRST_CELL + 1] << 8 <= cell
            ):
                uses[2 * slot + 1] = uses[2 * SLOTS] = uses[2 * SLOTS] + 1 & _LONG_AGO
                return page
        # It takes the place of the one that was used longest ago.
        oldest = most = 0
        for slot in range(int(len(self._slots))):
            age = uses[2 * SLOTS] - uses[2 * slot + 1] & _LONG_AGO
            if age > most:
                oldest = slot
                most = age
        index = ptr8(self._index)
        number = 0
        last = int(len(self._index)) // ENTRY_SIZE - 2
        while number < last:
            middle = number + last >> 1
            if index[ENTRY_SIZE * middle] | index[ENTRY_SIZE * middle + 1] << 8 <= cell:
                number = middle + 1
            else:
                last = middle
        return int(self._bring(ENTRY_SIZE * number + 2, oldest))

    def _bring(self, at: int, slot: int) -> int:
        """Read the page whose place is `at` this byte of the index."""
        uses = self._uses
        index = self._index
        start = index[at] | index[at + 1] << 8 | index[at + 2] << 16 | index[at + 3] << 24
        end = index[at + ENTRY_SIZE] | index[at + ENTRY_SIZE + 1] << 8  # its low bytes are enough
        uses[2 * slot] = 0  # in case the reading fails
        read_page(self._slots[slot], self._file, start, end - start - 2 & 65535)
        uses[2 * slot] = self.serial
        uses[2 * slot + 1] = uses[_NOW] = uses[_NOW] + 1 & _LONG_AGO
        return slot * PAGE_SIZE


find = Pages.find  # a Pico calls a function in half the time of a method


def read_page(page: "bytearray | memoryview", file: "BinaryIO", at: int, length: int) -> None:
    """One that has been squeezed to this length. It allocates nothing."""
    file.seek(at)
    if file.readinto(page) < length or not _expand(page, PAGE_SIZE, length):  # type: ignore[attr-defined]
        raise ValueError("its terrain is damaged")


@micropython.viper
def _expand(page: ptr8, to: int, at: int) -> bool:
    """Turn the first `at` bytes into `to` of them. Returns whether they were sound.

    It works from the end, so that it needs no other room. It is done when the place that it writes
    has caught up with the place that it reads, since the bytes before that are as they should be.
    """
    while to > at > 0:
        at -= 1
        count = page[at] & LONGEST_COPY
        end = at - (page[at] >> 5)
        if end < (1 if count else 0):
            return False
        while at > end:
            at -= 1
            to -= 1
            page[to] = page[at]
        if count:
            at -= 1
            distance = page[at] + 1
            end = to - count
            if to + distance > PAGE_SIZE or end < at:
                return False
            while to > end:
                to -= 1
                page[to] = page[to + distance]
    return to == at
