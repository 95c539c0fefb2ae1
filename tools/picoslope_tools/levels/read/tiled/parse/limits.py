"""How much a map may hold. Each limit is checked before the work that it bounds is begun."""

from typing import NamedTuple

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import MAX_PIXELS


class Limit(NamedTuple):
    most: int
    what: str
    cure: str

    def check(self, count: float) -> None:
        if count > self.most:
            raise UserError(
                f"it has {count:,.0f} {self.what}, and the most is {self.most:,}: {self.cure}"
            )


CELLS = Limit(2_000_000, "cells in its tile layers", "use larger tiles, or fewer layers")
LAYERS = Limit(500, "layers", "merge some")
TILESETS = Limit(500, "tilesets", "merge some, or remove those that it does not use")
DIFFERENT_TILES = Limit(5_000, "different tiles", "use fewer, or put the picture in an image layer")
TILE_AREA = Limit(MAX_PIXELS, "px in the different tiles that it paints", "use smaller tiles")
TILES = Limit(250_000, "tiles to paint", "use larger tiles, or draw the ground as shapes")
OBJECTS = Limit(20_000, "objects or collision shapes", "remove some, or use a tile layer")
POINTS = Limit(50_000, "points in its shapes", "draw them with fewer")
LINE = Limit(200_000, "px of lines and curves", "shorten them, or use fewer points")
AREA = Limit(8 * MAX_PIXELS, "px of tiles and shapes to paint", "overlap fewer of them")
