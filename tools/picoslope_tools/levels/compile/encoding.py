"""Gives a Drawing to the encoder that the page shares, with the angles that take NumPy to find."""

import json
import struct
import zlib
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from picoslope.engine.terrain import ledges
from picoslope.engine.terrain.base import LAYER_0, LAYER_1, NO_ANGLE
from picoslope_sim.encoding import sections
from picoslope_sim.encoding.masks import NAMES, Masks
from picoslope_sim.encoding.work import finish
from picoslope_tools.errors import UserError
from picoslope_tools.levels.angles import count_faces, tile_angles
from picoslope_tools.levels.drawing import Drawing, Mask, OwnObject, union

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
    if max(map(count_faces, (*layers.values(), *_drawn(drawing).values()))) > MAX_FACES:
        raise UserError(f"it has too much fine detail: {_CURE}")

    inset = _inset(union(*layers.values(), drawing.one_way))
    angles = {layer: _angles(solid, drawing.one_way, inset) for layer, solid in layers.items()}
    work = sections.ground_sections(masks_of(drawing), inset, angles)
    return CompiledGround(inset, finish(work))


def masks_of(drawing: Drawing) -> Masks:
    height, width = drawing.ground.shape
    masks = Masks(width, height)
    for name, mask in _drawn(drawing).items():
        packed = np.packbits(mask, axis=0, bitorder="little")
        masks.drawn[name] = np.pad(packed, ((0, masks.stride - len(packed)), (0, 0))).T.tobytes()
    return masks


def _drawn(drawing: Drawing) -> dict[str, Mask]:
    return {name: mask for name in NAMES if (mask := getattr(drawing, name)) is not None}


def pack_level(ground: CompiledGround, drawing: Drawing) -> bytes:
    """The whole file. This is quick, as the ground has had all the slow work."""
    parts = {b"CARD": _card(drawing), b"NAME": drawing.name.encode(errors="replace")}
    parts |= ground.sections
    parts[b"MARK"] = sections.pack_marks(drawing.marks + [mark for mark, _ in drawing.signs])
    if drawing.signs:
        parts[b"SIGN"] = "\n".join(words for _, words in drawing.signs).encode("ascii")
    if drawing.things:
        parts[b"THNG"] = drawing.things
    if drawing.objects:
        parts[b"OBJS"] = pack_objects(drawing.objects)

    height, width = drawing.ground.shape
    return sections.pack_file((width, height, ground.inset), parts.items())


def pack_objects(objects: list[OwnObject]) -> bytes:
    return json.dumps(objects, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _card(drawing: Drawing) -> bytes:
    masks = (
        *(drawing.ground, drawing.layer_0, drawing.layer_1, drawing.gates, drawing.one_way),
        *(drawing.ice, drawing.springs, drawing.boosts, drawing.hazards),
    )
    pixels = zlib.crc32(struct.pack("<2H", *drawing.ground.shape))
    for place, mask in enumerate(masks):
        if mask is not None and mask.any():
            pixels = zlib.crc32(bytes([place]) + np.packbits(mask).tobytes(), pixels)
    things = drawing.unnamed_things
    return sections.pack_card(pixels, drawing.marks, things, drawing.medals, drawing.look)


def _inset(solid: Mask) -> int:
    """How far into the first column of tiles the picture starts.

    The picture is centred on the grid, so that its mirror image is cut into mirror-image tiles and
    plays exactly alike. An odd pixel goes to whichever side the picture's own bytes choose.
    """
    spare: int = -solid.shape[1] % 8
    return (spare + (solid.tobytes() > solid[:, ::-1].tobytes())) // 2


def _angles(solid: Mask, one_way: Mask | None, inset: int) -> dict[int, dict[int, int]]:
    angles = tile_angles(solid, inset)
    if one_way is not None:  # a contact in such a tile may be with the ledge, not the ground
        ys, xs = np.nonzero(one_way)
        for down in (0, ledges.THICKNESS - 1):
            angles[np.minimum((ys + down) // 8, len(angles) - 1), (xs + inset) // 8] = NO_ANGLE
    by_column: dict[int, dict[int, int]] = defaultdict(dict)
    for row, column in np.argwhere(angles != NO_ANGLE).tolist():
        by_column[column][row] = int(angles[row, column])
    return by_column
