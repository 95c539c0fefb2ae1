"""The play that is measured: a built-in level's recorded run."""

from dataclasses import fields, replace
from typing import NamedTuple

import numpy as np

from picoslope_tools import sources
from picoslope_tools.levels.compiler import compile_drawing
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.png import read_picture
from picoslope_tools.script import parse_script

LEVEL = "hills"
TIMES = 10


class Course(NamedTuple):
    level: bytes
    longer: bytes  # the same level, at the far end of one TIMES as long
    keys: bytes


def make_course(ticks: int | None) -> Course:
    source = sources.built_in_levels()[LEVEL]
    drawing = read_picture(source)
    keys = parse_script(source.with_suffix(".keys").read_text("utf-8"))
    return Course(compile_drawing(drawing), compile_drawing(_lengthen(drawing)), keys[:ticks])


def _lengthen(drawing: Drawing) -> Drawing:
    """Each copy before the last is lower by another pixel, or all would share their tiles."""
    height, width = drawing.ground.shape
    masks = {
        field.name: np.hstack(
            [np.pad(mask, ((drop, 0), (0, 0)))[:height] for drop in reversed(range(TIMES))]
        )
        for field in fields(drawing)
        if isinstance(mask := getattr(drawing, field.name), np.ndarray)
    }
    marks = [mark._replace(left=mark.left + (TIMES - 1) * width) for mark in drawing.marks]
    return replace(drawing, marks=marks, **masks)  # type: ignore[arg-type]
