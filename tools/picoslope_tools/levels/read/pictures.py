"""Reads a level from a picture, one pixel to one pixel."""

import warnings
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.PngImagePlugin import PngImageFile

from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels.drawing import TOO_LARGE, Drawing, check_size, clue
from picoslope_tools.levels.read.canvas import Kind, Pixels, to_drawing, where
from picoslope_tools.levels.read.things.building import add_things
from picoslope_tools.levels.read.things.painted import take_things

# A saturated pixel means the colour whose hue is nearest to its own.
COLOURS = {
    "start": (0, 255, 0),
    "goal": (255, 0, 0),
    "gem": (128, 255, 0),
    "checkpoint": (0, 255, 170),
    "hazard": (255, 0, 128),
    "one_way": (255, 128, 0),
    "boost": (255, 255, 0),
    "ice": (0, 255, 255),
    "spring": (255, 0, 255),
    "layer_0": (0, 0, 255),
    "layer_1": (128, 0, 255),
    "gate": (0, 128, 255),
}
SATURATED = 128  # the least difference between a colour's strongest and weakest channels
MOST_IMAGE_PIXELS = 8192 * 8192  # in all the images that a map uses
HUE_TOLERANCE = 20  # degrees; further than this from every colour, a pixel is just dark or light
_SMEARING = ("JPEG", "MPO")
_GREY_STEPS = {"L;2": 85, "L;4": 17}  # between the greys of a PNG of 2 or 4 bits, in 255ths
_BAND = 256  # rows that are looked at together, to save memory
_DARK = (112, 144)  # the line between dark and light is somewhere between these greys


def read_picture(path: Path, invert: bool = False) -> Drawing:
    notes: list[str] = []
    image = open_picture(path, notes, "it")
    pixels = classifier(image, invert)(image)
    with naming(path):
        found = [] if image.format in _SMEARING else take_things(image, pixels, invert)
        drawing = to_drawing(path.stem, pixels, [])
        drawing.notes = notes + inversion_note(pixels, invert)
        add_things(drawing, found)
    if drawing.gates is not None and drawing.gates.mean() > 0.1:
        drawing.notes.append("much of it is azure, which is a loop's gate: leave the sky white")
    return drawing


def inversion_note(pixels: Pixels, invert: bool) -> list[str]:
    """Ground belongs at the bottom. Light shapes on nothing at all are the wrong way round too."""
    ground, air = where(pixels, Kind.GROUND), where(pixels, Kind.AIR)
    sky_is_solid = ground[0].mean() > 0.8 and ground[-1].mean() < 0.5 and air.any()
    only_air_is_drawn = not ground.any() and air.any() and not pixels.all()
    if not (sky_is_solid or only_air_is_drawn):
        return []
    cure = "dark, leave out" if invert else "light, add"
    return [clue(f"it looks inverted: if the ground is {cure} --invert")]


