"""The two ways to read a map. Each gives a Drawing, which says what was taken for what."""

from functools import cached_property

from picoslope.game.assets import LOOKS
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import TOO_LARGE, Drawing, fits
from picoslope_tools.levels.tiled import scale
from picoslope_tools.levels.tiled.artwork.evidence import Evidence
from picoslope_tools.levels.tiled.artwork.layers import leaves_of
from picoslope_tools.levels.tiled.artwork.picture import draw_artwork
from picoslope_tools.levels.tiled.artwork.reading import Artwork
from picoslope_tools.levels.tiled.colour_code import ColourCode
from picoslope_tools.levels.tiled.document import Document
from picoslope_tools.levels.tiled.painter import Painter
from picoslope_tools.levels.tiled.pieces import Piece
from picoslope_tools.levels.tiled.tiles import Tiles
from picoslope_tools.levels.tiled.view import View

SETTING = "artwork"
SWITCH = f"set the map's bool property {SETTING} to"


class Readings:
    def __init__(self, document: Document, invert: bool) -> None:
        self.document = document
        self._tiles = Tiles(document, invert)
        self.leaves = leaves_of(document)
        self.evidence = Evidence(self.leaves, self._tiles)

    @cached_property
    def code(self) -> ColourCode:
        return ColourCode(self.document, self._tiles)

    @cached_property
    def artwork(self) -> Artwork:
        return Artwork(self.document, self.leaves, self._tiles)

    def in_code(self) -> Drawing:
        code = self.code
        view = scale.choose_view(self.document, code.pieces, None)
        drawing = self._paint(code.pieces, view, False, code.notes)
        if self.evidence.has_tiles:
            drawing.choices = {
                "ground": "the dark pixels and collision shapes in every layer that shows. To take "
                f"opaque pixels and the usual names of layers instead, {SWITCH} true",
                "start": "where it is marked",
                "scale": scale.describe_scale(view),
            }
        return drawing

    def as_artwork(self, reason: str) -> Drawing:
        artwork = self.artwork
        unit = max(self.document.tile_height, artwork.hero_size)
        view = scale.choose_view(self.document, artwork.pieces, unit)
        drawing = self._paint(artwork.pieces, view, True, artwork.notes)
        drawing.is_artwork = True
        drawing.choices = {
            "read": f"as artwork, since {reason}. For the colour code, {SWITCH} false",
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
        look = str(self.document.properties.get("look", "")).strip().lower() or LOOKS[0]
        if look not in LOOKS:
            raise UserError(f'its look is "{look}": choose from {", ".join(LOOKS)}')
        drawing = Painter(view, self._tiles, is_artwork, list(notes)).paint(pieces)
        drawing.look = LOOKS.index(look)
        drawing.sources = self.document.sources
        drawing.notes[:0] = self.document.notes
        if self._tiles.are_animated:
            drawing.notes.append("of its animated tiles, only the first frames are used")
        drawing.artwork = lambda times: draw_artwork(self.leaves, self._tiles, view.enlarged(times))
        return drawing
