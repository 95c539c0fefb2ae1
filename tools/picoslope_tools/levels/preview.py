"""Draws a picture of a whole level."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from picoslope.engine import Level, Tuning
from picoslope_tools.levels.angles import face_angles
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.planes import ledge_tops, section_pixels
from picoslope_tools.levels.preview_things import Colour, show_things
from picoslope_tools.levels.read.canvas import MARKS
from picoslope_tools.levels.read.pictures import COLOURS

SKY = (244, 244, 240)
GROUND = (60, 62, 70)
STEEP = (255, 72, 40)
_PLANES = {b"ICE ": "ice", b"SPRG": "spring", b"BOST": "boost", b"HZRD": "hazard", b"GATE": "gate"}
_ICE_DEPTH = 4  # px. Deeper than that, a compiled level does not say exactly what is ice
_LEGEND = 16  # px, for each of its rows


def steep_faces(solid: Mask) -> Mask:
    """The surface pixels of floors and walls on which a body cannot stand."""
    xs, ys, radians = face_angles(solid)
    slope = np.abs(radians)
    chosen = (slope > Tuning().max_climb * math.tau / 256) & (slope < math.radians(95))
    steep = np.zeros_like(solid)
    steep[ys[chosen], xs[chosen]] = True
    return steep


def _skin(solid: Mask, depth: int) -> Mask:
    inner = solid
    for _ in range(depth):
        wide = np.pad(inner, 1, mode="edge")
        inner = inner & wide[:-2, 1:-1] & wide[2:, 1:-1] & wide[1:-1, :-2] & wide[1:-1, 2:]
    return solid & ~inner


def _over_artwork(rgb: NDArray[np.uint8], artwork: Image.Image) -> NDArray[np.uint8]:
    """The artwork is pale, with the level as a tint over it that has a firm outline."""
    paper = Image.new("RGBA", artwork.size, SKY)
    pale = Image.blend(Image.alpha_composite(paper, artwork), paper, 0.3).convert("RGB")
    tinted = np.asarray(Image.blend(pale, Image.fromarray(rgb), 0.5))
    drawn = (rgb != SKY).any(axis=2)
    shown = np.where(drawn[..., np.newaxis], tinted, np.asarray(pale))
    outline = _skin(drawn, 2)
    shown[outline] = rgb[outline]
    return shown


def draw_preview(data: bytes, scale: int, artwork: Image.Image | None = None) -> Image.Image:
    """`artwork` goes underneath, and is in RGBA at the same scale."""
    level = Level(data)
    layer_0 = section_pixels(data, b"LAY0")
    assert layer_0 is not None
    layer_1 = section_pixels(data, b"LAY1")
    rgb = np.empty((*layer_0.shape, 3), dtype=np.uint8)
    rgb[:] = SKY
    rgb[layer_0] = GROUND
    key = {"too steep to walk": STEEP}

    def colour(mask: Mask, name: str) -> None:
        if mask.any():
            rgb[mask] = key[name] = COLOURS[name]

    steep = steep_faces(layer_0)
    if layer_1 is not None:
        colour(layer_0 & ~layer_1, "layer_0")
        colour(layer_1 & ~layer_0, "layer_1")
        steep |= steep_faces(layer_1)
    for tag, name in _PLANES.items():
        if (plane := section_pixels(data, tag)) is not None:
            colour(plane & _skin(layer_0, _ICE_DEPTH) if name == "ice" else plane, name)
    for left, tops in ledge_tops(data):
        for x, top in enumerate(tops, left):
            rgb[top : top + 3, x : x + 1] = key["one_way"] = COLOURS["one_way"]
    beside = np.pad(steep, ((0, 0), (1, 1)))
    rgb[steep | (beside[:, :-2] | beside[:, 2:]) & (rgb == GROUND).all(axis=2)] = STEEP

    height, width = layer_0.shape
    image = Image.new("RGB", (max(width * scale, 320), height * scale), "white")
    rgb = rgb.repeat(scale, axis=0).repeat(scale, axis=1)
    image.paste(Image.fromarray(_over_artwork(rgb, artwork) if artwork else rgb))
    pen = ImageDraw.Draw(image)
    names = {number: str(kind.name).lower() for kind, number in MARKS.items()}
    for kind, left, top, across, down in level.marks:
        if name := names.get(kind, ""):
            box = [scale * edge for edge in (left - 1, top - 1, left + across + 1, top + down + 1)]
            key[name] = COLOURS[name]
            if artwork:
                pen.rectangle(box, outline=COLOURS[name], width=2)
            else:
                pen.rectangle(box, COLOURS[name], "black")
    return _with_legend(image, key | show_things(image, level, scale))


def _with_legend(picture: Image.Image, key: dict[str, Colour]) -> Image.Image:
    x, y = 4, picture.height
    places = []
    for name in key:
        width = 13 + round(ImageDraw.Draw(picture).textlength(name))
        if x + width > picture.width:
            x, y = 4, y + _LEGEND
        places.append((x, y))
        x += width + 11
    image = Image.new("RGB", (picture.width, y + _LEGEND), "white")
    image.paste(picture)
    pen = ImageDraw.Draw(image)
    for (x, y), (name, shade) in zip(places, key.items(), strict=True):
        pen.rectangle((x, y + 3, x + 9, y + 12), shade, "black")
        pen.text((x + 13, y + 2), name, "black")
    return image
