"""Chooses the part of the level that the screen shows."""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp, shrink
from picoslope.engine.states import AIR, WALK
from picoslope.engine.terrain.base import Terrain
from picoslope.gfx.frame import HEIGHT, WIDTH
from picoslope.runtime import const, min

_MAX_LEAD = const(42 * 256)
_LEAST_LEAD = const(18 * 256)  # on foot, so that a body at an edge sees the other side
_LEAD_TICKS = const(20)  # the view is centred on where the body will be this much later
_GLIDE_DROP = const(14 * 256)  # a glider looks this much further down, for somewhere to land
_REST_ROW = const(40)  # the screen row at which a body's feet settle, on level ground
_TOP_ROW = const(10)  # and the rows that all of the body stays between
_BOTTOM_ROW = const(50)


class Camera:
    """`left` and `top` are the level's pixel at the screen's top left."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.left = self.top = 0
        self._lead = self._top = 0  # in 1/256 px
        self._across = self._down = 0  # the way that it last moved

    def cut_to(self, body: Body) -> None:
        self._across = self._down = 0
        self._lead = body.facing * _LEAST_LEAD if body.state == WALK else 0
        self._top = body.y + ((body.radius - _REST_ROW) << 8)
        self.follow(body)

    def follow(self, body: Body) -> None:
        if body.ride_x or body.ride_y:
            self._ride_with(body)

        # Across, it is the distance from the body that eases, not the camera's own place. If the
        # two were rounded to pixels separately, a body at a steady speed would shiver.
        lead = clamp(body.vx * _LEAD_TICKS, -_MAX_LEAD, _MAX_LEAD)
        if body.state == WALK and -_LEAST_LEAD < lead < _LEAST_LEAD:
            lead = body.facing * _LEAST_LEAD
        self._lead += shrink(lead - self._lead, 5)
        left = ((body.x + 128) >> 8) + shrink(self._lead, 8) - WIDTH // 2

        # Up and down, it follows the ground and lets a jump go by.
        y, radius = body.y, body.radius << 8
        feet = y + radius
        wanted = feet + body.vy * _LEAD_TICKS - (_REST_ROW << 8)
        if body.gliding:
            wanted += _GLIDE_DROP
        if (
            body.state != AIR
            or body.gliding
            or (feet - self._top > (_REST_ROW + 4) << 8 and body.vy > 0)
        ):
            self._top += shrink(wanted - self._top, 4)
        self._top = clamp(self._top, feet - (_BOTTOM_ROW << 8), y - radius - (_TOP_ROW << 8))
        self._move_to(left)

    def _ride_with(self, body: Body) -> None:
        """Go just as far as moving ground has taken the body. To ease after it would shiver."""
        if not (body.ride_x | body.ride_y) & 255:  # a mover. Ground that turns is not so steady
            self.left += body.ride_x >> 8
        down = (body.y + 128 >> 8) - (body.y - body.ride_y + 128 >> 8)
        self.top += down
        self._top += down << 8

    def _move_to(self, left: int) -> None:
        """It turns back only for 2 px or more, so that rounding and stairs cannot shake it."""
        terrain = self._terrain
        if left > terrain.right - WIDTH:
            left = terrain.right - WIDTH
        step = (left if left > terrain.left else terrain.left) - self.left
        if step and step != -self._across:
            self.left += step
            self._across = 1 if step > 0 else -1
        step = min((self._top + 128) >> 8, terrain.height - HEIGHT) - self.top
        if step and step != -self._down:
            self.top += step
            self._down = 1 if step > 0 else -1
