"""Frames as pictures, and recordings of them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

DARK = (8, 10, 18)
LIT = (214, 236, 255)
SCALE = 4
FORMATS = (".gif", ".png")


def pixels(frame: bytes | bytearray) -> NDArray[np.uint8]:
    """A frame as 0s and 1s, indexed [y, x]."""
    pages = np.frombuffer(bytes(frame), dtype=np.uint8).reshape(8, 128)
    return np.unpackbits(pages, axis=0, bitorder="little")


def turn(frame: bytes | bytearray) -> bytes:
    """By 180°."""
    return np.packbits(pixels(frame)[::-1, ::-1], axis=0, bitorder="little").tobytes()


def to_image(frame: bytes | bytearray | Image.Image, scale: int = SCALE) -> Image.Image:
    if isinstance(frame, Image.Image):  # it has been enlarged and drawn on
        return frame
    image = Image.fromarray(pixels(frame).repeat(scale, axis=0).repeat(scale, axis=1))
    image.putpalette(DARK + LIT)
    return image


def save(frames: Sequence[bytes | Image.Image], path: Path) -> None:
    """Save one frame for each tick: all of them as a GIF, or the last as a PNG."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix.lower() == ".png":
        to_image(frames[-1]).save(path)
        return
    # A GIF counts in 1/100 s, and viewers slow down anything under 2/100. So it takes every
    # second tick, back from the last, for 3, 3 and 4 hundredths in turn.
    shown = frames[(len(frames) - 1) % 2 :: 2]
    to_image(shown[0]).save(
        path,
        save_all=True,
        append_images=(to_image(frame) for frame in shown[1:]),
        duration=[40 if index % 3 == 2 else 30 for index in range(len(shown))],
        loop=0,
    )
