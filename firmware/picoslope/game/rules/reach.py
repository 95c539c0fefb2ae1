"""Whether a body has reached a goal or a checkpoint that it passes over or under.

A jump must not miss a flag, and nor must a walk miss an exit that hangs within a jump of the floor.
But neither counts from another storey, so there must be no ground between the body and the mark.
"""

from picoslope.engine.maths.fixed import clamp
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.runtime import TYPE_CHECKING, const, max, min

if TYPE_CHECKING:
    from picoslope.engine.terrain.tiles import TileMap
    from picoslope.engine.world.world import World

ABOVE = const(48)  # px above its foot, at which a mark still counts
BELOW = const(23)  # px below its foot: the height of a jump
_BODY = const(8)  # px. Ground that is any nearer above a mark's foot is what the mark is sunk in


def middle_of(mark: tuple[int, ...]) -> int:
    return mark[1] + mark[3] // 2


def foot_of(mark: tuple[int, ...]) -> int:
    """With its middle, this is the pixel from which a body is lowered onto the ground at a mark."""
    return mark[2] + mark[4] - 1


class Reach:
    def __init__(self, terrain: "TileMap", world: "World | None" = None) -> None:
        self._terrain = terrain
        self._world = world

    def passes(self, mark: tuple[int, ...], x0: int, y0: int, x1: int, y1: int) -> bool:
        """For a body that goes between two places, in 1/256 px, within ABOVE or BELOW the mark."""
        _, left, top, width, _ = mark
        middle = middle_of(mark)
        foot = foot_of(mark)
        # Judge from the point of its way that is nearest across.
        column = clamp(x1 >> 8, left, left + width - 1)
        x = clamp(column << 8, min(x0, x1), max(x0, x1))
        y = (y1 if x0 == x1 else y0 + (y1 - y0) * (x - x0) // (x1 - x0)) >> 8
        if y > foot + RADIUS_PX:
            hangs = not self._is_ground(column, middle, foot - RADIUS_PX, y)
            return hangs and self._is_ground(column, column, y, foot + BELOW + _BODY)
        if y >= top - RADIUS_PX:
            return True
        while foot > y and self._is_ground(middle, middle, foot, foot):  # it is buried
            foot -= 1
        last = min(top, foot - _BODY)
        return last <= y or not self._is_ground(column, column, y, last)

    def _is_ground(self, column: int, to_column: int, top: int, bottom: int) -> bool:
        """Whether any is in a box of pixels. A lift is a way to pass the mark, and not a floor."""
        if self._world is not None:
            solids = self._world.near_solids
            for at in range(solids.count):
                solid = solids.awake[at]
                if solid.present and not solid.period and 0 <= column - solid.left < solid.width:
                    for row in range(top, bottom + 1):
                        if solid.has_pixel(column, row):
                            return True
        return self._terrain.shows_in(
            column << 8 | 128, top << 8 | 128, to_column << 8 | 128, bottom << 8 | 128
        )