def open_picture(
    path: Path, notes: list[str], name: str = "", most: int | None = None
) -> Image.Image:
    """The picture in RGBA, with the `format` of its file. Notes call it `name`.

    Before it is decoded, it is checked to be no larger than a level, or than `most` px if given.
    """
    name = name or path.name
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of a size that is refused here, or odd metadata
            with Image.open(path) as source:
                if source.format == "EPS":  # which Pillow would hand to another program to run
                    raise UnidentifiedImageError
                with naming(path):
                    _check_size(*source.size, most)
                if source.format in _SMEARING:
                    notes.append(f"{name} is a JPEG, which smears edges: save it as a PNG")
                elif getattr(source, "is_animated", False):
                    notes.append(f"{name} has several frames, and only the first is used")
                whole = _with_transparency(source, path) if source.format == "PNG" else source
                picture = _to_rgba(ImageOps.exif_transpose(whole))
                picture.format = source.format
                return picture
    except UserError:
        raise
    except Image.DecompressionBombError:
        raise UserError(f"{path} is far too large: {TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise UserError(f"{path} is not a picture, or is cut off: save it as a PNG") from None
    except Exception as error:  # Pillow's decoders raise all sorts
        if isinstance(error, OSError) and error.strerror:
            raise UserError(f"cannot read {path}: {error.strerror}") from None
        raise UserError(f"{path} is damaged or cut off ({error}): save it again") from None


def _check_size(width: int, height: int, most: int | None) -> None:
    if most is None:
        check_size(width, height)
    elif width * height > most:
        raise UserError(
            f"it is {width}×{height}, which takes the map's images over {MOST_IMAGE_PIXELS >> 20} "
            "megapixels in all: use fewer or smaller ones"
        )


def _with_transparency(png: Image.Image, path: Path) -> Image.Image:
    """Pillow brings a PNG's pixels to 8 bits, but not the colour that is to be transparent."""
    assert isinstance(png, PngImageFile)
    key, depth = png.info.get("transparency"), png.tile[0].args
    if key is None:
        return png
    if depth in _GREY_STEPS:
        png.load()  # which reads the key again
        png.info["transparency"] = key * _GREY_STEPS[depth]
    elif depth == "RGB;16B":
        with PngImageFile(path) as again:  # read in the other byte order, it gives the low bytes
            again.tile = [again.tile[0]._replace(args="RGB;16L")]
            deep = np.asarray(png).astype(np.uint16) << 8 | np.asarray(again)
        del png.info["transparency"]
        png.putalpha(Image.fromarray((deep != key).any(axis=2)))
    return png


def _to_rgba(source: Image.Image) -> Image.Image:
    if source.mode[0] not in "IF":
        return source.convert("RGBA")
    deep = np.asarray(source)  # grey of over 8 bits, which convert() would clip and not scale
    white = 65535 if source.mode[0] == "I" else 255 if deep.max() > 1 else 1
    grey = np.clip(np.nan_to_num(deep * (255 / white)), 0, 255).astype(np.uint8)
    alpha = np.where(deep == source.info.get("transparency"), 0, 255).astype(np.uint8)
    return Image.fromarray(np.dstack([grey, alpha])).convert("RGBA")


def classifier(image: Image.Image, invert: bool) -> Callable[[Image.Image], Pixels]:
    """Says what each pixel means, in any part of an RGBA picture.

    Dark ends halfway between the commonest ink and paper, which cuts a soft edge where drawn.
    """
    bands = (
        image.crop((0, top, image.width, min(top + _BAND, image.height)))
        for top in range(0, image.height, _BAND)
    )
    counts = np.sum([_on_paper(band, invert)[1].histogram() for band in bands], axis=0)
    middle = (int(np.argmax(counts[:128])) + 255 - int(np.argmax(counts[:127:-1]))) / 2
    return partial(_classify, invert, float(np.clip(middle, *_DARK)))


def _on_paper(image: Image.Image, invert: bool) -> tuple[Image.Image, Image.Image]:
    """As it would look, and in greys with the ink dark."""
    paper = Image.new("RGBA", image.size, "black" if invert else "white")
    seen = Image.alpha_composite(paper, image).convert("RGB")
    return seen, ImageOps.invert(seen.convert("L")) if invert else seen.convert("L")


def _classify(invert: bool, line: float, image: Image.Image) -> Pixels:
    seen, grey = _on_paper(image, invert)
    dark = np.asarray(grey) < line
    pixels = (np.asarray(image.getchannel("A")) >= 128).astype(np.uint16) * int(Kind.AIR)
    pixels[dark] = Kind.GROUND

    rgb = np.asarray(seen)
    red, green, blue = rgb[..., 0], rgb[..., 1], rgb[..., 2]
    chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    coloured = chroma >= SATURATED
    if coloured.any():
        meant = _meanings()[_hues(rgb[coloured])]
        pixels[coloured] = np.where(meant, meant, pixels[coloured])
    return pixels


def _hues(colours: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The hue of each row of RGB values, with 255 a whole turn."""
    return np.asarray(Image.fromarray(colours[np.newaxis]).convert("HSV"))[0, :, 0]


@cache
def _meanings() -> Pixels:
    """The Kind for each hue, or 0."""
    wanted = _hues(np.array(list(COLOURS.values()), dtype=np.uint8))
    apart = np.abs((np.arange(256)[:, np.newaxis] - wanted + 127.5) % 255 - 127.5) * (360 / 255)
    kinds = np.array([Kind[name.upper()] for name in COLOURS], dtype=np.uint16)
    return np.where(apart.min(axis=1) <= HUE_TOLERANCE, kinds[apart.argmin(axis=1)], 0)
