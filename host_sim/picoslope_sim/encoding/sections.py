"""Makes the sections of the file that `Level` reads. docs/level-format.md describes them."""

import binascii
import io
import struct

from picoslope.engine.terrain import tiles
from picoslope.engine.terrain.base import LAYER_0, LAYER_1, PICTURE
from picoslope.engine.terrain.level import GEM
from picoslope.engine.terrain.level_file import MARK
from picoslope.engine.terrain.thing_records import STOP, THING
from picoslope.engine.terrain.writing import ledge_pieces, write_level
from picoslope.game.storage.catalogue import CARD
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.encoding.halving import halve
from picoslope_sim.encoding.masks import Masks, Slab
from picoslope_sim.encoding.pages import TileColumns, whole_tiles
from picoslope_sim.encoding.strips import pack_strips
from picoslope_sim.encoding.textures import draw_picture

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from picoslope_sim.encoding.pages import Angles
    from picoslope_sim.encoding.work import Work

_PLANES = {
    "springs": tiles.SPRINGS,
    "boosts": tiles.BOOSTS,
    "gates": tiles.GATES,
    "hazards": tiles.HAZARDS,
}


def ground_sections(
    masks: Masks, inset: int, angles: "dict[int, Angles]", squeezed: bool = True
) -> "Work[dict[bytes, bytes]]":
    """`angles` are by layer. Pages that are not `squeezed` play alike, and are quicker to make."""
    width, height = masks.width, masks.height
    ground = TileColumns(width, height, inset, angles)
    half = _Half(masks)
    for slab in masks.slabs():
        ground.add(slab, _planes_of(slab, masks, inset))
        half.add_halved(slab)
        yield None
    sections = {
        b"GRND": (yield from ground.pack(squeezed)),
        b"HALF": (yield from half.pack(squeezed)),
    }
    if "one_way" in masks.drawn and (strips := pack_strips(masks)):
        sections[b"LEDS"] = b"".join(ledge_pieces(width, height, strips))
    return sections


def half_section(masks: Masks) -> "Work[bytes]":
    """For a level that has its other sections already."""
    half = _Half(masks)
    for slab in masks.slabs():
        half.add_halved(slab)
    return half.pack(True)


class _Half(TileColumns):
    def __init__(self, masks: Masks) -> None:
        super().__init__((masks.width + 1) >> 1, (masks.height + 1) >> 1, 0, {})
        self._has_hazards = "hazards" in masks.drawn

    def add_halved(self, slab: Slab) -> None:
        small, hazards = halve(slab)
        warnings = {tiles.HAZARDS: hazards} if self._has_hazards else {}
        self.add(small, {LAYER_0: draw_picture(small)} | warnings)


def _planes_of(slab: Slab, level: Masks, inset: int) -> dict[int, int]:
    masks = slab.masks
    planes = {LAYER_0: masks["ground"] | masks["layer_0"], PICTURE: draw_picture(slab)}
    if "layer_0" in level.drawn or "layer_1" in level.drawn:
        planes[LAYER_1] = masks["ground"] | masks["layer_1"]
    if "ice" in level.drawn:
        planes[tiles.ICY] = whole_tiles(slab, masks["ice"], inset)
    return planes | {plane: masks[name] for name, plane in _PLANES.items() if name in level.drawn}


def pack_marks(marks: "Iterable[Sequence[int]]") -> bytes:
    return b"".join([struct.pack(MARK, *mark) for mark in marks])


def pack_thing(
    fields: "Sequence[int]", stops: "Sequence[Sequence[int]]", name: bytes = b""
) -> bytes:
    """All but its shape. `fields` are its kind, its flags, its box and its two numbers."""
    header = struct.pack(THING, *fields, len(stops), len(name))
    return header + name + b"".join([struct.pack(STOP, *stop) for stop in stops])


def pack_card(
    pixels: int,
    marks: "Sequence[tuple[int, ...]]",
    things: bytes,
    medals: tuple[int, int, int],
    look: int,
) -> bytes:
    """`pixels` is their CRC-32, and `things` is their records without their names.

    So the fingerprint is of all that affects a run, and of nothing else. Saves depend on it: the
    same level must have the same one in every release.
    """
    fingerprint = binascii.crc32(pack_marks(sorted(marks)) + things, pixels)
    gems = sum(mark[0] == GEM for mark in marks)
    return struct.pack(CARD, fingerprint.to_bytes(4, "big"), *medals, gems, look)


def pack_file(size: tuple[int, int, int], sections: "Iterable[tuple[bytes, bytes]]") -> bytes:
    """`size` is the width, height and inset."""
    out = io.BytesIO()
    write_level(out, size, ((tag, [data]) for tag, data in sections))
    return out.getvalue()
