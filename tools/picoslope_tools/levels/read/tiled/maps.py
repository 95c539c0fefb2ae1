"""Parses a map, interprets it as artwork or in the colour code, and paints it."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from picoslope.engine.terrain.level import LOOKS
from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.read.properties import NO, YES
from picoslope_tools.levels.read.tiled.interpret import artwork, artwork_or_code, colour_code
from picoslope_tools.levels.read.tiled.interpret.layers import Leaf, leaves_of, our_class
from picoslope_tools.levels.read.tiled.interpret.pieces import Plan
from picoslope_tools.levels.read.tiled.paint import backdrop, painter
from picoslope_tools.levels.read.tiled.paint.view import choose_view
from picoslope_tools.levels.read.tiled.parse.document import Document
from picoslope_tools.levels.read.tiled.parse.tiles import Tiles

_SETTING = "artwork"
_SWITCH = f"set the map's bool property {_SETTING} to"
_CODED_GROUND = (
    "the dark pixels and collision shapes in every layer that shows. To take opaque pixels and the "
    f"usual names of layers instead, {_SWITCH} true"
)


def read_map(path: Path, invert: bool = False) -> Drawing:
    with _reporting_damage(path):
        document = Document(path)
        tiles, leaves = Tiles(document, invert), leaves_of(document)
        plan = _interpret(document, leaves, tiles)
        view = choose_view(document, plan)
        drawing = painter.Painter(plan, view, tiles).paint()
        look = str(document.properties.get("look", "")).strip().lower() or LOOKS[0]
        if look not in LOOKS:
            raise UserError(f'its look is "{look}": choose from {", ".join(LOOKS)}')
    drawing.look, drawing.sources = LOOKS.index(look), document.sources
    drawing.notes[:0] = document.notes
    if tiles.are_animated:
        drawing.notes.append("of its animated tiles, only the first frames are used")
    drawing.artwork = lambda times: backdrop.draw_artwork(leaves, tiles, view.enlarged(times))
    return drawing


def _interpret(document: Document, leaves: Sequence[Leaf], tiles: Tiles) -> Plan:
    setting = str(document.properties.get(_SETTING)).strip().lower()
    is_code = setting in NO
    reason = f"its property {_SETTING} is true" if setting in YES else ""
    if not is_code and (reason := reason or artwork_or_code.why_artwork(document, leaves, tiles)):
        read = f"as artwork, since {reason}. For the colour code, {_SWITCH} false"
        return artwork.plan_artwork(document, leaves, tiles, read)
    has_our_start = any(
        "start" in [*map(our_class, it.lineage), *map(our_class, it.objects)] for it in leaves
    )
    code = colour_code.ColourCode(document, tiles, by_usual_names=not (is_code or has_our_start))
    choices = {"ground": _CODED_GROUND, "start": "where it is marked", "scale": ""}
    return Plan(code.pieces, code.notes, choices if any(it.tile_counts for it in leaves) else {})


def files_of_map(path: Path) -> list[Path]:
    """The tilesets, templates and images that it refers to."""
    with _reporting_damage(path):
        return Document(path).sources


@contextlib.contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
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
