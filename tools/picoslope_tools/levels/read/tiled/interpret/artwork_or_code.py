"""The rule that says whether a map is artwork or in the colour code. docs/tilesets.md states it."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import ImageLayer

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import SCALED_PIXELS, Mask, fits
from picoslope_tools.levels.read.canvas import MARKS, SOLID, Kind, where
from picoslope_tools.levels.read.pictures import COLOURS, SATURATED
from picoslope_tools.levels.read.tiled.interpret import classes, names
from picoslope_tools.levels.read.tiled.interpret.layers import Leaf, Role, role_for
from picoslope_tools.levels.read.tiled.interpret.pieces import SUITABLE
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.read.tiled.parse.document import Document
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Rgba, Tiles

_FEW = 0.15  # of a map's tiles, which may be in other colours than the code's
_JUDGED = 256  # of a map's tiles, the commonest first
_NOT_GROUND = set(classes.CLASSES) - {"ground", "layer_0", "layer_1"}
Colours = NDArray[np.int64]  # a row of red, green and blue for each pixel

GREY = 24  # the most that the channels of a grey differ by
_WHITE = 216  # the least of any channel of a colour that passes for white
_NEAR = 16  # in each channel, to a colour of the code
_SAMPLE = 64  # px a side, which is enough to judge a tile by
_FINE = 8  # a line or a crack is at most this part of a tile across


def why_artwork(document: Document, leaves: Sequence[Leaf], tiles: Tiles) -> str:
    """The first sign that it is artwork, or "" if it is in the colour code."""
    leaves = [leaf for leaf in leaves if not leaf.effect]
    known = [leaf for leaf in leaves if not leaf.unknown_class]
    if any(len(leaf.cells) or _would_be_ground(leaf, tiles) for leaf in known):
        leaves = known  # and the others are left out
    if sign := next(_signs_in_tiles(leaves, tiles), ""):
        return sign
    if any(it.tile_counts or isinstance(it.layer, ImageLayer) for it in leaves):
        ground = [leaf for leaf in leaves if _would_be_ground(leaf, tiles)]
        if sign := next(_signs_in_layers(ground), ""):
            return sign
    return "it is too large as it is" if _needs_scaling(document, leaves) else ""


def _signs_in_tiles(leaves: Sequence[Leaf], tiles: Tiles) -> Iterator[str]:
    used = _pictures_in([leaf for leaf in leaves if not leaf.is_hidden], tiles)
    if sum(used[it] for it in used if not _is_in_code(it)) > _FEW * used.total():
        yield "its tiles look like artwork"
    elif any(_is_patterned(it) for it in used if not classes.match(it.class_, _NOT_GROUND)):
        yield "its tiles have patterns"
    elif used and all(map(_is_all_light, used)):
        yield "its tiles are all light"
    elif any(names.says_solid(it.properties) is not None for it in used):
        yield "a property of its tiles says which are solid"


def _signs_in_layers(leaves: Sequence[Leaf]) -> Iterator[str]:
    """A map's only ground is ground whatever it is called."""
    for leaf in leaves if len(leaves) > 1 else ():
        called = [name for it in leaf.lineage for name in (it.class_ or "", it.name)]
        if leaf.role in (Role.SOLID, Role.NOT_SOLID):
            yield f"a property of {leaf.place} says whether it is solid"
        elif leaf.role is Role.COLLISION:
            if leaf.is_hidden or any(names.has(name, r"\w*colli\w+") for name in called):
                yield f"{leaf.place} is named for collisions"
        elif not (leaf.is_hidden or leaf.is_named_solid) and (
            leaf.class_ or any(role_for(name) is not Role.UNKNOWN for name in called)
        ):
            yield f"{leaf.place} is named as something other than ground"


def _would_be_ground(leaf: Leaf, tiles: Tiles) -> bool:
    """Whether any of it has neither a class nor a colour that makes it something else."""
    if any(classes.choose_class(it.class_, it.name, "") in _NOT_GROUND for it in leaf.lineage):
        return False
    if len(leaf.cells):
        return leaf.role is Role.COLLISION or any(
            not classes.match(it.class_, _NOT_GROUND) and _has_solid_colour(it)
            for it in _pictures_in([leaf], tiles)
        )
    return not leaf.objects or any(
        outlines.has_extent(it)
        and classes.choose_class(it.class_, it.name, "ground") == "ground"
        and not names.class_for_exactly(it.name)
        for it in leaf.objects
    )


