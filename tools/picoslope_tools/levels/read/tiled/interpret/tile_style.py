"""How a tile is drawn: flat and in the colours of the code, or shaded, or with a pattern."""

import re

import numpy as np
from numpy.typing import NDArray

from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read.canvas import MARKS, SOLID, Kind, where
from picoslope_tools.levels.read.pictures import COLOURS, SATURATED
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Rgba

Colours = NDArray[np.int64]  # a row of red, green and blue for each pixel

GREY = 24  # the most that the channels of a grey differ by
_WHITE = 216  # the least of any channel of a colour that passes for white
_NEAR = 16  # in each channel, to a colour of the code
_SAMPLE = 64  # px a side, which is enough to judge a tile by
_FINE = 8  # a line or a crack is at most this part of a tile across


def is_in_code(picture: Picture) -> bool:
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


def is_blank(picture: Picture) -> bool:
    return not _sample(picture)[..., 3].any()


def has_solid_colour(picture: Picture) -> bool:
    return bool(where(_opaque(picture)[1], SOLID | Kind.LAYER_0 | Kind.LAYER_1).any())


def is_all_light(picture: Picture) -> bool:
    return not picture.shapes and bool((_opaque(picture)[1] == Kind.AIR).all())


def is_patterned(picture: Picture) -> bool:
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
