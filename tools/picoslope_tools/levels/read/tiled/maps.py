"""Reads a map as artwork or in the colour code, and says what was taken for what."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from picoslope.kit.assets import LOOKS
from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels.drawing import TOO_LARGE, Drawing, fits
from picoslope_tools.levels.read.tiled.interpret.artwork import Artwork
from picoslope_tools.levels.read.tiled.interpret.artwork_or_code import why_artwork
from picoslope_tools.levels.read.tiled.interpret.colour_code import ColourCode
from picoslope_tools.levels.read.tiled.interpret.layers import Leaf, leaves_of, our_class
from picoslope_tools.levels.read.tiled.paint.backdrop import draw_artwork
from picoslope_tools.levels.read.tiled.paint.painter import Painter
from picoslope_tools.levels.read.tiled.paint.view import SCALE, View, choose_view, describe_scale
from picoslope_tools.levels.read.tiled.parse.document import Document
from picoslope_tools.levels.read.tiled.parse.tiles import Tiles

_SETTING = "artwork"
_SWITCH = f"set the map's bool property {_SETTING} to"


def read_map(path: Path, invert: bool = False) -> Drawing:
    with _reading(path):
        document = Document(path)
        tiles, leaves = Tiles(document, invert), leaves_of(document)
        setting = str(document.properties.get(_SETTING)).strip().lower()
        if setting in ("true", "1", "yes"):
            return _as_artwork(document, leaves, tiles, f"its property {_SETTING} is true")
        is_set = setting in ("false", "0", "no")
        if not is_set and (reason := why_artwork(document, leaves, tiles)):
            return _as_artwork(document, leaves, tiles, reason)
        return _in_code(document, leaves, tiles, is_set)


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


def _in_code(document: Document, leaves: Sequence[Leaf], tiles: Tiles, is_set: bool) -> Drawing:
    has_our_start = any(
        "start" in map(our_class, leaf.lineage) or "start" in map(our_class, leaf.objects)
        for leaf in leaves
    )
    code = ColourCode(document, tiles, by_usual_names=not (is_set or has_our_start))
    view = choose_view(document, code.pieces, None)
    _require_fit(view)
    drawing = Painter(view, tiles, False, code.notes).paint(code.pieces)
    if any(leaf.tile_counts for leaf in leaves):
        drawing.choices = {
            "ground": "the dark pixels and collision shapes in every layer that shows. To take "
            f"opaque pixels and the usual names of layers instead, {_SWITCH} true",
            "start": "where it is marked",
            "scale": describe_scale(view),
        }
    return _finished(drawing, leaves, tiles, view)


def _as_artwork(document: Document, leaves: Sequence[Leaf], tiles: Tiles, reason: str) -> Drawing:
    artwork = Artwork(document, leaves, tiles)
    view = choose_view(document, artwork.pieces, max(document.tile_height, artwork.hero_size))
    _require_fit(view)
    drawing = Painter(view, tiles, True, artwork.notes).paint(artwork.pieces)
    drawing.is_artwork = True
    drawing.choices = {
        "read": f"as artwork, since {reason}. For the colour code, {_SWITCH} false",
        "ground": artwork.describe_ground(),
        "start": artwork.start.place if artwork.start else "",
        "scale": describe_scale(view),
        "also": artwork.describe_the_rest(),
    }
    return _finished(drawing, leaves, tiles, view)


def _require_fit(view: View) -> None:
    if not fits(*view.size):
        scaled = "" if view.scale == 1 else " when scaled"
        raise UserError(
            f"it is {view.size[0]}×{view.size[1]}{scaled}, and {TOO_LARGE}: crop it, or set "
            f"the map's property {SCALE} lower"
        )


def _finished(drawing: Drawing, leaves: Sequence[Leaf], tiles: Tiles, view: View) -> Drawing:
    """With what a map has in either reading."""
    document = view.document
    look = str(document.properties.get("look", "")).strip().lower() or LOOKS[0]
    if look not in LOOKS:
        raise UserError(f'its look is "{look}": choose from {", ".join(LOOKS)}')
    drawing.look = LOOKS.index(look)
    drawing.sources = document.sources
    drawing.notes[:0] = document.notes
    if tiles.are_animated:
        drawing.notes.append("of its animated tiles, only the first frames are used")
    drawing.artwork = lambda times: draw_artwork(leaves, tiles, view.enlarged(times))
    return drawing
