"""Compiles a sketch. The page and the command line both call this, and get the same bytes."""

import binascii
import struct

from picoslope.engine.terrain.base import LAYER_0, LAYER_1
from picoslope.engine.terrain.level import LOOKS, Level
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.encoding.masks import NAMES, Masks
from picoslope_sim.encoding.sections import ground_sections, pack_card, pack_file, pack_marks
from picoslope_sim.sketch.angles import hill_angles
from picoslope_sim.sketch.model import KIND_NAMED, MARK, MOVING, STROKE, Item, Sketch, SketchError
from picoslope_sim.sketch.painting import Painting, as_masks
from picoslope_sim.sketch.placing import mark_of, record_of, require_footing

if TYPE_CHECKING:
    from collections.abc import Callable

    from picoslope_sim.encoding.pages import Angles
    from picoslope_sim.encoding.work import Work

    Medals = tuple[int, int, int]


def compile_sketch(
    sketch: Sketch, medals_for: "Callable[[bytes], Medals] | None" = None, squeezed: bool = True
) -> "Work[bytes]":
    """It must have been `checked`. Raises SketchError if something does not fit the ground.

    Medals are found by playing, so `medals_for` is given the level without them.
    """
    if not any(item.kind == "start" for item in sketch.items):
        raise SketchError("it has no start: put one on the ground")
    masks, angles = yield from _paint(sketch)
    marks = sorted([mark_of(item, masks) for item in _items(sketch, MARK)])
    things = b""
    for item in _items(sketch, MOVING):
        things += record_of(item, masks)
        yield None
    ground = yield from ground_sections(masks, 0, {LAYER_0: angles, LAYER_1: angles}, squeezed)

    pixels, look = _checksum(masks), LOOKS.index(sketch.look)
    sections = [(b"NAME", sketch.name.encode())] + sorted(ground.items())
    sections += [(b"MARK", pack_marks(marks)), (b"THNG", things)]

    def packed(medals: "Medals") -> bytes:
        card = pack_card(pixels, marks, things, medals, look)
        return pack_file((masks.width, masks.height, 0), [(b"CARD", card)] + sections)

    level = packed((0, 0, 0))
    require_footing(Level(level))
    return packed(medals_for(level)) if medals_for else level


def _paint(sketch: Sketch) -> "Work[tuple[Masks, Angles]]":
    """The painting, which is many small objects, is let go afterwards."""
    width, height = sketch.size()
    painting = Painting(width, height)
    for stroke in _items(sketch, STROKE):
        painting.add(stroke)
        yield None
    columns = painting.columns()
    yield None
    return as_masks(width, height, columns), hill_angles(painting, columns)


def _items(sketch: Sketch, group: str) -> list[Item]:
    return [item for item in sketch.items if KIND_NAMED[item.kind].group == group]


def _checksum(masks: Masks) -> int:
    """Records are kept under this, so a test pins it."""
    checksum = binascii.crc32(struct.pack("<2H", masks.width, masks.height))
    for place, name in enumerate(NAMES):
        if name in masks.drawn:
            checksum = binascii.crc32(masks.drawn[name], binascii.crc32(bytes([place]), checksum))
    return checksum
