"""A plank on a pivot, which tips toward the weight on it.

A body of mass m at a distance d from the pivot turns it with m·g·d, against an inertia that is the
plank's own and m·d² for each body. A body that lands shares its fall with it in the same
proportion. When an end hits its stop the plank halts, and a body on the rising end flies on.
"""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import approach, clamp, divide, shrink
from picoslope.engine.maths.trig import QUARTER, fine_sin
from picoslope.engine.terrain.base import NO_ANGLE, TURNING
from picoslope.engine.terrain.things import Thing
from picoslope.engine.world.things.solids import FAR, SOLID, Solid
from picoslope.runtime import abs, const, max, micropython, ptr8

_RADIAN = const(652)  # in fine angles
_MASS = const(12)  # of the plank. A body's is its radius squared, so the usual one's is 16
_FASTEST_END = const(8 * 256)  # in 1/256 px a tick
_RETURN = const(3 * 256)  # how fast an empty plank comes level, in 1/256 fine angle a tick
_LEAST_THROW = const(128)  # a jolt slower than this leaves a body on the plank


class SeeSaw(Solid):
    """`angle` is a fine angle, positive when the left end is down. Its box holds all its sweep."""

    crushes = False

    def __init__(self, thing: Thing) -> None:
        self._thickness = thing.height
        self._pivot_x = (2 * thing.left + thing.width) << 7
        self._pivot_row = thing.top
        left_tilt, right_tilt = thing.numbers
        self._highest = left_tilt << 8
        self._lowest = -right_tilt << 8
        self._half = half = (thing.width + 1) >> 1
        rise = (half * fine_sin(max(left_tilt, right_tilt)) >> 14) + 2
        thing.top -= rise
        thing.height += 2 * rise
        Solid.__init__(self, thing)
        self.material = TURNING
        self._fastest_spin = _FASTEST_END * _RADIAN // half
        self._own_inertia = _MASS * half * half // 3 + 1
        self.reset()

    def reset(self) -> None:
        self._turn = self._spin = 0  # in 1/256 fine angle, and that for each tick
        self.jolt = self._turned = self.angle = 0
        self._unload()
        self._tilt(0)

    def _unload(self) -> None:
        self._inertia = self._own_inertia
        self._torque = 0

    def bear(self, body: Body, fall: int) -> int:
        if body.cosine > 0:
            distance = shrink(body.x - self._pivot_x, 8)
            moment = body.radius * body.radius * distance
            self._inertia += moment * distance + 1
            self._torque += moment * (body._context.gravity.strength + fall)
        return 0

    def aim(self, tick: int) -> int:
        spin = self._spin
        turn = self._turn
        inertia = self._inertia
        if inertia == self._own_inertia:  # it is empty
            if not (turn or spin or self.jolt):
                return 0
            spin = divide(spin * 7, 8)
            turn = approach(turn, 0, _RETURN)
        else:
            spin -= divide(spin, 32) + _times_radian(self._torque, inertia)
            self._unload()
        spin = clamp(spin, -self._fastest_spin, self._fastest_spin)
        turn += spin
        self._turn = stopped = clamp(turn, self._lowest, self._highest)
        self.jolt = spin if turn != stopped else 0
        self._spin = spin - self.jolt
        return (abs(shrink(stopped, 8) - self.angle) * self._half + _RADIAN - 1) // _RADIAN

    def advance(self, parts: int) -> None:
        change = shrink(self._turn, 8) - self.angle
        self._tilt(change if parts == 1 else divide(change, parts))

    def back_off(self) -> None:
        self._tilt(-self._turned)
        self._turn = self.angle << 8
        self._spin = self.jolt = 0

    def _tilt(self, change: int) -> None:
        self._turned = change
        self.angle = angle = self.angle + change
        cosine = fine_sin(angle + QUARTER)
        self._slope = divide(fine_sin(angle) << 12, cosine)  # times 4,096
        self._inset = (self.width - shrink(self.width * cosine, 14)) >> 1  # px, at each end

    def relation(self, body: Body, reach: int) -> int:
        return SOLID if self.is_at(body.x, body.y, reach) else FAR

    def is_at(self, x: int, y: int, margin: int) -> bool:
        across = x - self._pivot_x
        if abs(across) > (self._half << 8) + margin:
            return False
        below = y - (self._pivot_row << 8) + shrink(across * self._slope, 12)  # its top
        margin += (margin >> 1) + 512  # for its steepest tilt, and its stairs
        return -margin < below < margin + (self._thickness << 8)

    def carry_angle(self, body: Body) -> int:
        return self.angle if body.fine_angle == self.angle - self._turned else NO_ANGLE

    def carry_x(self, body: Body) -> int:
        return divide((body.y - (self._pivot_row << 8)) * self._turned, _RADIAN)

    def carry_y(self, body: Body) -> int:
        return divide((self._pivot_x - body.x) * self._turned, _RADIAN)

    def velocity_y(self, body: Body) -> int:
        return divide(shrink(self._pivot_x - body.x, 8) * self._spin, _RADIAN)

    def throw_speed(self, body: Body) -> int:
        speed = divide(shrink(body.x - self._pivot_x, 8) * self.jolt, _RADIAN)
        return speed if speed >= _LEAST_THROW else 0

    def angle_at(self, row: int, x: int, y: int) -> int:
        height = (row << 8) - y
        across = x - self._pivot_x + shrink(height * self._slope, 12)  # to the disc's foot
        corner = (self.width - 2 * self._inset - 2) << 7  # the last column at each end is one
        return self.angle if height > 0 and abs(across) < corner else NO_ANGLE

    @micropython.viper
    def has_pixel(self, x: int, y: int) -> bool:
        x -= int(self.left)
        width = int(self.width)
        inset = int(self._inset)
        y -= int(self._pivot_row) - (((2 * x + 1 - width) * int(self._slope) + 4096) >> 13)
        return x >= inset and x < width - inset and y >= 0 and y < int(self._thickness)

    @micropython.viper
    def paint(
        self, out: ptr8, left: int, top: int, columns: int, across: int, down: int, pattern: ptr8
    ) -> int:
        left = int(self.left) - left
        top = int(self._pivot_row) - top
        width = int(self.width)
        column = int(self._inset)
        end = width - column
        if column < 0 - left:
            column = 0 - left
        if end > columns - left:
            end = columns - left
        slope = int(self._slope)
        rise = (2 * column + 1 - width) * slope + 4096  # in 1/8,192 px, at the column's middle
        plank = (1 << int(self._thickness)) - 1
        slope += slope
        start = (left + column) * across
        end = (left + end) * across
        while start < end:
            row = top - (rise >> 13)
            at = start + (row >> 3) * down
            bits = plank << (row & 7)
            if not row >> 6:  # it is one of the picture's 64
                out[at] |= bits & 255
            if bits >> 8 and not (row + 8) >> 6:
                out[at + down] |= bits >> 8
            rise += slope
            start += across
        return 0


def _times_radian(torque: int, inertia: int) -> int:
    """torque × _RADIAN / inertia, in two steps so that neither product is too large."""
    whole = divide(torque, inertia)
    return whole * _RADIAN + divide((torque - whole * inertia) * (_RADIAN >> 2), inertia) * 4
