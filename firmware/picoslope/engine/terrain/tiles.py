"""Terrain made of 8×8 tiles, stored as runs down each column of tiles.

Most of a level is plain air or plain ground, so a column of tiles is usually four runs: air, an
edge tile or two, and ground. A *plane* is a table of 16-bit run numbers, one for each column.
All planes share one pool of runs and one of tiles, so a second collision layer costs its table
and only the columns in which it differs. docs/level-format.md gives the bytes.
"""

from picoslope.engine.terrain.base import BOOST, ICE, NO_ANGLE, PICTURE, SPRING, Terrain
from picoslope.runtime import const, len, micropython, ptr8

RUN_SIZE = const(5)  # count of tiles, tile number (2 bytes), fine angle (2 bytes)
LAST_RUN = const(0x80)  # added to the count: below this run, the column is air
MAX_COUNT = const(0x7F)


@micropython.viper
def _paint(
    out: ptr8, at: int, tiles: ptr8, runs: ptr8, plane: ptr8, columns: int,
    column: int, top: int, width: int, size: int,
) -> int:  # fmt: skip
    """Copy `width` × `size` tiles into `out`. Tile 0 is air, and is left out.

    Pass 0 as `at`. It is an argument because viper keeps only the first two in registers.
    """
    bottom = top + size
    back = 7 * size - 1  # from a tile's last byte to the first byte of the tile below
    start = 0 - top  # where row 0 of the column would be in `out`
    last_column = column + width
    while column < last_column:
        end = 0  # the row at which the current run ends
        is_last = LAST_RUN
        run = 0
        if column >= 0 and column < columns:
            run = (plane[column * 2] | plane[column * 2 + 1] << 8) * RUN_SIZE
            is_last = 0
        while is_last == 0 and end < bottom:
            count = runs[run]
            is_last = count & LAST_RUN
            row = end if end > top else top
            end += count & MAX_COUNT
            run += RUN_SIZE
            if end <= row:  # it is above the view
                continue
            tile = (runs[run - 4] | runs[run - 3] << 8) * 8
            if tile == 0:
                continue
            count = (end if end < bottom else bottom) - row
            at = start + row
            # A run repeats one tile, so its eight bytes are read once. The copy is written out,
            # because viper takes longer to count a loop than to store a byte.
            a = tiles[tile]
            b = tiles[tile + 1]
            c = tiles[tile + 2]
            d = tiles[tile + 3]
            e = tiles[tile + 4]
            f = tiles[tile + 5]
            g = tiles[tile + 6]
            h = tiles[tile + 7]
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
        start += 8 * size
        column += 1
    return 0


@micropython.viper
def _touches(
    tiles: ptr8, runs: ptr8, plane: ptr8, columns: int, inset: int,
    x0: int, y0: int, x1: int, y1: int,
) -> bool:  # fmt: skip
    """Whether any solid pixel of a plane touches a box, whose edges are in 1/256 px."""
    x0 += inset << 8
    x1 += inset << 8
    if x1 < x0:
        x0, x1 = x1, x0
    if y1 < y0:
        y0, y1 = y1, y0
    top = (y0 - 1) >> 8
    bottom = y1 >> 8
    x = (x0 - 1) >> 8
    if x < 0:
        x = 0
    while x <= x1 >> 8 and x >> 3 < columns:
        run = (plane[(x >> 3) * 2] | plane[(x >> 3) * 2 + 1] << 8) * RUN_SIZE
        y = 0
        last = 0
        if runs[run] & LAST_RUN and runs[run + 1] | runs[run + 2] == 0:
            last = 1  # a column of tiles with nothing in it, as nearly all are
            x |= 7
        while y <= bottom and last == 0:
            last = runs[run] & LAST_RUN
            end = y + (runs[run] & MAX_COUNT) * 8
            bits = tiles[(runs[run + 1] | runs[run + 2] << 8) * 8 + (x & 7)]
            if y < top:
                y = top
            while bits != 0 and y < end and y <= bottom:
                if bits >> (y & 7) & 1:
                    return True
                y += 1
            y = end
            run += RUN_SIZE
        x += 1
    return False


class TileMap(Terrain):
    """A level's ground. level.py builds one, from tables that level_file.py has checked."""

    _made = 0  # how many there have been

    def __init__(self, width: int, height: int, inset: int, parts: dict[bytes, memoryview]) -> None:
        super().__init__(width, height)
        self.inset = inset
        TileMap._made += 1
        self.serial = TileMap._made
        self.ledges = parts.get(b"LEDG", b"")
        self._columns = (width + 7) >> 3
        self._tiles = parts[b"TILE"]
        self._runs = parts[b"RUNS"]
        ground = parts[b"LAY0"]
        self._planes = (ground, parts.get(b"LAY1", ground), parts.get(b"PICT", ground))
        self._gates = parts.get(b"GATE", b"")
        self._hazards = parts.get(b"HZRD", b"")
        self._has_gates = b"GATE" in parts
        self.has_hazards = b"HZRD" in parts
        self._materials = [
            (bit, parts[tag])
            for bit, tag in ((ICE, b"ICE "), (SPRING, b"SPRG"), (BOOST, b"BOST"))
            if tag in parts
        ]
        self.has_materials = bool(self._materials)

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        width = len(out) // (8 * size)
        table = self._planes[plane]
        _paint(out, 0, self._tiles, self._runs, table, self._columns, column, row, width, size)

    @micropython.viper
    def tile_angle(self, layer: int, x: int, y: int) -> int:
        if x < 0 or x >= int(self.right) or y < 0:
            return int(NO_ANGLE)
        runs = ptr8(self._runs)
        plane = ptr8(self._planes[layer])
        column = (x + int(self.inset)) >> 3
        row = y >> 3
        run = (plane[column * 2] | plane[column * 2 + 1] << 8) * RUN_SIZE
        while row >= runs[run] & MAX_COUNT:
            if runs[run] & LAST_RUN:
                return int(NO_ANGLE)
            row -= runs[run] & MAX_COUNT
            run += RUN_SIZE
        angle = runs[run + 3] | runs[run + 4] << 8
        return int(NO_ANGLE) if angle > 4095 else ((angle + 2048) & 4095) - 2048

    def material(self, x0: int, y0: int, x1: int, y1: int) -> int:
        found = 0
        for bit, plane in self._materials:
            if _touches(self._tiles, self._runs, plane, self._columns, self.inset, x0, y0, x1, y1):
                found |= bit
        return found

    @micropython.native
    def hazard_in(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        return self.has_hazards and _touches(
            self._tiles, self._runs, self._hazards, self._columns, self.inset, x0, y0, x1, y1
        )

    def shows_in(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        """Whether any of the picture lies in the box between two points, in 1/256 px."""
        return _touches(
            self._tiles,
            self._runs,
            self._planes[PICTURE],
            self._columns,
            self.inset,
            x0,
            y0,
            x1,
            y1,
        )

    def crosses_gate(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        return self._has_gates and _touches(
            self._tiles, self._runs, self._gates, self._columns, self.inset, x0, y0, x1, y1
        )
