"""The camera of a level. It looks further ahead with speed, and down at the end of a flight."""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp, shrink
from picoslope.engine.states import AIR, WALK
from picoslope.engine.terrain.base import Terrain
from picoslope.game.rules.lookout import Lookout
from picoslope.gfx.framing import LEAST_LEAD, Framing
from picoslope.runtime import abs, const, min

_MOST_LEAD = const(41 * 256)  # in 1/256 px of the screen. It keeps the body 20 px from the side
_LEAD_TICKS = const(18)  # the view is centred on where the body will be this much later
# Rows are counted down from the top of the screen.
_REST_ROW = const(38)  # of a body's feet, on level ground
_LANDING_ROW = const(52)  # the lowest at which the end of a flight is well in view
_GLIDE_ROW = const(20)  # a glider looks down, for somewhere to land
_TOP_ROW = const(9)  # all of the body stays between these two, which keeps it below a sign
_BOTTOM_ROW = const(56)


class Chase(Framing):
    _rest_row = _REST_ROW

    def __init__(self, terrain: Terrain, lookout: Lookout) -> None:
        Framing.__init__(self, terrain, True)
        self._lookout = lookout

    def follow(self, body: Body) -> None:
        lookout = self._lookout
        self._keep_up(body, lookout.is_hemmed_in)
        lead = clamp(body.vx * _LEAD_TICKS, -_MOST_LEAD, _MOST_LEAD)
        if body.state == WALK and -LEAST_LEAD < lead < LEAST_LEAD:
            lead = body.facing * LEAST_LEAD
        # Flat out, as after a U-turn, it hurries.
        self._lead += shrink(lead - self._lead, 3 if abs(lead) == _MOST_LEAD else 4)

        feet = body.y + (body.radius << 8)
        top = self._top
        row = self._row
        if body.state != AIR:
            top += shrink(feet + body.vy * _LEAD_TICKS - _REST_ROW * row - top, 4)
        elif body.gliding:
            top += shrink(feet - _GLIDE_ROW * row - top, 4)
        elif lookout.landing and lookout.y - _LANDING_ROW * row > top:
            # A hop that ends in view leaves the camera still.
            top += shrink(min(lookout.y - _LANDING_ROW * row, feet) - top, 3)
        self._top = clamp(top, feet - _BOTTOM_ROW * row, 2 * body.y - feet - _TOP_ROW * row)
        self._aim_at(body)
