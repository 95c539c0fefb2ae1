"""Paints a sketch's strokes, in order. A column of pixels is an integer, with the top one in bit 0.

There are three layers. The hills are in front of the lines, and a new hill takes the place of any
other in its columns. Paint and the eraser work on both of those, and leave the loops alone.
"""

from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.encoding.masks import Masks, without
from picoslope_sim.sketch.curves import PIXEL, brushed, crossings, curve, half_chord, row_at

if TYPE_CHECKING:
    from collections.abc import Iterable

    from picoslope_sim.sketch.model import Item

    Columns = list[int]  # for the whole level
    Drawn = dict[int, int]  # by x, for one stroke

_LINE = 3 * PIXEL // 2  # a line's radius
_CRUST = 5  # px of a hill that are of its material
_RING = 4  # px: the thickness of a loop, and of its floor
_GATE_APART = 6  # px from the ring, so that a body is through the gate before it meets the ring
_FLOOR_BEYOND = 20  # px from the inside of the ring
_MASKS_OF = {
    "plain": ("ground",),
    "ice": ("ground", "ice"),
    "spring": ("ground", "springs"),
    "boost": ("ground", "boosts"),
    "thorns": ("hazards",),
    "one_way": ("one_way",),
}


class _Layer:
    """Its pixels are in planes, each of which is made when it is first drawn in."""

    def __init__(self, width: int) -> None:
        self.planes: dict[str, Columns] = {}
        self._width = width

    def add(self, name: str, drawn: "Iterable[tuple[int, int]]") -> None:
        if name not in self.planes:
            self.planes[name] = [0] * self._width
        columns = self.planes[name]
        for x, bits in drawn:
            if bits:
                columns[x] = columns[x] | bits if columns[x] else bits

    def take(self, drawn: "Drawn") -> "Drawn":
        """Erase these pixels, and return those that were there."""
        taken = {x: 0 for x in drawn}
        for columns in self.planes.values():
            for x, bits in drawn.items():
                if columns[x] and (found := columns[x] & bits):
                    columns[x] ^= found
                    taken[x] |= found
        return taken

    def put(self, name: str, drawn: "Drawn") -> None:
        self.take(drawn)
        self.add(name, drawn.items())


class Painting:
    """`tops` has the place of the hills' surface in each column, in 1/256 px."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.tops: list[int | None] = [None] * width
        self._above = [(1 << row) - 1 for row in range(height + 1)]
        self._hills, self._lines = _Layer(width), _Layer(width)  # their planes are materials
        self._loops = _Layer(width)  # and its are masks

    def rows(self, top: int, end: int) -> int:
        """The bits of those that are in the level."""
        height = self.height
        top = 0 if top < 0 else top if top < height else height
        return self._above[top] ^ self._above[top if end < top else end if end < height else height]

    def add(self, stroke: "Item") -> None:
        if stroke.kind == "hill":
            self._add_hill(stroke)
        elif stroke.kind == "pit":
            xs = range(max(stroke.points[0][0], 0), min(stroke.points[1][0], self.width))
            self._hills.take({x: self._above[-1] for x in xs})
        elif stroke.kind == "loop":
            self._add_loop(stroke)
        elif stroke.kind == "line":
            self._lines.put(stroke.material, self._brush(stroke, _LINE))
        else:
            brush = self._brush(stroke, stroke.size * PIXEL)
            for layer in (self._hills, self._lines):
                taken = layer.take(brush)
                if stroke.kind == "paint":
                    layer.add(stroke.material, taken.items())

    def columns(self) -> "dict[str, Columns]":
        """All the layers together, by the names of the masks. Paint nothing after this."""
        hills = self._hills.planes.values()
        for columns in self._lines.planes.values():
            for x, bits in enumerate(columns):
                for hill in hills if bits else ():
                    columns[x] = without(columns[x], hill[x])
        whole = self._loops
        whole.add("ground", ())
        for layer in (self._hills, self._lines):
            for material, columns in layer.planes.items():
                for name in _MASKS_OF[material] if any(columns) else ():
                    whole.add(name, enumerate(columns))
        return whole.planes

    def _brush(self, stroke: "Item", radius: int) -> "Drawn":
        drawn: Drawn = {}
        for x, top, bottom in brushed(stroke.points, radius):
            if 0 <= x < self.width:
                drawn[x] = drawn.get(x, 0) | self.rows(row_at(top), row_at(bottom))
        return drawn

    def _add_hill(self, hill: "Item") -> None:
        places = curve(hill.points)
        tops = {x: y for pair in zip(places, places[1:]) for x, y in crossings(*pair)}
        self._hills.take({x: self._above[-1] for x in tops})
        self._hills.add("plain", [(x, self.rows(row_at(y), self.height)) for x, y in tops.items()])
        for x, y in tops.items():
            self.tops[x] = y
        if hill.material != "plain":
            crust = {}
            for x, y in tops.items():
                lowest = max(y, tops.get(x - 1, y), tops.get(x + 1, y))
                crust[x] = self.rows(row_at(y), row_at(lowest) + _CRUST)
            self._hills.put(hill.material, crust)

    def _add_loop(self, loop: "Item") -> None:
        """A ring on a floor of its own, with the layers and gates that docs/levels.md describes."""
        (middle, floor), radius = loop.points[0], loop.size
        centre, outer = floor - radius, radius + _RING
        upper = self.rows(0, centre)

        def disc(x: int, size: int) -> int:
            aside = (x - middle) * PIXEL + PIXEL // 2
            half = half_chord(size * PIXEL, aside) if abs(aside) < size * PIXEL else 0
            return self.rows(row_at(centre * PIXEL - half), row_at(centre * PIXEL + half))

        for x in range(middle - radius - _FLOOR_BEYOND, middle + radius + _FLOOR_BEYOND):
            ring, base = without(disc(x, outer), disc(x, radius)), self.rows(floor, floor + _RING)
            lower = without(ring, upper | base)
            self._loops.add("ground", [(x, ring & upper | base)])
            self._loops.add("layer_1" if x < middle else "layer_0", [(x, lower)])
            if loop.material == "boost":
                self._loops.add("boosts", [(x, ring | base)])
        beside = self.rows(centre - outer, floor)
        gates = {middle - outer - _GATE_APART: beside, middle + outer + _GATE_APART - 1: beside}
        gates[middle] = self.rows(centre - radius, centre - radius // 2 + _RING // 2)
        self._loops.add("gates", gates.items())


def as_masks(width: int, height: int, columns: "dict[str, Columns]") -> Masks:
    masks = Masks(width, height)
    stride = masks.stride
    for name, drawn in columns.items():
        data = masks.drawn[name] = bytearray(width * stride)
        for x, bits in enumerate(drawn):
            if bits:
                data[x * stride : (x + 1) * stride] = bits.to_bytes(stride, "little")
    return masks
