"""Whether a body's way in one tick meets a thing. Only creatures and breakable ground ask."""

from picoslope.engine.maths.fixed import shrink
from picoslope.engine.world.things.rows import BOTTOM, BOX_HEIGHT, BOX_WIDTH, RIGHT
from picoslope.runtime import micropython, ptr32


@micropython.viper
def meets(rows: ptr32, at: int, x0: int, y0: int, x1: int, y1: int, margin: int) -> bool:
    """Whether a line comes nearer to a thing's box than `margin`. All are in 1/256 px."""
    half_width = rows[at + int(BOX_WIDTH)] << 7
    # From the line's start to the box's middle.
    to_x = (rows[at + int(RIGHT)] << 8) - half_width - x0
    half_width += margin
    x1 -= x0
    if (x1 if x1 > 0 else 0) <= to_x - half_width or (x1 if x1 < 0 else 0) >= to_x + half_width:
        return False
    half_height = rows[at + int(BOX_HEIGHT)] << 7
    to_y = (rows[at + int(BOTTOM)] << 8) - half_height - y0
    half_height += margin
    y1 -= y0
    if (y1 if y1 > 0 else 0) <= to_y - half_height or (y1 if y1 < 0 else 0) >= to_y + half_height:
        return False
    if x1 == 0 or y1 == 0:
        return True
    # A slanting line can still pass a corner by. It is scaled down, so that the products fit.
    x1 = int(shrink(x1, 4))
    y1 = int(shrink(y1, 4))
    aside = x1 * to_y - y1 * to_x
    room = (x1 if x1 > 0 else 0 - x1) * half_height + (y1 if y1 > 0 else 0 - y1) * half_width
    return bool(0 - room <= aside <= room)
