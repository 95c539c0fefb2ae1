"""Terrain made of 8×8 tiles, stored as runs down each column of tiles.

Most of a level is plain air or plain ground, so a column of tiles is usually four runs: air, an
edge tile or two, and ground. pages.py cuts the columns into cells, and brings them from the file.
In a page, each plane has a table that says where each cell's runs are. A place in a page is kept in
one byte: that of a table or of some runs in fours, and that of a tile in eights. 0 is air.
"""

# Viper knows an argument only as an `object`, which has no attributes for the type checker.
# mypy: disable-error-code="attr-defined"

from picoslope.engine.terrain.base import BOOST, ICE, NO_ANGLE, SPRING, Terrain
from picoslope.engine.terrain.pages import (
    COUNT,
    END_CELL,
    FIRST_CELL,
    HAS_ANGLE,
    LAST_RUN,
    Pages,
    find,
)
from picoslope.runtime import const, len, micropython, ptr8

# The planes that follow those of base.py. The first three are in the order of its materials.
ICY = const(3)
SPRINGS = const(4)
BOOSTS = const(5)
GATES = const(6)
HAZARDS = const(7)


@micropython.viper
def _paint(
    out: ptr8, at: int, ground: object, plane: int, column: int, top: int, width: int, size: int
) -> int:
    """Copy `width` × `size` tiles into `out`.

    Pass 0 as `at`. It is an argument because viper keeps only the first two in registers.
    """
    pages = ptr8(ground.room)
    columns = int(ground.columns)
    shift = int(ground.band_shift)
    bottom = top + size
    back = 7 * size - 1  # from a tile's last byte to the first byte of the tile below
    band = top >> shift if top > 0 else 0
    while band << shift < bottom and band << (shift + 3) < int(ground.height):
        across = 0 if column > 0 else 0 - column
        cell = band * columns + column + across
        page = table = end_cell = 0
        while across < width and column + across < columns:
            if cell >= end_cell:
                page = int(find(ground.pages, cell))
                end_cell = pages[page + int(END_CELL)] | pages[page + int(END_CELL) + 1] << 8
                table = pages[page + plane] << 2
                if table:  # now the entry of this cell
                    at = page + int(FIRST_CELL)
                    table += page + cell - (pages[at] | pages[at + 1] << 8)
            run = pages[table] << 2 if table else 0
            end = band << shift  # the row at which the current run ends
            while run != 0 and end < bottom:
                count = pages[page + run]
                tile = pages[page + run + 1] << 3
                run = 0 if count & int(LAST_RUN) else run + (4 if count & int(HAS_ANGLE) else 2)
                row = end if end > top else top
                end += (count & int(COUNT)) + 1
                if tile == 0 or end <= row:  # it is air, or above the view
                    continue
                count = (end if end < bottom else bottom) - row
                at = across * 8 * size + row - top
                # A run repeats one tile, so its eight bytes are read once. The copy is written
                # out, because viper takes longer to count a loop than to store a byte.
                tile += page
                a = pages[tile]
                b = pages[tile + 1]
                c = pages[tile + 2]
                d = pages[tile + 3]
                e = pages[tile + 4]
                f = pages[tile + 5]
                g = pages[tile + 6]
                h = pages[tile + 7]
                while count:
                    out[at] = a
                    at += size
                    out[at] = b
                    at += size
                    out[at] = c
                    at += size
                    out[at] = d
                    at += size
                    out[at] = e
                    at += size
                    out[at] = f
                    at += size
                    out[at] = g
                    at += size
                    out[at] = h
                    at -= back
                    count -= 1
            if table:
                table += 1
            across += 1
            cell += 1
        band += 1
    return 0


