"""Terrain made of 8×8 tiles, stored as runs down each column of tiles.

Most of a level is plain air or plain ground, so a column of tiles is usually four runs: air, an
edge tile or two, and ground. A *plane* is a table of 16-bit run numbers, one for each column.
All planes share one pool of runs and one of tiles, so a second collision layer costs its table
and only the columns in which it differs. docs/level-format.md gives the bytes.
"""

from picoslope.engine.native import const, len, micropython, ptr8
from picoslope.engine.terrain import BOOST, ICE, NO_ANGLE, SPRING, Terrain

RUN_SIZE = const(5)  # count of tiles, tile number (2 bytes), fine angle (2 bytes)
LAST_RUN = const(0x80)  # added to the count: below this run, the column is air
MAX_COUNT = const(0x7F)


@micropython.viper
def _paint(
    out: ptr8, tiles: ptr8, runs: ptr8, plane: ptr8, columns: int,
    column: int, top: int, width: int, size: int,
) -> int:  # fmt: skip
    """Copy `width` × `size` tiles into `out`. Tile 0 is air, like everything off the map."""
    bottom = top + size
    for across in range(width):
        at = across * 8 * size
        tile = 0
        run = 0
        end = 0  # the row at which the run in hand ends
        last = LAST_RUN
        if column >= 0 and column < columns:
            run = (plane[column * 2] | plane[column * 2 + 1] << 8) * RUN_SIZE
            last = 0
        row = top
        while row < bottom:
            while row >= end:
                if last:
                    tile = 0
                    end = bottom
                else:
                    last = runs[run] & LAST_RUN
                    end += runs[run] & MAX_COUNT
                    tile = (runs[run + 1] | runs[run + 2] << 8) * 8
                    run += RUN_SIZE
            # Written out, to spare the innermost loop its counting.
            out[at] = tiles[tile]
            out[at + size] = tiles[tile + 1]
            out[at + size * 2] = tiles[tile + 2]
            out[at + size * 3] = tiles[tile + 3]
            out[at + size * 4] = tiles[tile + 4]
            out[at + size * 5] = tiles[tile + 5]
            out[at + size * 6] = tiles[tile + 6]
            out[at + size * 7] = tiles[tile + 7]
            at += 1
            row += 1
        column += 1
    return 0


@micropython.viper
def _angle(runs: ptr8, plane: ptr8, column: int, row: int) -> int:
    run = (plane[column * 2] | plane[column * 2 + 1] << 8) * RUN_SIZE
    while row >= runs[run] & MAX_COUNT:
        if runs[run] & LAST_RUN:
            return int(NO_ANGLE)
        row -= runs[run] & MAX_COUNT
        run += RUN_SIZE
    angle = runs[run + 3] | runs[run + 4] << 8
    return int(NO_ANGLE) if angle > 4095 else ((angle + 2048) & 4095) - 2048


@micropython.viper
def _touches(
    tiles: ptr8, runs: ptr8, plane: ptr8, columns: int, x0: int, y0: int, x1: int, y1: int
) -> int:
    """1 if any solid pixel of a plane touches a box, whose edges are in 1/256 px."""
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
                    return 1
                y += 1
            y = end
            run += RUN_SIZE
        x += 1
    return 0


@micropython.viper
def plane_is_sound(plane: ptr8, columns: int, runs: ptr8, run_count: int, tile_count: int) -> int:
    """1 if every column ends inside the pool of runs and names only tiles that exist."""
    for column in range(columns):
        run = plane[column * 2] | plane[column * 2 + 1] << 8
        last = 0
        while last == 0:
            if run >= run_count:
                return 0
            at = run * RUN_SIZE
            if runs[at + 1] | runs[at + 2] << 8 >= tile_count:
                return 0
            last = runs[at] & LAST_RUN
            run += 1
    return 1


class TileMap(Terrain):
    """A level's ground. level.py builds one from a file, after checking every table in it."""

    def __init__(self, width: int, height: int, inset: int, parts: dict[bytes, memoryview]) -> None:
        super().__init__(width, height)
        self.inset = inset
        self.ledges = parts.get(b"LEDG")
        self._columns = (width + 7) >> 3
        self._tiles = parts[b"TILE"]
        self._runs = parts[b"RUNS"]
        ground = parts[b"LAY0"]
        self._planes = (ground, parts.get(b"LAY1", ground), parts.get(b"PICT", ground))
        self._gates = parts.get(b"GATE")
        self._hazards = parts.get(b"HZRD")
        self.has_hazards = self._hazards is not None
        self._materials = [
            (bit, parts[tag])
            for bit, tag in ((ICE, b"ICE "), (SPRING, b"SPRG"), (BOOST, b"BOST"))
            if tag in parts
        ]
        self.has_materials = bool(self._materials)

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        width = len(out) // (8 * size)
        table = self._planes[plane]
        _paint(out, self._tiles, self._runs, table, self._columns, column, row, width, size)

    def tile_angle(self, layer: int, x: int, y: int) -> int:
        if x < 0 or x >= self.right or y < 0:
            return NO_ANGLE
        return _angle(self._runs, self._planes[layer], (x + self.inset) >> 3, y >> 3)

    def material(self, x0: int, y0: int, x1: int, y1: int) -> int:
        found = 0
        x0 += self.inset << 8
        x1 += self.inset << 8
        for bit, plane in self._materials:
            if _touches(self._tiles, self._runs, plane, self._columns, x0, y0, x1, y1):
                found |= bit
        return found

    def hazard_in(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        return self._hazards is not None and self._touches(self._hazards, x0, y0, x1, y1)

    def crosses_gate(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        if self._gates is None:
            return False
        return self._touches(self._gates, x0, y0, x1, y1)

    def _touches(self, plane: memoryview, x0: int, y0: int, x1: int, y1: int) -> bool:
        inset = self.inset << 8
        return 1 == _touches(
            self._tiles, self._runs, plane, self._columns, x0 + inset, y0, x1 + inset, y1
        )