def _pictures_in(leaves: Sequence[Leaf], tiles: Tiles) -> Counter[Picture]:
    """How often each is used. Those that are blank or cannot be read are left out."""
    numbers: Counter[int] = Counter()
    for leaf in leaves:
        numbers.update(leaf.tile_counts)
    used: Counter[Picture] = Counter()
    for number, picture in tiles.readable(dict(numbers.most_common(_JUDGED))).items():
        with contextlib.suppress(UserError):  # which reading the map reports
            if _sample(picture)[..., 3].any():
                used[picture] = numbers[number]
    return used


def _needs_scaling(document: Document, leaves: Sequence[Leaf]) -> bool:
    """Whether it is too large, but might not be with tiles that suit the body."""
    columns, rows = document.columns, document.rows
    if document.infinite and (used := [it.cells for it in leaves if len(it.cells)]):
        columns = int(np.ptp(np.hstack([cells.columns for cells in used]))) + 1
        rows = int(np.ptp(np.hstack([cells.rows for cells in used]))) + 2  # with its sky
    size = columns * document.tile_width, rows * document.tile_height
    return document.tile_height > SUITABLE[-1] and not fits(*size, SCALED_PIXELS)


def _is_in_code(picture: Picture) -> bool:
    """Whether it is flat, and is dark, white or in the code's colours."""
    colours, kinds = _opaque(picture)
    if not len(colours):
        return True
    is_white = colours.min(axis=1) >= _WHITE
    apart = np.abs(colours[:, np.newaxis] - list(COLOURS.values())).max(axis=2)
    other = ~is_white & (apart.min(axis=1) > _NEAR)
    chroma = np.ptp(colours, axis=1)
    is_dark = (kinds == Kind.GROUND) & (chroma < SATURATED)
    is_turf = np.isin(kinds, list(MARKS)).mean() >= 0.1 and (kinds == Kind.GROUND).mean() >= 0.3
    return not (
        is_turf
        or _shades(colours, other) >= 3
        or (other & ~is_dark & (chroma > GREY)).mean() >= 0.1
        or (~is_white & (kinds == Kind.AIR)).mean() >= 0.4
    )


def _has_solid_colour(picture: Picture) -> bool:
    return bool(where(_opaque(picture)[1], SOLID | Kind.LAYER_0 | Kind.LAYER_1).any())


def _is_all_light(picture: Picture) -> bool:
    return not picture.shapes and bool((_opaque(picture)[1] == Kind.AIR).all())


def _is_patterned(picture: Picture) -> bool:
    """Whether it is bricks, dots or outlines, in dark ink or in light."""
    kinds = picture.colour_code(picture.rgba[:_SAMPLE, :_SAMPLE])
    dark, light = kinds == Kind.GROUND, kinds == Kind.AIR
    return has_pattern(dark) or has_pattern(dark | light) or _has_joints(light)


def has_pattern(ink: Mask) -> bool:
    """Whether over a quarter of its rows and columns cross a crack, or go from line to line."""
    fine = max(1, min(ink.shape) // _FINE)
    detail = re.compile(_crack(ink) + rb"|(?<!#)#{1,%d}\.+#{1,%d}(?!#)" % (fine, fine))
    lines = _lines(ink) + _lines(ink.T)
    return 4 * sum(bool(detail.search(it)) for it in lines) > len(lines) or _has_joints(ink)


def _has_joints(ink: Mask) -> bool:
    """Whether a wall of it would be blocks with cracks between them, both across and down."""
    return all(
        4 * sum(bool(re.search(_crack(ink), it + it)) for it in lines) >= 3 * len(lines)
        for lines in (_lines(ink), _lines(ink.T))
    )


def _lines(ink: Mask) -> list[bytes]:
    """Each row, with # for ink and . for none."""
    return [row.tobytes() for row in np.where(ink, b"#", b".")]


def _crack(ink: Mask) -> bytes:
    return rb"#\.{1,%d}#" % max(2, min(ink.shape) // _FINE)


def _sample(picture: Picture) -> Rgba:
    across, down = (-(-side // _SAMPLE) for side in picture.size)
    return picture.rgba[::down, ::across]


def _opaque(picture: Picture) -> tuple[Colours, NDArray[np.uint16]]:
    """The colours of some of its opaque pixels, and what the code makes of each."""
    rgba = _sample(picture)
    opaque = rgba[..., 3] >= 128
    return rgba[opaque][:, :3].astype(np.int64), picture.colour_code(rgba)[opaque]


def _shades(colours: Colours, chosen: Mask) -> int:
    """How many of the chosen colours cover at least a twentieth of a tile."""
    _, counts = np.unique(colours[chosen] // 8 @ (1 << 10, 1 << 5, 1), return_counts=True)
    return int((20 * counts >= len(colours)).sum())
