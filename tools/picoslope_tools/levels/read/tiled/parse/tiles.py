"""The pictures of a map's tiles and image layers. None is opened until its pixels are needed."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pytiled_parser import Color, ImageLayer, ObjectLayer, Tile, Tileset
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read import pictures
from picoslope_tools.levels.read.canvas import Kind, Pixels
from picoslope_tools.levels.read.properties import Properties
from picoslope_tools.levels.read.tiled.parse import outlines
from picoslope_tools.levels.read.tiled.parse.document import TILE_NUMBER, Document
from picoslope_tools.levels.read.tiled.parse.opening import find_file

Rgba = NDArray[np.uint8]  # indexed [y, x, channel]

# The top bits of a tile's number. The fourth is for hexagonal maps, and is ignored.
_FLIPPED_ACROSS = 1 << 31
_FLIPPED_DOWN = 1 << 30
_FLIPPED_DIAGONALLY = 1 << 29


class NoSuchTileError(UserError):
    """Tiled shows a red cross for it."""


class _Opened(NamedTuple):
    rgba: Rgba
    classify: Callable[[Image.Image], Pixels]  # any part of it, by the colour code


@dataclass(eq=False)
class Picture:
    """A tile, flipped as it is in the map, or the whole of an image layer."""

    _open: Callable[[], _Opened]  # its image
    _cut: Callable[[NDArray[Any]], NDArray[Any]]  # takes it out of its image
    _flips: int = 0
    name: str = ""
    file_name: str = ""  # with no ending, if it has a file to itself
    class_: str = ""
    properties: Properties = field(default_factory=dict)
    shapes: tuple[TiledObject, ...] = ()  # from the collision editor
    offset: tuple[int, int] = (0, 0)
    alignment: str = "bottomleft"
    fills_its_cell: bool = False  # whatever its own size is
    is_animated: bool = False
    is_whole_layer: bool = False

    @cached_property
    def _upright(self) -> Rgba:
        return self._cut(self._open().rgba)

    @cached_property
    def rgba(self) -> Rgba:
        return self._flip(self._upright)

    @property
    def size(self) -> tuple[int, int]:
        return self.rgba.shape[1], self.rgba.shape[0]

    def masked_by(self, find: Callable[[Rgba], Mask]) -> Mask:
        """What `find` makes of it as it is in its tileset, flipped as it is in the map."""
        return self._flip(find(self._upright))

    def require(self) -> None:
        """Raises UserError if it cannot be read."""
        _ = self.rgba

    def colour_code(self, part: Rgba) -> Pixels:
        """What some of its pixels would mean in a picture of a level."""
        return self._open().classify(Image.fromarray(part))

    @cached_property
    def coded(self) -> Pixels:
        """Its collision shapes as ground, or else its colour code."""
        if not self.shapes:
            return self.colour_code(self.rgba)
        height, width = self._upright.shape[:2]
        pixels = np.zeros((height, width), dtype=np.uint16)
        for thing in self.shapes:
            shape = outlines.Shape(thing, (width, height), (0, 0), thing.properties, self.name)
            outlines.paint(pixels, shape.patches(), Kind.GROUND)
        return self._flip(pixels)

    def _flip(self, pixels: NDArray[Any]) -> NDArray[Any]:
        if self._flips & _FLIPPED_DIAGONALLY:
            pixels = pixels.swapaxes(0, 1)
        if self._flips & _FLIPPED_ACROSS:
            pixels = pixels[:, ::-1]
        return pixels[::-1] if self._flips & _FLIPPED_DOWN else pixels


class Tiles:
    def __init__(self, document: Document, invert: bool) -> None:
        self._document = document
        self.invert = invert
        self._room = pictures.MOST_IMAGE_PIXELS
        self._images: dict[tuple[Path, Path, Color | None], _Opened | str] = {}  # or its error
        self._pictures: dict[int, Picture] = {}

    def picture(self, number: int) -> Picture:
        """For a tile's number in the map, flips and all."""
        if number not in self._pictures:
            self._pictures[number] = self._find(number)
        return self._pictures[number]

    def readable(self, numbers: Iterable[int]) -> dict[int, Picture]:
        """Those of these tiles that are in a tileset which could be read."""
        found = {}
        for number in numbers:
            with contextlib.suppress(UserError):
                found[number] = self.picture(number)
        return found

    @property
    def are_animated(self) -> bool:
        return any(picture.is_animated for picture in self._pictures.values())

    @contextlib.contextmanager
    def used_by(self, place: str) -> Iterator[None]:
        """Name the place in the map where a tile that does not exist is used."""
        try:
            yield
        except NoSuchTileError as error:
            raise UserError(f"{place} {error}") from None

    def of_layer(self, layer: ImageLayer) -> Picture:
        folder = self._document.path.parent
        image = partial(self._image, folder, layer.image, layer.transparent_color)
        return Picture(image, lambda pixels: pixels, is_whole_layer=True)

    def _image(self, folder: Path, name: Path, clear: Color | None) -> _Opened:
        """Each is opened once, however that ends. `clear` is the colour that is transparent."""
        key = folder, name, clear
        if key not in self._images:
            try:
                self._images[key] = self._open(*key)
            except UserError as error:
                self._images[key] = str(error)
        if isinstance(result := self._images[key], str):
            raise UserError(result)
        return result

    def _open(self, folder: Path, name: Path, clear: Color | None) -> _Opened:
        if not name.name:
            raise UserError("a tileset has its image inside it: use a file")
        path = find_file(folder, name.as_posix(), "image")
        image = pictures.open_picture(path, self._document.notes, most=self._room)
        self._room -= image.width * image.height
        rgba = np.asarray(image)
        if clear:
            rgba = rgba * (rgba[..., :3] != clear[:3]).any(axis=2, keepdims=True)
        return _Opened(rgba, pictures.classifier(image, self.invert))

    def _find(self, flipped_number: int) -> Picture:
        number = flipped_number & TILE_NUMBER
        missing = NoSuchTileError(f"has tile {number}, which is in no tileset: erase it")
        first = max((it for it in self._document.tilesets if it <= number), default=None)
        if first is None:
            raise missing
        tileset, file = self._document.tilesets[first]
        if isinstance(tileset, UserError):
            raise tileset
        tile = _tile(tileset, number - first)
        shown = _tile(tileset, tile.animation[0].tile_id) if tile.animation else tile
        if shown.image:
            image = partial(self._image, file.parent, shown.image, None)
        elif tileset.image:
            image = partial(self._image, file.parent, tileset.image, tileset.transparent_color)
        else:
            raise missing

        def cut(whole: NDArray[Any]) -> NDArray[Any]:
            if shown.image:
                pixels = whole[shown.y :, shown.x :][: shown.height or None, : shown.width or None]
            else:
                pixels = _from_sheet(whole, tileset, shown.id)
            if not pixels.size:
                raise missing
            return pixels

        offset = tileset.tile_offset or (0, 0)
        return Picture(
            image,
            cut,
            flipped_number,
            name=f'tile {tile.id} of tileset "{tileset.name}"',
            file_name=shown.image.stem if shown.image else "",
            class_=(tile.class_ or "").strip(),
            properties=tile.properties or {},
            shapes=_shapes(tile) or _shapes(shown),
            offset=(int(offset[0]), int(offset[1])),
            alignment=(tileset.alignment or "unspecified").replace("unspecified", "bottomleft"),
            fills_its_cell=tileset.tile_render_size == "grid",
            is_animated=bool(tile.animation),
        )


def _tile(tileset: Tileset, index: int) -> Tile:
    return (tileset.tiles or {}).get(index) or Tile(id=index)


def _shapes(tile: Tile) -> tuple[TiledObject, ...]:
    """Points are left out. They mark places on a tile, and cover none of it."""
    things = tile.objects.tiled_objects if isinstance(tile.objects, ObjectLayer) else []
    return tuple(thing for thing in things if outlines.has_extent(thing))


def _from_sheet(image: NDArray[Any], tileset: Tileset, index: int) -> NDArray[Any]:
    """Nothing, if the sheet has no such tile."""
    width, height = tileset.tile_width, tileset.tile_height
    margin, spacing = tileset.margin, tileset.spacing
    row, column = divmod(index, max(1, (image.shape[1] - margin + spacing) // (width + spacing)))
    x, y = margin + column * (width + spacing), margin + row * (height + spacing)
    pixels = image[y : y + height, x : x + width]
    return pixels if pixels.shape[:2] == (height, width) else image[:0]