@micropython.viper
def touches(ground: object, plane: int, x0: int, y0: int, x1: int, y1: int) -> bool:
    """Whether any solid pixel of a plane touches a box, whose edges are in 1/256 px."""
    if x1 < x0:
        x0, x1 = x1, x0
    if y1 < y0:
        y0, y1 = y1, y0
    pages = ptr8(ground.room)
    columns = int(ground.columns)
    shift = int(ground.band_shift) + 3
    inset = int(ground.inset)
    left = ((x0 - 1) >> 8) + inset
    right = (x1 >> 8) + inset
    if right >= columns * 8:
        right = columns * 8 - 1
    top = (y0 - 1) >> 8
    bottom = y1 >> 8
    if bottom >= int(ground.height):
        bottom = int(ground.height) - 1
    band = top >> shift if top > 0 else 0
    while band << shift <= bottom:
        x = left if left > 0 else 0
        page = table = first_cell = end_cell = 0
        while x <= right:
            cell = band * columns + (x >> 3)
            if cell >= end_cell:
                page = int(find(ground.pages, cell))
                first_cell = pages[page + int(FIRST_CELL)] | pages[page + int(FIRST_CELL) + 1] << 8
                end_cell = pages[page + int(END_CELL)] | pages[page + int(END_CELL) + 1] << 8
                table = pages[page + plane] << 2
            run = pages[page + table + cell - first_cell] << 2 if table else 0
            if run == 0:  # as nearly all are. Pass over the cell, or the whole of the page
                x = (x | 7) + (0 if table else (end_cell - cell - 1) * 8)
            y = band << shift
            while run != 0 and y <= bottom:
                count = pages[page + run]
                tile = pages[page + run + 1] << 3
                run = 0 if count & int(LAST_RUN) else run + (4 if count & int(HAS_ANGLE) else 2)
                end = y + (count & int(COUNT)) * 8 + 8
                bits = pages[page + tile + (x & 7)] if tile else 0
                if y < top:
                    y = top
                while bits != 0 and y < end and y <= bottom:
                    if bits >> (y & 7) & 1:
                        return True
                    y += 1
                y = end
            x += 1
        band += 1
    return False


class TileMap(Terrain):
    """A level's ground. level_file.py builds one, from pages that it has checked.

    A band is 2 to the power of `band_shift` tiles tall. `planes` has a bit for each that was drawn.
    """

    def __init__(
        self, width: int, height: int, inset: int, band_shift: int, planes: int, pages: Pages
    ) -> None:
        super().__init__(width, height)
        self.inset = inset
        self.serial = pages.serial
        self.columns = (width + 7) >> 3
        self.band_shift = band_shift
        self.planes = planes
        self.pages = pages
        self.room = pages.bytes
        self._materials = planes >> ICY & (ICE | SPRING | BOOST)
        self.has_materials = self._materials != 0
        self.has_gates = planes >> GATES & 1 == 1
        self.has_hazards = planes >> HAZARDS & 1 == 1

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        _paint(out, 0, self, plane, column, row, len(out) // (8 * size), size)

    @micropython.viper
    def tile_angle(self, layer: int, x: int, y: int) -> int:
        if x < 0 or x >= int(self.right) or y < 0 or y >> 3 << 3 >= int(self.height):
            return int(NO_ANGLE)
        shift = int(self.band_shift)
        cell = (y >> 3 >> shift) * int(self.columns) + ((x + int(self.inset)) >> 3)
        page = int(find(self.pages, cell))
        pages = ptr8(self.room)
        cell -= pages[page + int(FIRST_CELL)] | pages[page + int(FIRST_CELL) + 1] << 8
        table = pages[page + layer] << 2
        run = pages[page + table + cell] << 2 if table else 0
        row = y >> 3 & ((1 << shift) - 1)
        while run:
            count = pages[page + run]
            row -= (count & int(COUNT)) + 1
            if row < 0 and count & int(HAS_ANGLE) != 0:
                angle: int = pages[page + run + 2] | pages[page + run + 3] << 8
                return ((angle + 2048) & 4095) - 2048
            if row < 0 or count & int(LAST_RUN) != 0:
                break
            run += 4 if count & int(HAS_ANGLE) else 2
        return int(NO_ANGLE)

    def material(self, x0: int, y0: int, x1: int, y1: int) -> int:
        drawn = self._materials
        return (
            (drawn & ICE and touches(self, ICY, x0, y0, x1, y1) * ICE)
            | (drawn & SPRING and touches(self, SPRINGS, x0, y0, x1, y1) * SPRING)
            | (drawn & BOOST and touches(self, BOOSTS, x0, y0, x1, y1) * BOOST)
        )

    def hazard_in(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        return self.has_hazards and touches(self, HAZARDS, x0, y0, x1, y1)

    def crosses_gate(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        return self.has_gates and touches(self, GATES, x0, y0, x1, y1)
