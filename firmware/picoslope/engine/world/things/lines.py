"""Whether a body's way in one tick meets a thing. Only creatures and breakable ground ask."""

from picoslope.engine.maths.fixed import shrink
from picoslope.engine.world.things.rows import BOTTOM, BOX_HEIGHT, BOX_WIDTH, RIGHT
from picoslope.runtime import TYPE_CHECKING, abs

if TYPE_CHECKING:
    from array import array


def meets(rows: "array[int]", at: int, x0: int, y0: int, x1: int, y1: int, margin: int) -> bool:
    """Whether a line comes nearer to a thing's box than `margin`. All are in 1/256 px."""
    half_width = rows[at + BOX_WIDTH] << 7
    to_x = (rows[at + RIGHT] << 8) - half_width - x0  # from the line's start to the box's middle
    half_width += margin
    x1 -= x0
    if abs(2 * to_x - x1) >= 2 * half_width + abs(x1):
        return False
    half_height = rows[at + BOX_HEIGHT] << 7
    to_y = (rows[at + BOTTOM] << 8) - half_height - y0
    half_height += margin
    y1 -= y0
    if abs(2 * to_y - y1) >= 2 * half_height + abs(y1):
        return False
    # A slanting line can still pass a corner by. It is scaled down, so that the products fit.
    x1 = shrink(x1, 4)
    y1 = shrink(y1, 4)
    return abs(x1 * to_y - y1 * to_x) <= abs(x1) * half_height + abs(y1) * half_width
