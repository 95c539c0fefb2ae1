"""The pixels of a map's tiles, which mean what they would in a picture."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pytiled_parser import Color, ObjectLayer, Tile, Tileset

from picoslope_tools.errors import UserError
from picoslope_tools.levels.canvas import Kind, Pixels
from picoslope_tools.levels.png import classify, open_picture
from picoslope_tools.levels.properties import Properties
from picoslope_tools.levels.tiled.classes import choose_class
from picoslope_tools.levels.tiled.document import Document, find_file
from picoslope_tools.levels.tiled.objects import paint_shape

# The top bits of a tile's number. The fourth is for hexagonal maps, and is ignored.
_FLIPPED_ACROSS = 1 << 31
_FLIPPED_DOWN = 1 << 30
_FLIPPED_DIAGONALLY = 1 << 29
_NUMBER = (1 << 28) - 1


@dataclass
class Picture:
    pixels: Pixels
    class_: str  # or "" if it has none
    properties: Properties
    offset: tuple[int, int]
    alignment: str


class Tiles:
    def __init__(
        self, document: Document, invert: bool, notes: list[str], sources: list[Path]
    ) -> None:
        self._tilesets = sorted(document.tilesets, key=lambda each: -each[0].firstgid)
        self._invert = invert
        self._notes = notes
        self._sources = sources
        self._images: dict[tuple[Path, Color | None], Pixels] = {}
        self._pictures: dict[int, Picture] = {}
        for tileset, folder in self._tilesets:  # used or not, they are no levels of their own
            images = [tileset.image, *(tile.image for tile in (tileset.tiles or {}).values())]
            sources += [folder / image for image in images if image]

    def picture(self, number: int, place: str) -> Picture:
        """For a tile's number in the map, flips and all."""
        if number not in self._pictures:
            picture = self._cut(number & _NUMBER, place)
            if number & _FLIPPED_DIAGONALLY:
                picture.pixels = picture.pixels.T
            if number & _FLIPPED_ACROSS:
                picture.pixels = picture.pixels[:, ::-1]
            if number & _FLIPPED_DOWN:
                picture.pixels = picture.pixels[::-1]
            self._pictures[number] = picture
        return self._pictures[number]

    def image(self, folder: Path, name: Path, clear: Color | None) -> Pixels:
        path = find_file(folder, name.as_posix(), "image")
        if (path, clear) not in self._images:
            self._sources.append(path)
            image = open_picture(path, self._notes)
            pixels = classify(image, self._invert)
            if clear:
                pixels[(np.asarray(image)[..., :3] == clear[:3]).all(axis=2)] = 0
            self._images[path, clear] = pixels
        return self._images[path, clear]

    def _cut(self, number: int, place: str) -> Picture:
        missing = UserError(f"{place} has tile {number}, which is in no tileset: erase it")
        found = next((each for each in self._tilesets if each[0].firstgid <= number), None)
        if not found:
            raise missing
        tileset, folder = found
        index = number - tileset.firstgid
        tile = (tileset.tiles or {}).get(index) or Tile(id=index)
        name = f'tile {index} of tileset "{tileset.name}"'
        if tile.animation:
            raise UserError(f"{name} is animated, which is not supported: remove its animation")
        if tileset.tile_render_size != "tile":
            raise UserError(f"{name} is scaled to the grid, which is not supported: use Tile Size")

        if tile.image:
            image = self.image(folder, tile.image, None)[tile.y :, tile.x :]
            pixels = image[: tile.height or None, : tile.width or None]
        elif tileset.image:
            image = self.image(folder, tileset.image, tileset.transparent_color)
            pixels = _from_sheet(image, tileset, index)
        else:
            raise missing
        if not pixels.size:
            raise missing
        if isinstance(tile.objects, ObjectLayer) and tile.objects.tiled_objects:
            pixels = np.zeros_like(pixels)  # shapes from the collision editor replace the picture
            for shape in tile.objects.tiled_objects:
                paint_shape(pixels, shape, Kind.GROUND, (0, 0), shape.properties or {}, name)
        offset = tileset.tile_offset or (0, 0)
        return Picture(
            pixels,
            choose_class(tile.class_, None, ""),
            tile.properties or {},
            (int(offset[0]), int(offset[1])),
            tileset.alignment or "unspecified",
        )


def _from_sheet(image: Pixels, tileset: Tileset, index: int) -> Pixels:
    """Nothing, if the sheet has no such tile."""
    width, height = tileset.tile_width, tileset.tile_height
    margin, spacing = tileset.margin, tileset.spacing
    row, column = divmod(index, max(1, (image.shape[1] - margin + spacing) // (width + spacing)))
    x, y = margin + column * (width + spacing), margin + row * (height + spacing)
    pixels = image[y : y + height, x : x + width]
    return pixels if pixels.shape == (height, width) else image[:0]
