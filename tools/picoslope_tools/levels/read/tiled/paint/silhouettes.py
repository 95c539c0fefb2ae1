"""The solid part of a tile of artwork, at the size that it has in the level."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from picoslope_tools.levels.angles import Ints
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read.canvas import SOLID, Kind, Pixels, where
from picoslope_tools.levels.read.tiled.interpret.artwork_or_code import GREY, has_pattern
from picoslope_tools.levels.read.tiled.interpret.names import says_solid
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Rgba
from picoslope_tools.levels.shapes import Size

_THINNEST = 0.25  # px of the level; a plank that is thinner is taken for a stray line


def silhouette(picture: Picture, size: Size, is_marker: bool, is_ground: bool) -> Pixels:
    """Its collision shapes, or else its opaque pixels.

    Ground in two tones is solid between its lines and dots.
    A marker is a tile of a collision layer. It is often faint, only an outline, or invisible.
    """
    alpha = picture.rgba[..., 3]
    if picture.shapes or (picture.is_whole_layer and alpha.all()):
        solid = where(picture.coded, SOLID)
    elif picture.is_whole_layer:
        solid = alpha >= 128
    elif is_ground and not is_marker and _is_one_bit(picture.rgba):
        solid = _without_holes(picture.masked_by(_drawn_shape))
    elif alpha.any():
        solid = _without_holes(alpha >= (1 if is_marker else 128))
    else:  # an invisible wall, or just air
        solid = np.full(alpha.shape, is_marker or bool(says_solid(picture.properties)))
    shares = np.asarray(
        Image.fromarray(solid.astype(np.float32)).resize(size, Image.Resampling.BOX)
    )
    small = shares >= 0.499
    # Where a thin plank or wall would vanish, keep the pixel that has most of it.
    for kept, share in ((small, shares), (small.T, shares.T)):
        lines = np.flatnonzero(~kept.any(axis=0) & (share.sum(axis=0) >= _THINNEST))
        if 2 * len(lines) > kept.shape[1]:
            kept[share.argmax(axis=0)[lines], lines] = True
    return small.astype(np.uint16) * int(Kind.GROUND)


def _without_holes(mask: Mask) -> Mask:
    """With each pixel that has some of it above, below and to both sides."""
    enclosed = np.ones_like(mask)
    for axis in (0, 1):
        enclosed &= np.logical_or.accumulate(mask, axis)
        enclosed &= np.flip(np.logical_or.accumulate(np.flip(mask, axis), axis), axis)
    return enclosed


def _is_one_bit(rgba: Rgba) -> bool:
    """Whether it has at most two tones, which are greys or make a pattern on nothing."""
    opaque = rgba[..., 3] >= 128
    colours = rgba[opaque][:, :3]
    if not len(colours):
        return False
    others = colours[(colours != colours[0]).any(axis=1)]
    has_two_tones = (others == others[:1]).all()
    return bool(has_two_tones and (np.ptp(colours, axis=1).max() <= GREY or has_pattern(opaque)))


def _drawn_shape(rgba: Rgba) -> Mask:
    """For a tile the right way up: all of it, or all under the slope or slab that it shows."""
    opaque = rgba[..., 3] >= 128
    if opaque.all():
        return _without_paper(rgba)
    if _is_bold(opaque) and not has_pattern(opaque):
        return opaque
    height, tops = len(opaque), _tops(opaque)
    is_slab = np.ptp(tops) <= 1 and height // 8 < tops.min() <= 0.7 * height
    if is_slab or _is_slope(tops, height):
        return _under(tops, height)
    return np.ones_like(opaque) if _lines_a_side(opaque) else opaque


def _without_paper(rgba: Rgba) -> Mask:
    """All of an opaque tile, unless one of its tones is the paper above a clear slope."""
    height = len(rgba)
    for corner in (rgba[0, 0], rgba[0, -1]):
        ink = np.asarray((rgba != corner).any(axis=2))
        tops = _tops(ink)
        under = _under(tops, height)
        is_straight = np.abs(tops - np.linspace(tops[0], tops[-1], len(tops))).max() <= 1.5
        is_plain = _is_bold(under) and np.array_equal(ink, under)
        if _is_slope(tops, height) and np.ptp(tops) >= height // 4 and (is_straight or is_plain):
            return under
    return np.ones(rgba.shape[:2], dtype=bool)


def _is_bold(ink: Mask) -> bool:
    """Whether nearly all of it could be drawn with a pen of 3 px, and so it is no outline."""
    picture = Image.fromarray(np.pad(ink, 1)).convert("L")
    broad = picture.filter(ImageFilter.MinFilter(3)).filter(ImageFilter.MaxFilter(3))
    return bool(np.count_nonzero(np.asarray(broad)) > 0.85 * ink.sum())


def _tops(ink: Mask) -> Ints:
    """The row at which each column's ink starts, with the gaps between dots bridged."""
    tops = np.where(ink.any(axis=0), ink.argmax(axis=0), len(ink))
    reach = max(1, len(tops) // 8)
    wide = np.pad(tops, 2 * reach, mode="edge")
    highest = sliding_window_view(wide, 2 * reach + 1).min(axis=1)
    return np.asarray(sliding_window_view(highest, 2 * reach + 1).max(axis=1))


def _is_slope(tops: Ints, height: int) -> bool:
    """Whether it only rises, or only falls, in several small steps."""
    steps = np.diff(tops)
    if np.count_nonzero(steps) < 3 or np.abs(steps).max() > max(2, height // 3):
        return False
    return bool((steps >= 0).all() or (steps <= 0).all())


def _under(tops: Ints, height: int) -> Mask:
    return np.asarray(np.arange(height)[:, np.newaxis] >= tops)


def _lines_a_side(ink: Mask) -> bool:
    """Whether it is drawn along one of its edges, as the edge of a wall or a floor is."""
    depth = max(1, min(ink.shape) // 8)
    edges = (np.rot90(ink, turns)[:depth].any(axis=0) for turns in range(4))
    return any(
        edge.mean() >= 0.5 and np.ptp(np.flatnonzero(edge)) >= 0.7 * edge.size for edge in edges
    )
