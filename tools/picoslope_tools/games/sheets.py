"""Compiles a picture into a sheet of sprites. Its file's name says how: see docs/games.md."""

import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from picoslope.gfx import HEIGHT, WIDTH, make_sprite
from picoslope.kit.sheets import HEADER
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Mask
from picoslope_tools.levels.read.pictures import open_picture
from picoslope_tools.levels.shapes import grown

Colours = NDArray[np.uint32]  # one number for each pixel, which is 0 if it is transparent

SUFFIXES = (".png", ".gif", ".bmp")
_NAME = re.compile(r"(.+?)(?:[._ -](\d+)[x×](\d+))?((?:\.invert|\.solid)*)", re.IGNORECASE)
_WIDEST, _TALLEST = 253, 2038  # px: a byte holds a sprite's width, and another its pages
_LARGEST = 64 * 1024  # bytes
_CONTRAST = 32  # of 255. Tones that are closer than this are one tone


class Wanted(NamedTuple):
    """What a name such as `hero.16x16.invert.png` asks for."""

    name: str
    size: tuple[int, int] | None
    invert: bool
    solid: bool

    @classmethod
    def of(cls, path: Path) -> "Wanted":
        match = _NAME.fullmatch(path.stem)
        assert match
        name, width, height, words = match.groups()
        size = (int(width), int(height)) if width else None
        return cls(name, size, ".invert" in words.lower(), ".solid" in words.lower())


def compile_sheet(path: Path, notes: list[str]) -> bytes:
    wanted = Wanted.of(path)
    picture = open_picture(path, notes, "it")
    width, height = wanted.size or picture.size
    if width and height and (packed := _without_gaps(picture, width, height)).size != picture.size:
        notes.append("it has gaps between its frames, which are left out")
        picture = packed
    _check_size(path, picture.size, width, height)
    opaque = np.asarray(picture.getchannel("A")) >= 128
    if not opaque.any():
        raise UserError(f"{path} is all transparent: draw something in it")
    lit = _lit(_tones(picture, opaque), opaque, wanted.invert)
    solid = wanted.solid or (opaque.all() and width >= WIDTH and height >= HEIGHT)
    edge = np.concatenate([lit[0], lit[-1], lit[:, 0], lit[:, -1]])
    if opaque.all() and not (solid or wanted.invert or lit.all()) and edge.mean() > 0.5:
        notes.append(
            "its background is light, and will be lit: if it is dark ink on paper, end its name "
            f"with .invert{path.suffix}, and if not, with .solid{path.suffix}"
        )

    sheet = struct.pack(HEADER, width, height)
    for top in range(0, picture.height, height):
        for left in range(0, picture.width, width):
            cell = np.s_[top : top + height, left : left + width]
            sprite = bytearray(make_sprite(*map("".join, np.where(lit[cell], "#", "."))))
            if solid:
                sprite[3::2] = _columns(np.pad(opaque[cell], 1))
            elif not opaque.all():
                sprite[3::2] = _columns(np.pad(opaque[cell], 1) | grown(lit[cell]))
            sheet += sprite
    return sheet


def _check_size(path: Path, whole: tuple[int, int], width: int, height: int) -> None:
    if not width or not height or whole[0] % width or whole[1] % height:
        raise UserError(
            f"{path} is {whole[0]}×{whole[1]}, which does not divide into frames of "
            f"{width}×{height}: change the size in its name, or make any gaps even and blank"
        )
    if width > _WIDEST or height > _TALLEST:
        raise UserError(
            f"{path} has a frame of {width}×{height}, and the most is {_WIDEST}×{_TALLEST}: "
            f"give a frame's size in its name, as in {Wanted.of(path).name}.16x16{path.suffix}"
        )
    size = whole[0] // width * (whole[1] // height) * (2 + 2 * (width + 2) * ((height + 9) // 8))
    if size > _LARGEST:
        raise UserError(
            f"{path} would take {size // 1024} KB of the Pico's memory, and the most is "
            f"{_LARGEST // 1024}: split it, or draw it at one pixel to one pixel"
        )


def _tones(picture: Image.Image, opaque: Mask) -> NDArray[np.uint8]:
    """As the eye has them, unless that hides the drawing: pure blue is nearly as dark as black."""
    grey = np.asarray(picture.convert("L"))
    if np.ptp(grey[opaque]) < _CONTRAST:
        strongest = np.asarray(picture.convert("RGB")).max(axis=2)
        if np.ptp(strongest[opaque]) >= _CONTRAST:
            return np.asarray(strongest)
    return grey


def _lit(grey: NDArray[np.uint8], opaque: Mask, invert: bool) -> Mask:
    """The lighter half of its tones. A shape of one tone is lit, even if that tone is black."""
    darkest, lightest = int(grey[opaque].min()), int(grey[opaque].max())
    if lightest - darkest >= _CONTRAST:
        return np.asarray(opaque & ((grey > (darkest + lightest) / 2) != invert))
    return opaque & (not opaque.all() or (lightest >= 128) != invert)


def _columns(mask: Mask) -> bytes:
    """Each column's pages, in the order of gfx/sprites.py."""
    return np.packbits(mask, axis=0, bitorder="little").T.tobytes()


def _without_gaps(picture: Image.Image, width: int, height: int) -> Image.Image:
    """With its frames, which are of this size, pushed together."""
    rgba = np.asarray(picture)
    colours = rgba.view(np.uint32)[..., 0] * (rgba[..., 3] >= 128)
    columns, rows = _in_frames(colours.T, width), _in_frames(colours, height)
    return Image.fromarray(rgba[rows][:, columns])


def _in_frames(lines: Colours, frame: int) -> Mask:
    """Which lines are not gaps. Gaps are evenly spaced, and all in one colour or transparent.

    Frames may have blank edges of their own. So a sheet that divides into frames as it is has
    gaps only if dividing it would cut through a drawing.
    """
    is_plain = (lines == lines[:, :1]).all(axis=1)
    cuts = np.arange(frame, len(lines), frame)
    for in_frames in _layouts(len(lines), frame):
        if not is_plain[~in_frames].all() or np.ptp(lines[~in_frames, 0]):
            continue
        paper = lines[~in_frames, 0][0]
        is_cut = ((lines[cuts - 1] != paper) & (lines[cuts] != paper)).any()
        if (is_cut or len(lines) % frame) and (lines != paper).any():
            return in_frames
    return np.ones(len(lines), dtype=bool)


def _layouts(length: int, frame: int) -> Iterator[Mask]:
    """The ways in which paint programs space frames over this length, the narrowest gaps first."""
    for gap in range(1, min(frame, length - frame) + 1):
        for before, after in ((0, 0), (gap, gap), (0, gap), (gap // 2, gap // 2)):
            count, spare = divmod(length - before - after + gap, frame + gap)
            if count > 0 and not spare:
                yield (np.arange(length) - before) % (frame + gap) < frame
