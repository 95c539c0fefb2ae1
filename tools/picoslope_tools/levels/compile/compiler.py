"""Compiles a Drawing for play: its ground once, and then what depends on that ground."""

from dataclasses import replace
from pathlib import Path

from picoslope.engine import Level
from picoslope_tools.levels.compile import encoding
from picoslope_tools.levels.compile.encoding import PICO_BYTES, pack_level, pack_objects
from picoslope_tools.levels.compile.starts import with_start
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.medals import medals_for

_FOR_A_START = 16  # bytes, in case one has been chosen since the level was measured
MOST_OBJECT_BYTES = 64 * 1024  # since `level.objects` reads them all at once


def compile_for_play(drawing: Drawing, source: Path) -> tuple[bytes, Drawing]:
    """The level's file, and the drawing as it is in that file.

    The start and the medals are found by playing, so each is tried on a draft of the file.
    """
    ground = encoding.compile_ground(drawing)
    draft = pack_level(ground, drawing)
    drawing = _with_objects_that_fit(with_start(drawing, Level(draft)), len(draft))
    drawing = replace(drawing, medals=medals_for(pack_level(ground, drawing), source))
    return pack_level(ground, drawing), drawing


def _with_objects_that_fit(drawing: Drawing, size: int) -> Drawing:
    """The author's own objects are no reason to refuse a level, whose file has this `size`."""
    kept, taken = [*drawing.objects], len(pack_objects(drawing.objects))
    room = min(MOST_OBJECT_BYTES, PICO_BYTES - (size - taken) - _FOR_A_START)
    while taken > room > 0 and kept:
        taken -= len(pack_objects([kept.pop()])) - 1  # its brackets, for a comma
    if len(kept) == len(drawing.objects):
        return drawing
    note = f"level.objects has only the first {len(kept)} of its objects, so that the level fits"
    return replace(drawing, objects=kept, notes=[*drawing.notes, f"{note} on a Pico"])
