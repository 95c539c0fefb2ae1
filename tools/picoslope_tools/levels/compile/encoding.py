"""Turns a Drawing into the file that engine/level.py reads. docs/level-format.md describes it."""

import json
import struct
import zlib
from typing import NamedTuple

import numpy as np

from picoslope.engine.terrain import ledges, level, level_file, tiles
from picoslope.engine.terrain.base import NO_ANGLE
from picoslope.game.storage.catalogue import CARD
from picoslope_tools.errors import UserError
from picoslope_tools.levels.angles import Ints, count_faces, tile_angles
from picoslope_tools.levels.compile.strips import pack_strips
from picoslope_tools.levels.compile.textures import draw_picture
from picoslope_tools.levels.drawing import Drawing, Mask, OwnObject, union

MAX_FACES = 500_000  # px of outline; far more than the file's 16-bit tables can hold
MAX_ENTRIES = 65536
MAX_BYTES = 1 << 20  # more than those tables can fill
PICO_BYTES = 64 * 1024  # the largest file that a Pico plays
_CURE = "use solid shapes, with no dithering or noise"
TOO_DETAILED = f"it has too much fine detail: {_CURE}"


def too_detailed(size: int, limit: int) -> str:
    figures = f"at least {size / 1024:.1f} KB, where the Pico has room for {limit // 1024}"
    return f"it has too much fine detail ({figures}): shorten it, or {_CURE}"


class CompiledGround(NamedTuple):
    inset: int
    sections: dict[bytes, bytes]


def compile_drawing(drawing: Drawing) -> bytes:
    """Just as it is drawn."""
    return pack_level(compile_ground(drawing), drawing)


def compile_ground(drawing: Drawing, limit: int = MAX_BYTES) -> CompiledGround:
    """Refuses, before the slow work, a drawing whose tiles alone take more than `limit` bytes."""
    ground = drawing.ground
    layers = [union(ground, drawing.layer_0)]
    if drawing.layer_0 is not None or drawing.layer_1 is not None:
        layers.append(union(ground, drawing.layer_1))
    picture = draw_picture(drawing)
    if max(count_faces(mask) for mask in (*layers, picture)) > MAX_FACES:
        raise UserError(TOO_DETAILED)

    inset = _inset(union(layers[0], layers[-1], drawing.one_way))
    if limit < MAX_BYTES:
        trial = _Pool(inset)
        trial.add_plane(picture, np.zeros([-(-side // 8) for side in ground.shape], dtype=np.int64))
        if (size := 8 * len(trial.tiles) + len(trial.runs)) > limit:
            raise UserError(too_detailed(size, limit))
    pool = _Pool(inset)
    parts = {}
    angles = [_angles(solid, drawing.one_way, inset) for solid in layers]
    for tag, solid, layer_angles in zip((b"LAY0", b"LAY1"), layers, angles, strict=False):
        parts[tag] = pool.add_plane(solid, layer_angles)
    if not np.array_equal(picture, layers[0]):
        parts[b"PICT"] = pool.add_plane(picture, angles[0])  # same angles, so columns are shared
    others = union(np.zeros_like(ground), drawing.layer_0, drawing.layer_1, drawing.one_way)
    for tag, mask in (
        (b"ICE ", _whole_tiles(drawing.ice, ground, others, inset)),
        (b"SPRG", drawing.springs),
        (b"BOST", drawing.boosts),
        (b"GATE", drawing.gates),
        (b"HZRD", drawing.hazards),
    ):
        if mask is not None:
            parts[tag] = pool.add_plane(mask, np.full_like(angles[0], NO_ANGLE))
    if drawing.one_way is not None:
        parts[b"LEDG"] = pack_strips(drawing.one_way)
    parts[b"TILE"] = b"".join(pool.tiles)
    parts[b"RUNS"] = bytes(pool.runs)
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

    body = b"".join(
        struct.pack(level_file.SECTION, tag, len(part)) + part for tag, part in parts.items()
    )
    height, width = drawing.ground.shape
    length = struct.calcsize(level_file.HEADER) + len(body) + 4
    version = level_file.VERSION_WITH_THINGS if drawing.things else level_file.VERSION
    header = (level_file.MAGIC, version, width, height, ground.inset, length)
    data = struct.pack(level_file.HEADER, *header) + body
    return data + struct.pack("<I", zlib.crc32(data))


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


class _Pool:
    """The tiles and the runs, each kept once however many columns and planes use it."""

    def __init__(self, inset: int) -> None:
        self._inset = inset
        self.tiles = {bytes(8): 0}
        self.runs = bytearray()
        self._columns: dict[bytes, int] = {}

    def add_plane(self, mask: Mask, angles: Ints) -> bytes:
        rows, columns = angles.shape
        mask = np.pad(mask, ((0, 0), (self._inset, columns * 8 - mask.shape[1] - self._inset)))
        packed = np.packbits(mask, axis=0, bitorder="little").reshape(rows, columns, 8)
        patterns = np.ascontiguousarray(packed).view("<u8")[..., 0]
        table = bytearray()
        for column in range(columns):
            runs = self._encode(patterns[:, column].tolist(), angles[:, column].tolist())
            if runs not in self._columns:
                self._columns[runs] = len(self.runs) // tiles.RUN_SIZE
                self.runs += runs
                if len(self.runs) > MAX_ENTRIES * tiles.RUN_SIZE:
                    raise UserError(TOO_DETAILED)
            table += struct.pack("<H", self._columns[runs])
        return bytes(table)

    def _encode(self, patterns: list[int], angles: list[int]) -> bytes:
        while len(patterns) > 1 and patterns[-1] == 0:
            patterns.pop()
        runs: list[list[int]] = []
        for pattern, angle in zip(patterns, angles, strict=False):
            tile = self.tiles.setdefault(pattern.to_bytes(8, "little"), len(self.tiles))
            if runs and runs[-1][1:] == [tile, angle] and runs[-1][0] < tiles.MAX_COUNT:
                runs[-1][0] += 1
            else:
                runs.append([1, tile, angle])
        if len(self.tiles) > MAX_ENTRIES:
            raise UserError(TOO_DETAILED)
        runs[-1][0] |= tiles.LAST_RUN
        return b"".join(struct.pack("<BHH", *run) for run in runs)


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

    def spread(mask: Mask) -> Mask:
        mask = np.pad(mask, 1)
        mask = mask[:-2] | mask[1:-1] | mask[2:]
        return mask[:, :-2] | mask[:, 1:-1] | mask[:, 2:]

    other = spread(in_tiles(others | solid & ~material & spread(~solid)))
    whole = (in_tiles(material) & ~other).repeat(8, axis=0).repeat(8, axis=1)
    return material | whole[:height, inset : inset + width]


def _angles(solid: Mask, one_way: Mask | None, inset: int) -> Ints:
    angles = tile_angles(solid, inset)
    if one_way is not None:  # a contact in such a tile may be with the ledge, not the ground
        ys, xs = np.nonzero(one_way)
        for down in (0, ledges.THICKNESS - 1):
            angles[np.minimum((ys + down) // 8, len(angles) - 1), (xs + inset) // 8] = NO_ANGLE
    return angles
