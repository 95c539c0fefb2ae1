"""Ground that moves. A plain `Solid` is a mover: a shape that follows a path.

A solid knows its own shape and how it moves. What that does to bodies is in pushing.py.
"""

from struct import pack_into

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import divide
from picoslope.engine.terrain.base import NO_ANGLE
from picoslope.engine.terrain.things import MOVER, ONE_WAY, Thing
from picoslope.engine.world.things.paths import Follower, go_to
from picoslope.runtime import abs, const, micropython, ptr8

# What a solid is to a body, in one tick.
FAR = const(0)
OPEN = const(1)  # near, but the body can pass through it
SOLID = const(2)

HALO = const(8 * 256)  # for a kind whose pieces often lie in a row, which the probes feel along
PLAIN = b"\xff" * 8  # as a pattern to paint with: every pixel
_LEVEL = const(4 * 256)  # a top row that goes this far to each side of a body is level ground
_NO_TOP = const(32767)  # the top row of an empty column


class Solid(Follower):
    crushes = True  # or else it backs off from a body that has no room

    def __init__(self, thing: Thing) -> None:
        Follower.__init__(self, thing)
        self.kind = thing.kind
        self.reshapes = thing.kind != MOVER  # a rider's ground can change, and not just move
        self.present = True  # False while it has crumbled away, or once it is broken
        self.is_returning = False  # in this tick, unless it must `wait_for` a body
        self.material = 0
        self.halo = 0  # how much further off than it can be touched it must be in a body's window
        self.is_watched = False  # whether it is near a body in this tick
        self.shiver = 0  # px to the side that it is drawn
        self.distance = 0  # what `aim` gave in this tick
        self.jolt = 0  # not 0 in the tick in which it stops dead, which may throw its riders
        self._shape = thing.shape
        self._tops = None
        if thing.flags & ONE_WAY:  # only then is this code loaded
            from picoslope.engine.sensing.below import is_below

            self._is_below = is_below
            self._tops = self._find_tops()
        self.one_way = bool(self._tops)
        self.is_plain = thing.kind == MOVER and not self.one_way  # so SOLID to all that are near
        self._to_x = self._to_y = 0  # what is left of this tick's move, in px
        self._moved_x = self._moved_y = 0  # and the last part that it made

    def _find_tops(self) -> bytearray:
        """Its top row in each column, as a strip of terrain/ledges.py has them."""
        tops = bytearray(2 * self.width)
        for x in range(self.width):
            y = 0
            while y < self.height and not self.has_pixel(self.left + x, self.top + y):
                y += 1
            pack_into("<H", tops, 2 * x, y if y < self.height else _NO_TOP)
        return tops

    # How it moves.

    def aim(self, tick: int) -> int:
        """Plan this tick's move. Returns the most px that any of it will go, or 0 for no change."""
        if not self.period:
            return 0
        left = self.left
        top = self.top
        go_to(self, tick)
        self._to_x = across = self.left - left
        self._to_y = down = self.top - top
        self.left = left
        self.top = top
        across = abs(across)
        down = abs(down)
        return across if across > down else down

    def advance(self, parts: int) -> None:
        """Make the first of so many equal parts of what is left of the move."""
        across = self._to_x
        down = self._to_y
        if parts > 1:
            across = divide(across, parts)
            down = divide(down, parts)
            self._to_x -= across
            self._to_y -= down
        self.left += across
        self.top += down
        self._moved_x = across
        self._moved_y = down

    def back_off(self) -> None:
        """Undo the last advance."""

    # How it treats a body.

    def relation(self, body: Body, reach: int) -> int:
        """FAR, OPEN or SOLID, for a body that is within `reach` of its box."""
        tops = self._tops
        if tops is None:
            return SOLID
        sensors = body._context.sensors
        x = body.x - (self.left << 8)
        y = body.y - (self.top << 8)
        below = self._is_below(tops, 0, 0, self.width, sensors.chords, sensors.radius, x, y)
        return SOLID if below else OPEN

    def is_at(self, x: int, y: int, margin: int) -> bool:
        """False if it is sure to be further than `margin` from a place. All are in 1/256 px."""
        x -= self.left << 8
        y -= self.top << 8
        return (
            -margin < x < (self.width << 8) + margin and -margin < y < (self.height << 8) + margin
        )

    def carry_x(self, body: Body) -> int:
        """How far the last advance takes a body that rides on it, in 1/256 px."""
        return self._moved_x << 8

    def carry_y(self, body: Body) -> int:
        return self._moved_y << 8

    def velocity_y(self, body: Body) -> int:
        """How fast it is going down, at the place where a body is."""
        return self.vy

    def throw_speed(self, body: Body) -> int:
        """How fast a `jolt` throws a rider upward."""
        return 0

    def carry_angle(self, body: Body) -> int:
        """The angle that the last advance gives a rider's ground, or NO_ANGLE if it must feel."""
        return NO_ANGLE

    def bear(self, body: Body, fall: int) -> int:
        """A body is on it, and has just landed if `fall` is a speed. Returns the body's events."""
        return 0

    def let_through(self, body: Body, x: int, y: int) -> int:
        """A body to which it was not solid has come from (x, y). Returns the body's events."""
        return 0

    # Its pixels.

    def angle_at(self, row: int, x: int, y: int) -> int:
        """The fine angle where a disc at (x, y) touches this row. NO_ANGLE leaves it to probes."""
        if row != self.top or y >= row << 8:
            return NO_ANGLE
        level = self.has_pixel(x - _LEVEL >> 8, row) and self.has_pixel(x + _LEVEL - 1 >> 8, row)
        return 0 if level else NO_ANGLE

    @micropython.viper
    def has_pixel(self, x: int, y: int) -> bool:
        x -= int(self.left)
        y -= int(self.top)
        height = int(self.height)
        if x < 0 or y < 0 or y >= height or x >= int(self.width):
            return False
        byte: int = ptr8(self._shape)[x * ((height + 7) >> 3) + (y >> 3)]
        return byte >> (y & 7) & 1 == 1

    @micropython.viper
    def paint(
        self, out: ptr8, left: int, top: int, columns: int, across: int, down: int, pattern: ptr8
    ) -> int:
        """Add it to a picture, 64 px tall and so many `columns` wide, whose corner is (left, top).

        The picture's next byte to the right is `across` further on, and the next below is `down`.
        `pattern` is a tile of the pixels to paint.
        """
        left = int(self.left) - left
        top = int(self.top) - top
        first = 0 - left if left < 0 else 0
        end = int(self.width)
        if end > columns - left:
            end = columns - left
        shape = ptr8(self._shape)
        pages = (int(self.height) + 7) >> 3
        shift = top & 7
        for page in range(pages):
            upper = (top >> 3) + page  # a byte of the shape lies across two of the picture
            at = (left + first) * across + upper * down
            column = first if -1 <= upper < 8 else end
            while column < end:
                bits = (shape[column * pages + page] & pattern[column & 7]) << shift
                if bits & 255 != 0 and upper >= 0:
                    out[at] |= bits & 255
                if bits > 255 and upper < 7:
                    out[at + down] |= bits >> 8
                at += across
                column += 1
        return 0
