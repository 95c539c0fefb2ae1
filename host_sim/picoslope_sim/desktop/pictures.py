"""Frames as pictures."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

DARK = (8, 10, 18)
LIT = (214, 236, 255)
SCALE = 4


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
