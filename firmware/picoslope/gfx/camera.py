"""Chooses the part of the level that the screen shows."""

from picoslope.engine.body import Body
from picoslope.engine.fixed import clamp, shrink
from picoslope.engine.native import const, max, min
from picoslope.engine.states import AIR
from picoslope.engine.terrain import Terrain
from picoslope.gfx.frame import HEIGHT, WIDTH

_MAX_LEAD = const(36 * 256)
_LEAD_TICKS = const(14)  # the view is centred on where the body will be this much later
_REST_ROW = const(36)  # the screen row that a body on level ground settles at
_TOP_ROW = const(14)  # and the rows that it never leaves
_BOTTOM_ROW = const(48)


class Camera:
    """`left` and `top` are the level's pixel at the screen's top left."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.left = self.top = 0
        self._lead = self._top = 0  # in 1/256 px

    def cut_to(self, body: Body) -> None:
        self._lead = 0
        self._top = body.y - (_REST_ROW << 8)
        self.follow(body)

    def follow(self, body: Body) -> None:
        # Across, it is the distance from the body that eases, not the camera's own place. If the
        # two were rounded to pixels separately, a body at a steady speed would shiver.
        lead = clamp(body.vx * _LEAD_TICKS, -_MAX_LEAD, _MAX_LEAD)
        self._lead += shrink(lead - self._lead, 5)
        left = ((body.x + 128) >> 8) + shrink(self._lead, 8) - WIDTH // 2

        # Up and down, it follows the ground and lets a jump go by.
        wanted = body.y + body.vy * _LEAD_TICKS - (_REST_ROW << 8)
        if body.state != AIR or (body.y - self._top > (_REST_ROW + 4) << 8 and body.vy > 0):
            self._top += shrink(wanted - self._top, 4)
        self._top = clamp(self._top, body.y - (_BOTTOM_ROW << 8), body.y - (_TOP_ROW << 8))

        terrain = self._terrain
        self.left = max(terrain.left, min(left, terrain.right - WIDTH))
        self.top = min((self._top + 128) >> 8, terrain.height - HEIGHT)
