"""Paints a sketch's strokes, in order. A column of pixels is an integer, with the top one in bit 0.

There are three layers. The hills are in front of the lines, and a new hill takes the place of any
other in its columns. Paint and the eraser work on both of those, and leave the loops alone.
"""

from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.encoding.masks import NAMES, Masks, without
from picoslope_sim.sketch.curves import PIXEL, brushed, crossings, curve, half_chord, row_at

if TYPE_CHECKING:
    from picoslope_sim.sketch.model import Item

    Columns = dict[int, int]  # by x. One that is not there is empty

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
    def __init__(self) -> None:
        self.materials: dict[str, Columns] = {}

    def take(self, x: int, bits: int) -> int:
        """Erase these pixels, and return those that were there."""
        taken = 0
        for columns in self.materials.values():
            if x in columns and (found := columns[x] & bits):
                columns[x] ^= found
                taken |= found
        return taken

    def put(self, material: str, drawn: "Columns") -> None:
        for x, bits in drawn.items():
            self.take(x, bits)
        _add(self.materials.setdefault(material, {}), drawn)


class Painting:
    """`tops` has the place of the hills' surface in each column, in 1/256 px."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.tops: dict[int, int] = {}
        self._above = [(1 << row) - 1 for row in range(height + 1)]
        self._hills, self._lines = _Layer(), _Layer()
        self._loops: dict[str, Columns] = {name: {} for name in NAMES}

    def rows(self, top: int, end: int) -> int:
        """The bits of those that are in the level."""
        height = self.height
        top = 0 if top < 0 else top if top < height else height
        return self._above[top] ^ self._above[top if end < top else end if end < height else height]

    def add(self, stroke: "Item") -> None:
        if stroke.kind == "hill":
            self._add_hill(stroke)
        elif stroke.kind == "pit":
            for x in range(max(stroke.points[0][0], 0), min(stroke.points[1][0], self.width)):
                self._hills.take(x, self._above[-1])
        elif stroke.kind == "loop":
            self._add_loop(stroke)
        elif stroke.kind == "line":
            self._lines.put(stroke.material, self._brush(stroke, _LINE))
        else:
            brush = self._brush(stroke, stroke.size * PIXEL)
            for layer in (self._hills, self._lines):
                taken = {x: layer.take(x, bits) for x, bits in brush.items()}
                if stroke.kind == "paint":
                    layer.put(stroke.material, taken)

    def columns(self) -> "dict[str, Columns]":
        """All the layers together, by the names of the masks."""
        found: dict[str, Columns] = {name: {} for name in NAMES}
        hills = list(self._hills.materials.values())
        for layer in (self._hills, self._lines):
            for material, columns in layer.materials.items():
                for hill in hills if layer is self._lines else ():
                    columns = {x: without(bits, hill.get(x, 0)) for x, bits in columns.items()}
                for name in _MASKS_OF[material]:
                    _add(found[name], columns)
        for name, columns in self._loops.items():
            _add(found[name], columns)
        return found

    def _brush(self, stroke: "Item", radius: int) -> "Columns":
        drawn: Columns = {}
        for x, top, bottom in brushed(stroke.points, radius):
            if 0 <= x < self.width:
                drawn[x] = drawn.get(x, 0) | self.rows(row_at(top), row_at(bottom))
        return drawn

    def _add_hill(self, hill: "Item") -> None:
        places = curve(hill.points)
        tops = {x: y for pair in zip(places, places[1:]) for x, y in crossings(*pair)}
        self.tops.update(tops)
        self._hills.put("plain", {x: self.rows(row_at(y), self.height) for x, y in tops.items()})
        crust = {}
        for x, y in tops.items():
            self._hills.take(x, self._above[row_at(y)])
            if hill.material != "plain":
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
            _add(self._loops["ground"], {x: ring & upper | base})
            lower = without(ring, upper | base)
            _add(self._loops["layer_1" if x < middle else "layer_0"], {x: lower})
            if loop.material == "boost":
                _add(self._loops["boosts"], {x: ring | base})
        beside = self.rows(centre - outer, floor)
        gates = {middle - outer - _GATE_APART: beside, middle + outer + _GATE_APART - 1: beside}
        gates[middle] = self.rows(centre - radius, centre - radius // 2 + _RING // 2)
        _add(self._loops["gates"], gates)


def _add(columns: "Columns", more: "Columns") -> None:
    for x, bits in more.items():
        if bits:
            columns[x] = columns[x] | bits if x in columns else bits


def as_masks(width: int, height: int, columns: "dict[str, Columns]") -> Masks:
    masks = Masks(width, height)
    blank = bytes(masks.stride)
    for name, drawn in columns.items():
        if drawn or name == "ground":
            masks.drawn[name] = b"".join(
                [
                    drawn[x].to_bytes(len(blank), "little") if x in drawn else blank
                    for x in range(width)
                ]
            )
    return masks
