"""Cuts masks into tiles, and puts those into the pages that the engine reads."""

from picoslope.engine.terrain.base import NO_ANGLE
from picoslope.engine.terrain.writing import BAND_SHIFTS, ground_heading, pages_of, with_length
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.encoding.masks import MARGIN, SLAB, Slab, number, without
from picoslope_sim.encoding.squeezing import squeeze

if TYPE_CHECKING:
    from picoslope.engine.terrain.writing import Column, Run
    from picoslope_sim.encoding.work import Work

    Angles = dict[int, dict[int, int]]  # of the tiles that have one, by column and then by row


class TileColumns:
    """A section of pages, which is given its slabs from left to right."""

    def __init__(self, width: int, height: int, inset: int) -> None:
        self._width, self._height, self._inset = width, height, inset
        self._columns: list[Column] = []

    def add(self, slab: Slab, planes: dict[int, int], angles: "dict[int, Angles]") -> None:
        """Both are by plane, and only the layers have angles."""
        first = len(self._columns)
        count = min(slab.columns * SLAB // (SLAB + 2 * MARGIN), self._width + 7 - 8 * first) >> 3
        columns: list[Column] = [{} for _ in range(count)]
        for plane, mask in planes.items():
            if not mask:
                for column in columns:
                    column[plane] = []
                continue
            data = slab.cut(mask, 8 * first - self._inset, 8 * count)
            changes = _changes(data, slab.step)
            by_column = angles.get(plane, {})
            for at, column in enumerate(columns):
                known = by_column.get(first + at, {})
                column[plane] = self._runs(data, changes, at * slab.step, slab.stride, known)
        self._columns += columns

    def pack(self) -> "Work[bytes]":
        """With the tallest bands that will do, or else the lowest."""
        for shift in BAND_SHIFTS:
            pages = []
            for page in pages_of(self._width, self._height, shift, lambda x: self._columns[x]):
                if not page.will_do() and shift != BAND_SHIFTS[-1]:
                    break
                pages.append(page.pack())
                yield None
            else:
                break
        pieces = [ground_heading(shift, self._columns[0])]
        for packed in pages:
            pieces.append(with_length(squeeze(packed)))
            yield None
        return b"".join(pieces)

    def _runs(
        self, data: bytes, changes: bytes, top: int, stride: int, angles: dict[int, int]
    ) -> "list[Run]":
        """`top` is where the column's first tile starts."""
        rows = (self._height + 7) >> 3
        changed = changes[top : top + rows].lstrip(b"\0")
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
            tile = bytes([data[at] for at in range(top + row, top + row + 8 * stride, stride)])
            run = end - row, tile if any(tile) else b"", angles.get(row, NO_ANGLE)
            if runs and runs[-1][1] == run[1] and runs[-1][2] == run[2]:
                run = run[0] + runs.pop()[0], run[1], run[2]
            runs.append(run)
            end = row
        runs.reverse()
        return runs


def _changes(data: bytes, step: int) -> bytes:
    """The first byte of each tile is not 0 if that tile differs from the one above it."""
    bits = number(data)
    bits ^= bits << 8
    for columns in (1, 2, 4):
        bits |= bits >> columns * step
    return bits.to_bytes(len(data) + 1, "little")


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
