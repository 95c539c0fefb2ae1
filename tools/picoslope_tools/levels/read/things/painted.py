"""Finds the things that move in a picture.

Every hue already has a meaning, so these are exact colours, and only a flat patch of one counts. A
pixel of one that turns up in a soft edge, a gradient or a photograph is just light.
"""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read.canvas import SOLID, Kind, Pixels, mend, where
from picoslope_tools.levels.read.properties import PATH
from picoslope_tools.levels.read.things.records import DrawnThing, Route, check_count
from picoslope_tools.levels.shapes import Patch, Points, blobs, grown, merge, simplify

COLOURS = {
    "mover": (0x8B, 0xB5, 0xF3),
    "seesaw": (0xD9, 0xA7, 0x6B),
    "crumbling": (0xE3, 0xD1, 0x79),
    "breakable": (0xF1, 0x97, 0x8B),
    "boulder": (0xB3, 0x9D, 0xE5),
    "creature": (0x83, 0xD7, 0x91),
    PATH: (0xEF, 0x93, 0xD7),
}
USUAL_TRAVEL = 32  # px to the right, for a mover with no line

_ALIKE = 8  # levels of a channel; a patch that is mostly bordered by such colours is in a gradient
_BLEND_ERROR = 12  # levels; how far a soft edge's colour may be from a mix of its ink and the paper
_LINE_ERROR = 1.0  # px
_THICKEST_LINE = 3
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))

Pixel = tuple[int, int]  # x, y


def take_things(image: Image.Image, pixels: Pixels, invert: bool) -> list[DrawnThing]:
    """Returns the things in an RGBA picture, and rubs them out of its classified `pixels`."""
    rgba = np.asarray(image)
    packed = rgba.view("<u4")[..., 0]
    masks = {
        name: packed == int.from_bytes(bytes([*colour, 255]), "little")
        for name, colour in COLOURS.items()
    }
    lines = masks.pop(PATH)
    masks = {name: mask for name, mask in masks.items() if mask.any() and _flat(mask).any()}
    if not masks:
        return []
    paper = Image.new("RGBA", image.size, "black" if invert else "white")
    seen = np.asarray(Image.alpha_composite(paper, image))[..., :3]
    found = []
    for name, mask in masks.items():
        for blob in blobs(mask | _crossing(lines, mask)):
            if _flat(blob[0]).any() and (patch := _with_edge(blob, seen, COLOURS[name], invert)):
                _, left, top = blob
                found.append(DrawnThing.of(name, f"the {name} at {left},{top}", patch, {}))
                check_count(len(found))

    covered = np.zeros_like(lines)  # by what may have been painted over the ground
    for drawn in found:
        xs, ys = _pixels(drawn).T
        pixels[ys, xs] = Kind.AIR
        lines[ys, xs] = False
        covered[ys, xs] = drawn.class_ in ("boulder", "creature")
    for drawn in found:
        if drawn.class_ in ("mover", "creature"):
            _follow_lines(drawn, lines, covered)
    pixels[covered] = Kind.AIR
    ground = where(pixels, SOLID)
    mend(ground, covered)
    pixels[covered & ground] = Kind.GROUND
    return sorted(found, key=lambda drawn: (drawn.top, drawn.left))


def _flat(mask: Mask) -> Mask:
    """Where there is a block of 2×2 pixels."""
    return mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1]


def _pixels(drawn: DrawnThing) -> NDArray[np.intp]:
    assert drawn.shape is not None
    return np.argwhere(drawn.shape)[:, ::-1] + np.array([drawn.left, drawn.top], dtype=np.intp)


