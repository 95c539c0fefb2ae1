"""Chooses how to read a map, as artwork or in the colour code, and has it painted."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from picoslope.engine.terrain.level import GOAL, START
from picoslope.game.assets import LOOKS
from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels.drawing import TOO_LARGE, Drawing, Mark, fits, union
from picoslope_tools.levels.tiled import scale
from picoslope_tools.levels.tiled.artwork.evidence import Evidence
from picoslope_tools.levels.tiled.artwork.layers import leaves_of
from picoslope_tools.levels.tiled.artwork.picture import draw_artwork
from picoslope_tools.levels.tiled.artwork.reading import Artwork
from picoslope_tools.levels.tiled.colour_code import ColourCode
from picoslope_tools.levels.tiled.document import Document
from picoslope_tools.levels.tiled.painter import Painter
from picoslope_tools.levels.tiled.pieces import Meaning, Piece
from picoslope_tools.levels.tiled.tiles import Tiles
from picoslope_tools.levels.tiled.view import View

_SETTING = "artwork"
_SWITCH = f"set the map's bool property {_SETTING} to"
_LARGEST_START = 32  # px a side. A larger patch of green is more likely to be grass


def read_map(path: Path, invert: bool = False) -> Drawing:
    with _reading(path):
        return _Reader(Document(path), invert).read()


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


class _Reader:
    def __init__(self, document: Document, invert: bool) -> None:
        self._document = document
        self._tiles = Tiles(document, invert)
        self._leaves = leaves_of(document)
        self._evidence = Evidence(self._leaves, self._tiles)

    def read(self) -> Drawing:
        setting = str(self._document.properties.get(_SETTING)).strip().lower()
        if setting in ("true", "1", "yes"):
            return self._as_artwork(f"its property {_SETTING} is true")
        reason = "" if setting in ("false", "0", "no") else self._reason_for_artwork()
        if not reason:
            return self._in_code(ColourCode(self._document, self._tiles))
        if drawing := self._if_drawn_in_code():
            drawing.notes.append(
                f"it is read in the colour code, though {reason}: to read it as artwork, with "
                f"opaque tiles as ground and the usual names of layers, {_SWITCH} true"
            )
            return drawing
        return self._as_artwork(reason)

    def _reason_for_artwork(self) -> str:
        if self._is_too_large and not self._evidence.has_code:
            return self._evidence.reason() or "it is too large as it is"
        return self._evidence.reason()

    @property
    def _is_too_large(self) -> bool:
        """But might not be with smaller tiles."""
        it = self._document
        size = it.columns * it.tile_width, it.rows * it.tile_height
        return it.tile_height > scale.SUITABLE[-1] and not (it.infinite or fits(*size))

    def _if_drawn_in_code(self) -> Drawing | None:
        """A map that works in the colour code stays in it, since saves go by its fingerprint."""
        evidence = self._evidence
        try:
            code = ColourCode(self._document, self._tiles)
            if evidence.has_artwork and evidence.is_unmistakable(self._artwork.ground_tiles()):
                return None
        except UserError:
            return None
        starts = [piece for piece in code.pieces if "start" in piece.classes]
        has_our_start = any(map(_is_our_start, starts))
        if not evidence.has_tiles and not self._shapes_need_artwork(starts):
            return self._in_code(code)
        is_plain = not evidence.has_tiles or evidence.has_code
        if code.is_new and not (is_plain and (has_our_start or evidence.has_code)):
            return None
        try:
            drawing = self._in_code(code)
        except UserError:
            if has_our_start and not evidence.has_artwork and not self._is_too_large:
                raise
            return None
        start = next((mark for mark in drawing.marks if mark.kind == START), None)
        if start:
            is_meant = bool(starts) or max(start.width, start.height) <= _LARGEST_START
            return drawing if is_meant and _can_start(drawing, start) else None
        has_goal = any(mark.kind == GOAL for mark in drawing.marks)
        is_ours = evidence.has_code or (has_goal and not evidence.has_artwork)
        is_ours |= any(piece.meaning == Meaning("goal") for piece in code.pieces)
        return drawing if is_ours and drawing.ground.any() and not self._artwork.start else None

    def _shapes_need_artwork(self, starts: list[Piece]) -> bool:
        """For a map with no tiles: whether the colour code may lack its ground, start or scale."""
        if self._is_too_large or any(
            leaf.is_hidden and leaf.is_named_solid for leaf in self._leaves
        ):
            return True
        if any(map(_is_our_start, starts)) or not self._artwork.start:
            return False
        return not starts or self._document.tile_height not in scale.SUITABLE

    @cached_property
    def _artwork(self) -> Artwork:
        return Artwork(self._document, self._leaves, self._tiles)

    def _in_code(self, code: ColourCode) -> Drawing:
        view = scale.choose_view(self._document, code.pieces, None)
        drawing = self._paint(code.pieces, view, False, code.notes)
        if self._evidence.has_tiles:
            drawing.choices = {
                "ground": "the dark pixels and collision shapes in every layer that shows. To take "
                f"opaque pixels and the usual names of layers instead, {_SWITCH} true",
                "start": "where it is marked",
                "scale": scale.describe_scale(view),
            }
        return drawing

    def _as_artwork(self, reason: str) -> Drawing:
        artwork = self._artwork
        unit = max(self._document.tile_height, artwork.hero_size)
        view = scale.choose_view(self._document, artwork.pieces, unit)
        drawing = self._paint(artwork.pieces, view, True, artwork.notes)
        drawing.is_artwork = True
        drawing.choices = {
            "read": f"as artwork, since {reason}. For the colour code, {_SWITCH} false",
            "ground": artwork.describe_ground(),
            "start": artwork.start.place if artwork.start else "",
            "scale": scale.describe_scale(view),
            "also": artwork.describe_the_rest(),
        }
        return drawing

    def _paint(
        self, pieces: list[Piece], view: View, is_artwork: bool, notes: list[str]
    ) -> Drawing:
        if not fits(*view.size):
            scaled = "" if view.scale == 1 else " when scaled"
            raise UserError(
                f"it is {view.size[0]}×{view.size[1]}{scaled}, and {TOO_LARGE}: crop it, or set "
                f"the map's property {scale.PROPERTY} lower"
            )
        look = str(self._document.properties.get("look", "")).strip().lower() or LOOKS[0]
        if look not in LOOKS:
            raise UserError(f'its look is "{look}": choose from {", ".join(LOOKS)}')
        drawing = Painter(view, self._tiles, is_artwork, list(notes)).paint(pieces)
        drawing.look = LOOKS.index(look)
        drawing.sources = self._document.sources
        drawing.notes[:0] = self._document.notes
        if self._tiles.are_animated:
            drawing.notes.append("of its animated tiles, only the first frames are used")
        drawing.artwork = lambda times: draw_artwork(
            self._leaves, self._tiles, view.enlarged(times)
        )
        return drawing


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
