"""Chooses the part of the level that the screen shows."""

from picoslope.engine.body import Body
from picoslope.engine.fixed import clamp, shrink
from picoslope.engine.native import abs, const, max, min
from picoslope.engine.states import AIR
from picoslope.engine.terrain import Terrain
from picoslope.gfx.frame import HEIGHT, WIDTH

_MAX_LEAD = const(42 * 256)
_LEAD_TICKS = const(20)  # the view is centred on where the body will be this much later
_GLIDE_DROP = const(14 * 256)  # a glider looks this much further down, for somewhere to land
_REST_ROW = const(36)  # the screen row that a body on level ground settles at
_TOP_ROW = const(14)  # and the rows that it never leaves
_BOTTOM_ROW = const(46)
_SLACK = const(224)  # up and down, so that the stairs of a slope do not shake the picture
_NOWHERE = const(-(1 << 20))


class Camera:
    """`left` and `top` are the level's pixel at the screen's top left."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.left = self.top = 0
        self._lead = self._x = self._top = 0  # in 1/256 px

    def cut_to(self, body: Body) -> None:
        self._lead = 0
        self._top = body.y - (_REST_ROW << 8)
        self._x = self.left = self.top = _NOWHERE
        self.follow(body)

    def follow(self, body: Body) -> None:
        # Across, it is the distance from the body that eases, not the camera's own place. If the
        # two were rounded to pixels separately, a body at a steady speed would shiver.
        lead = clamp(body.vx * _LEAD_TICKS, -_MAX_LEAD, _MAX_LEAD)
        self._lead += shrink(lead - self._lead, 5)
        left = ((body.x + 128) >> 8) + shrink(self._lead, 8) - WIDTH // 2
        # When they move opposite ways, the roundings could still step it against its own motion.
        x = body.x + self._lead
        if (left > self.left) != (x > self._x) and abs(left - self.left) == 1:
            left = self.left
        self._x = x

        # Up and down, it follows the ground and lets a jump go by.
        wanted = body.y + body.vy * _LEAD_TICKS - (_REST_ROW << 8)
        if body.gliding:
            wanted += _GLIDE_DROP
        if (
            body.state != AIR
            or body.gliding
            or (body.y - self._top > (_REST_ROW + 4) << 8 and body.vy > 0)
        ):
            self._top += shrink(wanted - self._top, 4)
        self._top = clamp(self._top, body.y - (_BOTTOM_ROW << 8), body.y - (_TOP_ROW << 8))

        terrain = self._terrain
        self.left = max(terrain.left, min(left, terrain.right - WIDTH))
        if abs(self._top - (self.top << 8)) > _SLACK:
            self.top = min((self._top + 128) >> 8, terrain.height - HEIGHT)
