"""Compiles the text pictures in firmware/art into the sheet that gfx/sprites.py reads."""

from collections.abc import Iterator

import numpy as np

from picoslope_tools.levels.drawing import Mask


def read_pictures(text: str) -> Iterator[tuple[str, Mask]]:
    """Each name and picture of a file in the format that art/sprites.txt describes."""
    blocks: list[list[list[str]]] = []
    for line in text.splitlines():
        if line.startswith("="):
            blocks.append([line.split()[1:]])
        elif line.strip() and not line.startswith(";"):
            blocks[-1].append(line.split())
    for block in blocks:
        for name, *rows in zip(*block, strict=True):
            yield name, np.array([[pixel == "#" for pixel in row] for row in rows])


def compile_sprites(text: str) -> bytes:
    sheet = bytearray()
    for name, picture in read_pictures(text):
        ink = np.pad(picture, 1)
        planes = [np.packbits(plane, axis=0, bitorder="little").T for plane in (ink, _cover(ink))]
        sheet += bytes([len(name)]) + name.encode("ascii") + bytes(planes[0].shape)
        sheet += np.stack(planes, axis=-1).tobytes()
    return bytes(sheet)


def _cover(ink: Mask) -> Mask:
    """The pixels that a sprite hides: its own, those that touch them, and those between."""
    cover = ink.copy()
    for shift in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)):
        cover |= np.roll(ink, shift, axis=(0, 1))
    from_left = np.logical_or.accumulate(cover, axis=1)
    from_right = np.logical_or.accumulate(cover[:, ::-1], axis=1)[:, ::-1]
    return from_left & from_right
