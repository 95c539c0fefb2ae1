"""Lines and circles. Each takes time only for the part of it that is on the frame."""

from picoslope.gfx.frame import HEIGHT, WIDTH, check_frame, fill_box
from picoslope.runtime import abs, const, micropython, ptr8

_FURTHEST = const(0x3FFFFFFF)  # the largest small integer
_MAX_RADIUS = const(32767)  # whose square is one


def draw_line(frame: bytearray, x0: int, y0: int, x1: int, y1: int, lit: int = 1) -> None:
    """Light or darken the pixels nearest to a line, with both of its ends."""
    check_frame(frame)
    if abs(x0) | abs(y0) | abs(x1) | abs(y1) > _FURTHEST:  # a float raises, as viper would
        raise ValueError("a line's ends must be within 2**30 px")
    _line(frame, x0, y0, x1, y1, lit)


def draw_circle(frame: bytearray, x: int, y: int, radius: int, lit: int = 1) -> None:
    """The edge of what `fill_circle` fills."""
    if _is_seen(frame, x, y, radius):
        _circle(frame, x, y, radius, lit, 0)


def fill_circle(frame: bytearray, x: int, y: int, radius: int, lit: int = 1) -> None:
    """Light or darken the pixels that are less than `radius` and a half from pixel (x, y)."""
    if _is_seen(frame, x, y, radius):
        _circle(frame, x, y, radius, lit, 1)


def _is_seen(frame: bytearray, x: int, y: int, radius: int) -> bool:
    check_frame(frame)
    if radius > _MAX_RADIUS:
        raise ValueError("a circle's radius must be at most 32767 px")
    return radius >= 0 and -radius <= x < WIDTH + radius and -radius <= y < HEIGHT + radius


@micropython.viper
def _line(frame: ptr8, x0: int, y0: int, x1: int, y1: int, lit: int) -> int:
    """Bresenham's method. It steps `along` the line's longer axis, and now and then `across`."""
    steep = (y1 - y0 if y1 > y0 else y0 - y1) > (x1 - x0 if x1 > x0 else x0 - x1)
    if steep:
        x0, y0 = y0, x0
        x1, y1 = y1, x1
    if x0 > x1:
        x0, x1 = x1, x0
        y0, y1 = y1, y0
    run = x1 - x0 if x1 > x0 else 1
    rise = y1 - y0 if y1 > y0 else y0 - y1
    step = 1 if y1 > y0 else -1

    # Skip what comes before the frame. That needs (skipped * rise + run / 2) / run, whose product
    # can overflow, so multiply and divide together, a bit at a time. `error` is the remainder,
    # less `run`.
    skipped = 0 - x0 if x0 < 0 else 0
    moved = 0
    error = 0 - run
    bit = 30 if skipped else 0
    while bit:
        bit -= 1
        moved += moved
        error += error + run
        if error >= 0:
            error -= run
            moved += 1
        if skipped >> bit & 1:
            error += rise
            if error >= 0:
                error -= run
                moved += 1
    error += run >> 1

    along = x0 + skipped
    across = y0 + step * moved
    last = int(HEIGHT) - 1 if steep else int(WIDTH) - 1
    while along <= x1 and along <= last:
        if error >= 0:
            error -= run
            across += step
        x = across if steep else along
        y = along if steep else across
        if x >= 0 and x < int(WIDTH) and y >= 0 and y < int(HEIGHT):
            at = (y >> 3) * int(WIDTH) + x
            mask = 1 << (y & 7)
            frame[at] = (frame[at] | mask) ^ (0 if lit else mask)
        error += rise
        along += 1
    return 0


@micropython.viper
def _circle(frame: object, x: int, y: int, radius: int, lit: int, filled: int) -> int:
    limit = radius * radius + radius
    row = y - radius if y > radius else 0
    while row <= y + radius and row < int(HEIGHT):
        down = row - y if row > y else y - row
        outer = int(_root(limit - down * down))
        inner = 0  # the row is left alone nearer to the centre than this
        if not filled and down < radius:
            inner = int(_root(limit - (down + 1) * (down + 1))) + 1
            if inner > outer:
                inner = outer
        fill_box(frame, x - outer, row, x - inner + 1, row + 1, lit)
        fill_box(frame, x + inner, row, x + outer + 1, row + 1, lit)
        row += 1
    return 0


@micropython.viper
def _root(square: int) -> int:
    """Rounded down."""
    root = 0
    bit = 1 << 14
    while bit:
        if (root + bit) * (root + bit) <= square:
            root += bit
        bit >>= 1
    return root
