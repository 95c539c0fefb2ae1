"""Looking at frames the way that a person would: for a picture that the art files contain."""

import functools

import numpy as np

from picoslope_sim.desktop.pictures import pixels
from picoslope_tools.art import read_pictures
from picoslope_tools.sources import ART


@functools.cache
def art(last="font"):
    """Two sheets have digits: those of the `last` win."""
    return {
        name: np.array([list(row) for row in rows]) == "#"
        for path in sorted(ART.glob("*.txt"), key=lambda path: path.stem == last)
        for name, rows, _ in read_pictures(path.read_text("utf-8"))
    }


def find(frame, picture):
    """The (x, y) at which a frame shows exactly this picture, or None."""
    return _find(bytes(frame), np.asarray(picture, np.uint8).tobytes(), picture.shape[1])


@functools.lru_cache(64)
def _find(frame, picture, width):
    """The emulated tests look hundreds of times in each emulated second, so this must be quick."""
    rows = [picture[at : at + width] for at in range(0, len(picture), width)]
    lit = pixels(frame).tobytes()
    busiest = max(range(len(rows)), key=lambda y: min(rows[y].count(0), rows[y].count(1)))
    at = 128 * busiest - 1
    while (at := lit.find(rows[busiest], at + 1)) >= 0:
        top, x = divmod(at - 128 * busiest, 128)
        if x + width <= 128 and all(
            lit.startswith(row, 128 * (top + y) + x) for y, row in enumerate(rows)
        ):
            return x, top
    return None


def find_sprite(frame, name):
    return find(frame, art()[name])


def find_text(frame, text):
    parts = [
        np.pad(art()[letter], ((0, 0), (0, 1))) if letter != " " else np.zeros((7, 4))
        for letter in text
    ]
    return find(frame, np.hstack(parts)[:, :-1])
