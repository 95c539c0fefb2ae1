"""Draws a map as Tiled shows it, for a preview to go over."""

import contextlib
import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image
from pytiled_parser import ImageLayer, tiled_object

from picoslope_tools.errors import UserError
from picoslope_tools.levels.read.tiled.interpret.layers import Leaf
from picoslope_tools.levels.read.tiled.paint.view import Box, View
from picoslope_tools.levels.read.tiled.parse.tiles import Picture, Tiles
from picoslope_tools.levels.shapes import Points, Size


def draw_artwork(leaves: Sequence[Leaf], tiles: Tiles, view: View) -> Image.Image:
    """In RGBA. A picture that cannot be read is left out, as it was no part of the level."""

    @cache
    def resized(picture: Picture, size: Size) -> Image.Image:
        return Image.fromarray(picture.rgba).resize(size, Image.Resampling.BOX)

    def put(picture: Picture, box: Box) -> None:
        sheet.alpha_composite(resized(picture, box[2:]), box[:2])

    def put_turned(picture: Picture, corners: Points) -> None:
        sides = corners[[1, 3]] - corners[0]
        size = np.clip(np.ceil(np.hypot(*sides.T)), 1, picture.size).astype(int)
        first = np.maximum(np.floor(corners.min(axis=0)), 0)
        width, height = (np.minimum(np.ceil(corners.max(axis=0)), view.size) - first).astype(int)
        if min(width, height) > 0:
            back = np.linalg.inv(sides) * size  # from the sheet to the picture
            matrix = np.vstack([back, (first - corners[0]) @ back]).T.ravel().tolist()
            source = resized(picture, tuple(size.tolist()))
            turned = source.transform((width, height), Image.Transform.AFFINE, matrix)
            sheet.alpha_composite(turned, (int(first[0]), int(first[1])))

    whole = Image.new("RGBA", view.size)
    for leaf in leaves:
        if leaf.is_hidden:
            continue
        sheet = Image.new("RGBA", view.size)
        for column, row, number in leaf.cells:
            with contextlib.suppress(UserError):
                picture = tiles.picture(number)
                put(picture, view.tile_box(picture, column, row, leaf.offset))
        for thing in leaf.objects:
            if isinstance(thing, tiled_object.Tile) and thing.visible:
                with contextlib.suppress(UserError):
                    picture = tiles.picture(thing.gid)
                    put_turned(picture, view.corners(thing, picture, leaf.offset, ""))
        if isinstance(leaf.layer, ImageLayer):
            with contextlib.suppress(UserError):
                picture = tiles.of_layer(leaf.layer)
                put(picture, view.image_box(picture, leaf.offset))
        opacity = math.prod(layer.opacity for layer in leaf.lineage)
        sheet.putalpha(sheet.getchannel("A").point([round(it * opacity) for it in range(256)]))
        whole.alpha_composite(sheet)
    return whole
