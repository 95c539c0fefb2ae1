"""Reads a map, having chosen whether its tiles are artwork or are in the colour code."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from picoslope.engine.terrain.level import GOAL, START
from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels.drawing import Drawing, Mark, fits, union
from picoslope_tools.levels.tiled.document import Document
from picoslope_tools.levels.tiled.pieces import Meaning, Piece
from picoslope_tools.levels.tiled.readings import SETTING, SWITCH, Readings
from picoslope_tools.levels.tiled.scale import SUITABLE

_LARGEST_START = 32  # px a side. A larger patch of green is more likely to be grass


def read_map(path: Path, invert: bool = False) -> Drawing:
    with _reading(path):
        return _choose(Readings(Document(path), invert))


def files_of_map(path: Path) -> list[Path]:
    """The tilesets, templates and images that it refers to."""
    with _reading(path):
        return Document(path).sources


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    with naming(path):
        try:
            yield
        except (
            ArithmeticError,
            AssertionError,
            AttributeError,
            LookupError,
            RuntimeError,
            TypeError,
            ValueError,
        ) as error:
            # Well-formed XML or JSON, with a part missing or of the wrong kind.
            reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:80]
            raise UserError(f"it is damaged ({reason}): save it again from Tiled") from None


def _choose(readings: Readings) -> Drawing:
    setting = str(readings.document.properties.get(SETTING)).strip().lower()
    if setting in ("true", "1", "yes"):
        return readings.as_artwork(f"its property {SETTING} is true")
    reason = readings.evidence.reason()
    if not reason and _needs_scaling(readings) and not readings.evidence.has_code:
        reason = "it is too large as it is"
    if not reason or setting in ("false", "0", "no"):
        return readings.in_code()
    if drawing := _if_drawn_in_code(readings):
        drawing.notes.append(
            f"it is read in the colour code, though {reason}: to read it as artwork, with "
            f"opaque tiles as ground and the usual names of layers, {SWITCH} true"
        )
        return drawing
    return readings.as_artwork(reason)


def _if_drawn_in_code(readings: Readings) -> Drawing | None:
    """A map that works in the colour code stays in it, since saves go by its fingerprint."""
    evidence = readings.evidence
    if evidence.is_unmistakable:
        return None
    try:
        code = readings.code
    except UserError:
        return None
    starts = [piece for piece in code.pieces if "start" in piece.classes]
    has_our_start = any(map(_is_our_start, starts))
    if not evidence.has_tiles and not _shapes_need_artwork(readings, starts):
        return readings.in_code()
    if code.is_new and not (evidence.has_code or (has_our_start and not evidence.has_tiles)):
        return None
    try:
        drawing = readings.in_code()
    except UserError:
        if has_our_start and not evidence.has_artwork and not _needs_scaling(readings):
            raise  # it is a mistake in a map that was drawn for this game
        return None
    if start := next((mark for mark in drawing.marks if mark.kind == START), None):
        is_meant = bool(starts) or max(start.width, start.height) <= _LARGEST_START
        return drawing if is_meant and _can_start(drawing, start) else None
    has_goal = any(mark.kind == GOAL for mark in drawing.marks)
    is_ours = evidence.has_code or (has_goal and not evidence.has_other_colours)
    return drawing if is_ours and drawing.ground.any() and not readings.artwork.start else None


def _shapes_need_artwork(readings: Readings, starts: list[Piece]) -> bool:
    """For a map with no tiles: whether the colour code may lack its ground, start or scale."""
    if _needs_scaling(readings) or any(
        it.is_hidden and it.is_named_solid for it in readings.leaves
    ):
        return True
    if any(map(_is_our_start, starts)) or not readings.artwork.start:
        return False
    return not starts or readings.document.tile_height not in SUITABLE


def _needs_scaling(readings: Readings) -> bool:
    """Whether it is too large, but might not be with tiles that suit the body."""
    document = readings.document
    columns, rows = document.columns, document.rows
    if document.infinite and (used := [it.cells for it in readings.leaves if len(it.cells)]):
        columns = int(np.ptp(np.hstack([cells.columns for cells in used]))) + 1
        rows = int(np.ptp(np.hstack([cells.rows for cells in used]))) + 2  # with its sky
    size = columns * document.tile_width, rows * document.tile_height
    return document.tile_height > SUITABLE[-1] and not fits(*size)


def _is_our_start(piece: Piece) -> bool:
    return Meaning("start") in (piece.meaning, *piece.tile_meanings.values())


def _can_start(drawing: Drawing, start: Mark) -> bool:
    """False only if a body would be sure to find no ground under the start, or only a hazard."""
    x = start.left + start.width // 2
    solid = union(drawing.ground, drawing.layer_0, drawing.one_way)
    if not solid[max(0, start.top - 8) :, max(0, x - 12) : x + 12].any():
        return bool(drawing.things)
    y = start.top + start.height - 1
    y += int(solid[y:, max(0, x - 4) : x + 4].any(axis=1).argmax())
    hazards = drawing.hazards
    return hazards is None or y < 4 or not hazards[y - 4 : y - 1, x].any() or bool(drawing.things)
