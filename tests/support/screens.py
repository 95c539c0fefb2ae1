"""Looking at frames the way that a person would: for a picture that the art files contain."""

import functools

import numpy as np

from picoslope_sim.pictures import pixels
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
    windows = np.lib.stride_tricks.sliding_window_view(pixels(frame), picture.shape)
    ys, xs = np.nonzero((windows == picture).all(axis=(2, 3)))
    return (int(xs[0]), int(ys[0])) if len(xs) else None


def find_sprite(frame, name):
    return find(frame, art()[name])


def find_text(frame, text):
    parts = [
        np.pad(art()[letter], ((0, 0), (0, 1))) if letter != " " else np.zeros((7, 4))
        for letter in text
    ]
    return find(frame, np.hstack(parts)[:, :-1])
