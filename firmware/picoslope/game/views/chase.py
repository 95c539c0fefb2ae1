"""The camera of a level. It looks further ahead with speed, and down at the end of a flight."""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp, shrink
from picoslope.engine.states import AIR, WALK
from picoslope.engine.terrain.base import Terrain
from picoslope.game.rules.lookout import Lookout
from picoslope.gfx.camera import Camera
from picoslope.gfx.frame import WIDTH
from picoslope.runtime import abs, const, min

# Lengths are in 1/256 px, and rows are counted down from the top of the screen.
_MOST_LEAD = const(52 * 256)
_LEAST_LEAD = const(18 * 256)  # on foot, so that a body at an edge sees the other side
_LEAD_TICKS = const(18)  # the view is centred on where the body will be this much later
_REST_ROW = const(40 * 256)  # of a body's feet, on level ground
_LANDING_ROW = const(52 * 256)  # the lowest at which the end of a flight is well in view
_GLIDE_ROW = const(20 * 256)  # a glider looks down, for somewhere to land
_TOP_ROW = const(18 * 256)  # the feet stay between these two, which keeps the body below a sign
_BOTTOM_ROW = const(56 * 256)


class Chase(Camera):
    def __init__(self, terrain: Terrain, lookout: Lookout) -> None:
        Camera.__init__(self, terrain)
        self._lookout = lookout

    def follow(self, body: Body) -> None:
        if body.ride_x or body.ride_y:
            self._ride_with(body)
        lead = clamp(body.vx * _LEAD_TICKS, -_MOST_LEAD, _MOST_LEAD)
        if body.state == WALK and -_LEAST_LEAD < lead < _LEAST_LEAD:
            lead = body.facing * _LEAST_LEAD
        # Flat out, as after a U-turn, it hurries.
        self._lead += shrink(lead - self._lead, 3 if abs(lead) == _MOST_LEAD else 4)

        feet = body.y + (body.radius << 8)
        top = self._top
        if body.state != AIR:
            top += shrink(feet + body.vy * _LEAD_TICKS - _REST_ROW - top, 4)
        elif body.gliding:
            top += shrink(feet - _GLIDE_ROW - top, 4)
        elif self._lookout.landing and self._lookout.y - _LANDING_ROW > top:
            # A hop that ends in view leaves the camera still.
            top += shrink(min(self._lookout.y - _LANDING_ROW, feet) - top, 3)
        self._top = clamp(top, feet - _BOTTOM_ROW, feet - _TOP_ROW)
        self._move_to(((body.x + 128) >> 8) + shrink(self._lead, 8) - WIDTH // 2)
