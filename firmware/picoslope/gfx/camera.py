"""Chooses the part of the level that the screen shows."""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp, shrink
from picoslope.engine.states import AIR, WALK
from picoslope.gfx.framing import LEAST_LEAD, REST_ROW, Framing
from picoslope.runtime import const

# These are in 1/256 px of the screen, or in its rows.
_MAX_LEAD = const(42 * 256)
_GLIDE_DROP = const(14)  # a glider looks this much further down, for somewhere to land
_TOP_ROW = const(10)  # all of the body stays between these two
_BOTTOM_ROW = const(50)
_LEAD_TICKS = const(20)  # the view is centred on where the body will be this much later


class Camera(Framing):
    def follow(self, body: Body) -> None:
        self._keep_up(body, False)
        # Across, it is the distance from the body that eases, not the camera's own place. If the
        # two were rounded to pixels separately, a body at a steady speed would shiver.
        lead = clamp(body.vx * _LEAD_TICKS, -_MAX_LEAD, _MAX_LEAD)
        if body.state == WALK and -LEAST_LEAD < lead < LEAST_LEAD:
            lead = body.facing * LEAST_LEAD
        self._lead += shrink(lead - self._lead, 5)

        # Up and down, it follows the ground and lets a jump go by.
        y, radius, row = body.y, body.radius << 8, self._row
        feet = y + radius
        wanted = feet + body.vy * _LEAD_TICKS - REST_ROW * row
        if body.gliding:
            wanted += _GLIDE_DROP * row
        if (
            body.state != AIR
            or body.gliding
            or (feet - self._top > (REST_ROW + 4) * row and body.vy > 0)
        ):
            self._top += shrink(wanted - self._top, 4)
        self._top = clamp(self._top, feet - _BOTTOM_ROW * row, y - radius - _TOP_ROW * row)
        self._aim_at(body)
