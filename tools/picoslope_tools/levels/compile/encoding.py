"""Turns a Drawing into the file that `Level` reads. docs/level-format.md describes it."""

import io
import json
import struct
import zlib
from typing import NamedTuple

import numpy as np

from picoslope.engine.terrain import ledges, level, level_file, tiles
from picoslope.engine.terrain.base import LAYER_0, LAYER_1, NO_ANGLE, PICTURE
from picoslope.engine.terrain.writing import ledge_pieces, write_level
from picoslope.game.storage.catalogue import CARD
from picoslope_tools.errors import UserError
from picoslope_tools.levels.angles import Ints, count_faces, tile_angles
from picoslope_tools.levels.compile.halving import pack_half
from picoslope_tools.levels.compile.pages import pack_ground
from picoslope_tools.levels.compile.strips import pack_strips
from picoslope_tools.levels.compile.textures import draw_picture
from picoslope_tools.levels.drawing import Drawing, Mask, OwnObject, union
from picoslope_tools.levels.shapes import grown

MAX_FACES = 2_000_000  # px of outline; several times what a level's file has room for
PICO_BYTES = 512 * 1024  # the largest level that goes on a Pico
_CURE = "use solid shapes, with no dithering or noise"


def too_detailed(size: int) -> str:
    figures = f"{size / 1024:.1f} KB, where the most is {PICO_BYTES // 1024}"
    return f"it has too much fine detail ({figures}): shorten it, or {_CURE}"


class CompiledGround(NamedTuple):
    inset: int
    sections: dict[bytes, bytes]


def compile_drawing(drawing: Drawing) -> bytes:
    """Just as it is drawn."""
    return pack_level(compile_ground(drawing), drawing)


def compile_ground(drawing: Drawing) -> CompiledGround:
    ground = drawing.ground
    layers = {LAYER_0: union(ground, drawing.layer_0)}
    if drawing.layer_0 is not None or drawing.layer_1 is not None:
        layers[LAYER_1] = union(ground, drawing.layer_1)
    picture = draw_picture(drawing)
    if max(count_faces(mask) for mask in (*layers.values(), picture)) > MAX_FACES:
        raise UserError(f"it has too much fine detail: {_CURE}")

    inset = _inset(union(*layers.values(), drawing.one_way))
    others = union(np.zeros_like(ground), drawing.layer_0, drawing.layer_1, drawing.one_way)
    planes = layers | {
        PICTURE: picture,
        tiles.ICY: _whole_tiles(drawing.ice, ground, others, inset),
        tiles.SPRINGS: drawing.springs,
        tiles.BOOSTS: drawing.boosts,
        tiles.GATES: drawing.gates,
        tiles.HAZARDS: drawing.hazards,
    }
    angles = {layer: _angles(solid, drawing.one_way, inset) for layer, solid in layers.items()}
    drawn = {plane: mask for plane, mask in planes.items() if mask is not None}
    parts = {b"GRND": pack_ground(drawn, angles, inset), b"HALF": pack_half(drawing)}
    if drawing.one_way is not None and (strips := pack_strips(drawing.one_way)):
        parts[b"LEDS"] = b"".join(ledge_pieces(ground.shape[1], ground.shape[0], strips))
    return CompiledGround(inset, parts)


def pack_level(ground: CompiledGround, drawing: Drawing) -> bytes:
    """The whole file. This is quick, as the ground has had all the slow work."""
    parts = {b"CARD": _card(drawing), b"NAME": drawing.name.encode(errors="replace")}
    parts |= ground.sections
    marks = drawing.marks + [mark for mark, _ in drawing.signs]
    parts[b"MARK"] = b"".join(struct.pack(level_file.MARK, *mark) for mark in marks)
    if drawing.signs:
        parts[b"SIGN"] = "\n".join(words for _, words in drawing.signs).encode("ascii")
    if drawing.things:
        parts[b"THNG"] = drawing.things
    if drawing.objects:
        parts[b"OBJS"] = pack_objects(drawing.objects)

    height, width = drawing.ground.shape
    out = io.BytesIO()
    write_level(out, (width, height, ground.inset), ((tag, [it]) for tag, it in parts.items()))
    return out.getvalue()


def pack_objects(objects: list[OwnObject]) -> bytes:
    return json.dumps(objects, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _card(drawing: Drawing) -> bytes:
    """The fingerprint is of all that affects a run, and of nothing else.

    Saves depend on it: the same drawing must have the same one in every release.
    """
    masks = (
        *(drawing.ground, drawing.layer_0, drawing.layer_1, drawing.gates, drawing.one_way),
        *(drawing.ice, drawing.springs, drawing.boosts, drawing.hazards),
    )
    fingerprint = zlib.crc32(struct.pack("<2H", *drawing.ground.shape))
    for place, mask in enumerate(masks):
        if mask is not None and mask.any():
            fingerprint = zlib.crc32(bytes([place]) + np.packbits(mask).tobytes(), fingerprint)
    for mark in sorted(drawing.marks):
        fingerprint = zlib.crc32(struct.pack(level_file.MARK, *mark), fingerprint)
    fingerprint = zlib.crc32(drawing.unnamed_things, fingerprint)  # no change if there are none
    gems = sum(mark.kind == level.GEM for mark in drawing.marks)
    return struct.pack(CARD, fingerprint.to_bytes(4, "big"), *drawing.medals, gems, drawing.look)


def _inset(solid: Mask) -> int:
    """How far into the first column of tiles the picture starts.

    The picture is centred on the grid, so that its mirror image is cut into mirror-image tiles and
    plays exactly alike. An odd pixel goes to whichever side the picture's own bytes choose.
    """
    spare: int = -solid.shape[1] % 8
    return (spare + (solid.tobytes() > solid[:, ::-1].tobytes())) // 2


def _whole_tiles(material: Mask | None, solid: Mask, others: Mask, inset: int) -> Mask | None:
    """Spread a material over each tile that it is in, unless other ground can be touched nearby.

    It is only ever looked for at a contact, so this changes nothing but the file, which a long
    curve of ice would otherwise make half as large again.
    """
    if material is None:
        return None
    height, width = solid.shape

    def in_tiles(mask: Mask) -> Mask:
        mask = np.pad(mask, ((0, -height % 8), (inset, -(width + inset) % 8)))
        return np.asarray(mask.reshape(-1, 8, mask.shape[1] // 8, 8).any(axis=(1, 3)))

    surface = solid & grown(~solid)[1:-1, 1:-1]
    other = grown(in_tiles(others | surface & ~material))[1:-1, 1:-1]
    whole = (in_tiles(material) & ~other).repeat(8, axis=0).repeat(8, axis=1)
    return material | whole[:height, inset : inset + width]


def _angles(solid: Mask, one_way: Mask | None, inset: int) -> Ints:
    angles = tile_angles(solid, inset)
    if one_way is not None:  # a contact in such a tile may be with the ledge, not the ground
        ys, xs = np.nonzero(one_way)
        for down in (0, ledges.THICKNESS - 1):
            angles[np.minimum((ys + down) // 8, len(angles) - 1), (xs + inset) // 8] = NO_ANGLE
    return angles
