"""Reads a level from a picture, one pixel to one pixel."""

import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from picoslope.engine.level import GOAL, START
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import MAX_PIXELS, MAX_SIDE, Drawing, Mark, Mask

# A saturated pixel means the colour whose hue is nearest to its own.
COLOURS = {
    "start": (0, 255, 0),
    "goal": (255, 0, 0),
    "one_way": (255, 128, 0),
    "boost": (255, 255, 0),
    "ice": (0, 255, 255),
    "spring": (255, 0, 255),
    "layer_0": (0, 0, 255),
    "layer_1": (128, 0, 255),
    "gate": (0, 128, 255),
}
SATURATED = 128  # the least difference between a colour's strongest and weakest channels
HUE_TOLERANCE = 20  # degrees; further than this from every colour, a pixel is just dark or light


def read_picture(path: Path) -> Drawing:
    image = _open(path)
    rgb = np.asarray(image)
    dark = np.asarray(image.convert("L")) < 128
    coloured = _find_colours(rgb)
    for mask in coloured.values():
        dark &= ~mask
    for material in ("ice", "spring", "boost"):
        if material in coloured:
            dark |= coloured[material]

    starts = _blobs(coloured.get("start"), START)
    if len(starts) > 1:
        places = " and ".join(f"{mark.left},{mark.top}" for mark in starts[:2])
        raise UserError(f"{path}: there are green start marks at {places}: keep one")
    return Drawing(
        name=path.stem,
        ground=dark,
        layer_0=coloured.get("layer_0"),
        layer_1=coloured.get("layer_1"),
        gates=coloured.get("gate"),
        one_way=coloured.get("one_way"),
        ice=coloured.get("ice"),
        springs=coloured.get("spring"),
        boosts=coloured.get("boost"),
        marks=starts + _blobs(coloured.get("goal"), GOAL),
    )


def _open(path: Path) -> Image.Image:
    """The picture in RGB, as it would look on white paper."""
    too_large = f"a level is at most 4 megapixels (8192×512, 2048×2048) and {MAX_SIDE} px a side"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            source = Image.open(path)
        with source:
            width, height = source.size
            if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
                raise UserError(f"{path} is {width}×{height}: {too_large}")
            if source.mode.startswith("I"):  # 16-bit grey, which convert() would clip, not scale
                grey = np.asarray(source)
                clear = grey == source.info.get("transparency")
                image = Image.fromarray(np.where(clear, 255, grey >> 8).astype(np.uint8))
                return image.convert("RGB")
            image = source.convert("RGBA")
    except Image.DecompressionBombError:
        raise UserError(f"{path} is far too large: {too_large}") from None
    except UnidentifiedImageError:
        raise UserError(f"{path} is not a picture: save the level as a PNG") from None
    except (OSError, SyntaxError, ValueError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise UserError(f"cannot read {path}: {error.strerror}") from None
        raise UserError(f"{path} is damaged ({error}): save it again") from None
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _hues(colours: NDArray[np.uint8]) -> NDArray[np.float64]:
    """The hue of each row of RGB values, in degrees."""
    hsv = np.asarray(Image.fromarray(colours[np.newaxis]).convert("HSV"))
    return np.asarray(hsv[0, :, 0] * (360 / 255), dtype=np.float64)


def _find_colours(rgb: NDArray[np.uint8]) -> dict[str, Mask]:
    """A mask for each of COLOURS that the picture uses."""
    red, green, blue = rgb[..., 0], rgb[..., 1], rgb[..., 2]
    chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    ys, xs = np.nonzero(chroma >= SATURATED)
    if not len(ys):
        return {}
    wanted = _hues(np.array(list(COLOURS.values()), dtype=np.uint8))
    every_hue = np.arange(361)[:, np.newaxis]
    apart = np.abs((every_hue - wanted + 180) % 360 - 180)
    meaning = np.where(apart.min(axis=1) <= HUE_TOLERANCE, apart.argmin(axis=1), -1)
    meanings = meaning[np.rint(_hues(rgb[ys, xs])).astype(int)]
    masks = {}
    for index, name in enumerate(COLOURS):
        chosen = meanings == index
        if chosen.any():
            masks[name] = np.zeros(rgb.shape[:2], dtype=bool)
            masks[name][ys[chosen], xs[chosen]] = True
    return masks


def _blobs(mask: Mask | None, kind: int) -> list[Mark]:
    """The box round each group of touching pixels, from left to right."""
    if mask is None:
        return []
    unseen = {(int(x), int(y)) for y, x in zip(*np.nonzero(mask), strict=True)}
    marks = []
    while unseen:
        blob = [unseen.pop()]
        for x, y in blob:
            near = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & unseen
            unseen -= near
            blob += near
        xs, ys = zip(*blob, strict=True)
        marks.append(Mark(kind, min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1))
    return sorted(marks)
