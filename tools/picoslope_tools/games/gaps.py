"""Finds the gaps between a sheet's frames, if it has any."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colours = NDArray[np.uint32]  # one number for each pixel, which is 0 if it is transparent


def without_gaps(picture: Image.Image, width: int, height: int) -> Image.Image:
    """With its frames, which are of this size, pushed together."""
    rgba = np.asarray(picture)
    colours = rgba.view(np.uint32)[..., 0] * (rgba[..., 3] >= 128)
    columns, rows = _in_frames(colours.T, width), _in_frames(colours, height)
    return Image.fromarray(rgba[rows][:, columns])


def _in_frames(lines: Colours, frame: int) -> NDArray[np.bool_]:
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


def _layouts(length: int, frame: int) -> Iterator[NDArray[np.bool_]]:
    """The ways in which paint programs space frames over this length, the narrowest gaps first."""
    for gap in range(1, min(frame, length - frame) + 1):
        for before, after in ((0, 0), (gap, gap), (0, gap), (gap // 2, gap // 2)):
            count, spare = divmod(length - before - after + gap, frame + gap)
            if count > 0 and not spare:
                yield (np.arange(length) - before) % (frame + gap) < frame
