"""The rule that says whether a map is artwork or in the colour code. docs/tilesets.md states it."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from pytiled_parser import ImageLayer

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import fits
from picoslope_tools.levels.read.tiled.interpret import classes, names, tile_style
from picoslope_tools.levels.read.tiled.interpret.layers import Leaf, Role, role_for
from picoslope_tools.levels.read.tiled.interpret.pieces import SUITABLE
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.read.tiled.parse.document import Document
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Tiles

_FEW = 0.15  # of a map's tiles, which may be in other colours than the code's
_JUDGED = 256  # of a map's tiles, the commonest first
_NOT_GROUND = set(classes.CLASSES) - {"ground", "layer_0", "layer_1"}


def why_artwork(document: Document, leaves: Sequence[Leaf], tiles: Tiles) -> str:
    """The first sign that it is artwork, or "" if it is in the colour code."""
    leaves = [leaf for leaf in leaves if not leaf.effect]
    known = [leaf for leaf in leaves if not leaf.unknown_class]
    if any(len(leaf.cells) or _would_be_ground(leaf, tiles) for leaf in known):
        leaves = known  # and the others are left out
    if sign := next(_signs_in_tiles(leaves, tiles), ""):
        return sign
    if any(map(_has_pictures, leaves)):
        ground = [leaf for leaf in leaves if _would_be_ground(leaf, tiles)]
        if sign := next(_signs_in_layers(ground), ""):
            return sign
    return "it is too large as it is" if _needs_scaling(document, leaves) else ""


def _signs_in_tiles(leaves: Sequence[Leaf], tiles: Tiles) -> Iterator[str]:
    used = _pictures_in([leaf for leaf in leaves if not leaf.is_hidden], tiles)
    if sum(used[it] for it in used if not tile_style.is_in_code(it)) > _FEW * used.total():
        yield "its tiles look like artwork"
    elif any(
        tile_style.is_patterned(it) for it in used if not classes.match(it.class_, _NOT_GROUND)
    ):
        yield "its tiles have patterns"
    elif used and all(map(tile_style.is_all_light, used)):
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
            not classes.match(it.class_, _NOT_GROUND) and tile_style.has_solid_colour(it)
            for it in _pictures_in([leaf], tiles)
        )
    return not leaf.objects or any(
        outlines.has_extent(it)
        and classes.choose_class(it.class_, it.name, "ground") == "ground"
        and not names.class_for_exactly(it.name)
        for it in leaf.objects
    )


def _has_pictures(leaf: Leaf) -> bool:
    return bool(leaf.tile_counts) or isinstance(leaf.layer, ImageLayer)


def _pictures_in(leaves: Sequence[Leaf], tiles: Tiles) -> Counter[Picture]:
    """How often each is used. Those that are blank or cannot be read are left out."""
    numbers: Counter[int] = Counter()
    for leaf in leaves:
        numbers.update(leaf.tile_counts)
    used: Counter[Picture] = Counter()
    for number, picture in tiles.readable(dict(numbers.most_common(_JUDGED))).items():
        with contextlib.suppress(UserError):  # which reading the map reports
            if not tile_style.is_blank(picture):
                used[picture] = numbers[number]
    return used


def _needs_scaling(document: Document, leaves: Sequence[Leaf]) -> bool:
    """Whether it is too large, but might not be with tiles that suit the body."""
    columns, rows = document.columns, document.rows
    if document.infinite and (used := [it.cells for it in leaves if len(it.cells)]):
        columns = int(np.ptp(np.hstack([cells.columns for cells in used]))) + 1
        rows = int(np.ptp(np.hstack([cells.rows for cells in used]))) + 2  # with its sky
    size = columns * document.tile_width, rows * document.tile_height
    return document.tile_height > SUITABLE[-1] and not fits(*size)