def _crossing(lines: Mask, mask: Mask) -> Mask:
    """The pixels of lines that are drawn over a thing, and so have it on both sides."""
    ys, xs = np.nonzero(lines)
    wide = np.pad(mask, _THICKEST_LINE)
    steps = np.arange(1, _THICKEST_LINE + 1)[:, np.newaxis]

    def beside(across: int, down: int) -> Mask:
        near = wide[ys + _THICKEST_LINE + down * steps, xs + _THICKEST_LINE + across * steps]
        return np.asarray(near.any(axis=0))

    crossing = np.zeros_like(mask)
    crossing[ys, xs] = beside(-1, 0) & beside(1, 0) | beside(0, -1) & beside(0, 1)
    return crossing


def _with_edge(
    blob: Patch, seen: NDArray[np.uint8], colour: tuple[int, int, int], invert: bool
) -> Patch | None:
    """The blob with the inner half of its soft edge, or None if it is part of a gradient."""
    mask, left, top = blob
    whole = np.pad(mask, 1)
    ys, xs = np.nonzero(grown(mask) & ~whole)
    height, width = seen.shape[:2]
    inside = (0 < ys + top) & (ys + top <= height) & (0 < xs + left) & (xs + left <= width)
    ys, xs = ys[inside], xs[inside]
    border = seen[ys + top - 1, xs + left - 1].astype(int)
    if 2 * np.count_nonzero(np.abs(border - colour).max(axis=1) <= _ALIKE) >= len(border):
        return None
    paper = 0 if invert else 255
    ink = np.array(colour) - paper
    share = (border - paper) @ ink / (ink @ ink)
    is_blend = np.abs(border - paper - np.outer(share, ink)).max(axis=1) <= _BLEND_ERROR
    whole[ys, xs] = is_blend & (share >= 0.5) & (share <= 1)
    return merge([(whole, left - 1, top - 1)], (width, height))


def _follow_lines(drawn: DrawnThing, lines: Mask, covered: Mask) -> None:
    """It moves as far as each line goes. The lines that it uses are added to `covered`."""
    assert drawn.shape is not None
    corner = np.array([drawn.left, drawn.top], dtype=np.intp) - 1
    border = (np.argwhere(grown(drawn.shape))[:, ::-1] + corner).tolist()
    middle = np.array(drawn.middle)
    reached: dict[Pixel, Pixel] = {}
    legs = []
    for x, y in border:
        if _is_set(lines, x, y) and (x, y) not in reached:
            leg = _trace(lines, (x, y), reached)
            if len(leg) > 1:  # with a step back into the thing, so that n pixels are n px long
                leg = np.vstack([2 * leg[0] - leg[1], leg])
                legs.append(simplify(leg - leg[0], _LINE_ERROR))
    if len(legs) > 2:
        raise UserError(f"{drawn.place} has {len(legs)} lines leading from it: keep one or two")
    for x, y in reached:
        covered[y, x] = True
    if legs:
        legs.sort(key=lambda leg: float(np.hypot(*leg[-1])))  # it sets off along the longer
        points = legs[0] if len(legs) == 1 else np.vstack([legs[0][:0:-1], legs[1]])
        drawn.route = Route(points + middle, closed=False, has_ends=False)
    elif drawn.class_ == "mover":
        drawn.given = {"dx": USUAL_TRAVEL}


def _is_set(mask: Mask, x: int, y: int) -> bool:
    return 0 <= y < mask.shape[0] and 0 <= x < mask.shape[1] and bool(mask[y, x])


def _trace(lines: Mask, first: Pixel, reached: dict[Pixel, Pixel]) -> Points:
    """The shortest way to the far end of a line. `reached` gains the way back from each pixel."""
    reached[first] = first
    front = ahead = [first]
    while ahead:
        front, ahead = ahead, []
        for x, y in front:
            for across, down in _STEPS:
                if (near := (x + across, y + down)) not in reached and _is_set(lines, *near):
                    reached[near] = x, y
                    ahead.append(near)
    way = [min(front, key=lambda end: math.dist(end, first))]  # a thick line has several ends
    while way[-1] != first:
        way.append(reached[way[-1]])
    return np.array(way[::-1], dtype=np.float64)
