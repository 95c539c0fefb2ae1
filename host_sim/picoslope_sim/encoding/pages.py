"""Cuts masks into tiles, and puts those into the pages that the engine reads."""

from picoslope.engine.terrain.base import LAYER_0, NO_ANGLE, PICTURE
from picoslope.engine.terrain.writing import BAND_SHIFTS, ground_heading, pages_of, with_length
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.encoding.masks import MARGIN, SLAB, Slab, number, without
from picoslope_sim.encoding.squeezing import squeeze

if TYPE_CHECKING:
    from picoslope.engine.terrain.writing import Column, Run
    from picoslope_sim.encoding.work import Work

    Angles = dict[int, dict[int, int]]  # of the tiles that have one, by column and then by row

_AT_ONCE = 64  # columns of tiles


class TileColumns:
    """A section of pages. It is given its slabs from left to right, and `angles` by layer."""

    def __init__(self, width: int, height: int, inset: int, angles: "dict[int, Angles]") -> None:
        self._width, self._height, self._inset, self._angles = width, height, inset, angles
        self._count = 0  # columns of tiles so far
        self._stride = 0  # bytes in a column of pixels
        # By plane: its bytes, and for each tile whether it differs from the one above. Only these
        # outlast a slab, since on the page each object that does would slow the allocator.
        self._planes: dict[int, tuple[bytearray, bytearray]] = {}

    def add(self, slab: Slab, planes: dict[int, int]) -> None:
        first, stride = self._count, slab.stride
        columns = (self._width + 7) >> 3
        within_margins = slab.columns * SLAB // (SLAB + 2 * MARGIN)  # it may have been halved
        count = min(within_margins >> 3, columns - first)
        for plane, mask in planes.items():
            if plane not in self._planes:
                self._planes[plane] = bytearray(8 * columns * stride), bytearray(columns * stride)
            if mask:
                data, changes = self._planes[plane]
                cut = slab.cut(mask, 8 * first - self._inset, 8 * count)
                data[8 * first * stride : 8 * (first + count) * stride] = cut
                changes[first * stride : (first + count) * stride] = _changes(cut, stride)
        self._count, self._stride = first + count, stride

    def _column(self, at: int) -> "Column":
        """Without a plane that is air, or that the writer would take for layer 0."""
        step = 8 * self._stride
        column = {}
        usual = self._planes[LAYER_0][0][at * step : (at + 1) * step]
        for plane, (data, changes) in self._planes.items():
            changed = bytes(changes[at * self._stride : (at + 1) * self._stride])
            if plane > PICTURE and not any(changed):
                continue
            tiles = data[at * step : (at + 1) * step]
            angles = self._angles.get(plane, {}).get(at, {})
            is_alike = plane == PICTURE or angles == self._angles.get(LAYER_0, {}).get(at, {})
            if not (LAYER_0 < plane <= PICTURE and is_alike and tiles == usual):
                column[plane] = self._runs(tiles, changed, angles)
        return column

    def pack(self, squeezed: bool) -> "Work[bytes]":
        """With the tallest bands that will do, or else the lowest."""
        columns = []
        for at in range(self._count):
            columns.append(self._column(at))
            if at % _AT_ONCE == 0:
                yield None
        for shift in BAND_SHIFTS:
            pages = []
            for page in pages_of(self._width, self._height, shift, lambda x: columns[x]):
                if not page.will_do() and shift != BAND_SHIFTS[-1]:
                    break
                pages.append(page.pack())
                yield None
            else:
                break
        pieces = [ground_heading(shift, self._planes)]
        for packed in pages:
            pieces.append(with_length(squeeze(packed) if squeezed else packed))
            yield None
        return b"".join(pieces)

    def _runs(self, tiles: bytearray, changes: bytes, angles: dict[int, int]) -> "list[Run]":
        rows = (self._height + 7) >> 3
        changed = changes[:rows].lstrip(b"\0")
        if not changed:  # it is all air
            return []
        first = rows - len(changed)
        starts = {first + at for at, it in enumerate(changed.rstrip(b"\0")) if it}
        starts.add(0)
        for row in angles:
            starts.update((row, row + 1))
        starts.discard(rows)
        runs: list[Run] = []
        end = rows
        for row in sorted(starts, reverse=True):
            tile = bytes([tiles[at] for at in range(row, len(tiles), self._stride)])
            run = end - row, tile if any(tile) else b"", angles.get(row, NO_ANGLE)
            if runs and runs[-1][1] == run[1] and runs[-1][2] == run[2]:
                run = run[0] + runs.pop()[0], run[1], run[2]
            runs.append(run)
            end = row
        runs.reverse()
        return runs


def _changes(data: bytes, stride: int) -> bytes:
    """A byte for each tile, which is not 0 if that tile differs from the one above it."""
    bits = number(data)
    bits ^= bits << 8
    for columns in (1, 2, 4):
        bits |= bits >> 8 * stride * columns
    merged = bits.to_bytes(len(data) + 1, "little")
    return b"".join([merged[at : at + stride] for at in range(0, len(data), 8 * stride)])


def whole_tiles(slab: Slab, material: int, inset: int) -> int:
    """Spread a material over each tile that it is in, unless other ground can be touched nearby.

    It is only ever looked for at a contact, so this changes nothing but the file, which a long
    curve of ice would otherwise make half as large again.
    """
    if not material:
        return 0
    masks = slab.masks
    corners = slab.pattern([(x + inset) % 8 == 0 for x in range(8)])
    shifts = (1, 2, 4, slab.step, 2 * slab.step, 4 * slab.step)

    def tiles_with(mask: int) -> int:
        for shift in shifts:
            mask |= mask >> shift
        return mask & corners

    surface = masks["ground"] & slab.grown(without(slab.inside, masks["ground"]))
    others = masks["layer_0"] | masks["layer_1"] | masks["one_way"] | without(surface, material)
    whole = without(tiles_with(material), slab.grown(tiles_with(others), 8))
    for shift in shifts:
        whole |= whole << shift
    return material | whole
