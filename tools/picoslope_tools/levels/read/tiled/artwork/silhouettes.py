"""The solid part of a tile of artwork, at the size that it has in the level."""

import numpy as np
from PIL import Image

from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read.canvas import SOLID, Pixels, where
from picoslope_tools.levels.read.tiled.artwork.one_bit import drawn_shape, is_one_bit
from picoslope_tools.levels.read.tiled.names import says_solid
from picoslope_tools.levels.read.tiled.tiles import Picture
from picoslope_tools.levels.shapes import Size

_THINNEST = 0.25  # px of the level; a plank that is thinner is taken for a stray line


def silhouette(picture: Picture, size: Size, is_marker: bool, is_ground: bool) -> Mask:
    """Its collision shapes, or else its opaque pixels.

    Ground in two tones is solid between its lines and dots.
    A marker is a tile of a collision layer. It is often faint, only an outline, or invisible.
    """
    alpha = picture.rgba[..., 3]
    if picture.shapes or (picture.is_whole_layer and alpha.all()):
        solid = where(picture.coded, SOLID)
    elif picture.is_whole_layer:
        solid = alpha >= 128
    elif is_ground and not is_marker and is_one_bit(picture.rgba):
        solid = _without_holes(picture.masked_by(drawn_shape))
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
    return small


def resized(pixels: Pixels, size: Size) -> Pixels:
    if pixels.shape[::-1] == size:
        return pixels
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST))


def _without_holes(mask: Mask) -> Mask:
    """With each pixel that has some of it above, below and to both sides."""
    enclosed = np.ones_like(mask)
    for axis in (0, 1):
        enclosed &= np.logical_or.accumulate(mask, axis)
        enclosed &= np.flip(np.logical_or.accumulate(np.flip(mask, axis), axis), axis)
    return enclosed
