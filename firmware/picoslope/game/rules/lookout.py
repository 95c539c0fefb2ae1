"""Looks beyond the screen: for where a flight will end, and for hazards that are coming up."""

from picoslope.engine.body import Body
from picoslope.engine.states import AIR
from picoslope.engine.terrain.base import PICTURE
from picoslope.engine.terrain.tiles import HAZARDS, TileMap, touches
from picoslope.runtime import const

# What a flight will end on. 0 is not known.
LEVEL_GROUND = const(1)
FALLS_TO_THE_RIGHT = const(2)
FALLS_TO_THE_LEFT = const(3)
DANGER = const(4)  # a hazard, or the bottom of the map

# Lengths are in 1/256 px.
_STEPS = const(4)  # of the parabola, in each tick. The CPU budget has no room for the whole of it
_LONG_STEP = const(4)  # ticks
_FEET = const(3 * 256)  # below the body's middle, and clear of the ground that it has just left
_BESIDE = const(10 * 256)  # how far to each side of a landing its slope is read
_SPEEDY = const(400)  # a slower body sees a hazard on the screen in good time
_WARNING_TICKS = const(32)
_PAST_THE_SCREEN = const(100 * 256)
_LANE = const(40 * 256)  # above and below its line, in which a hazard is in a body's way


class Lookout:
    """A flight will end at (`x`, `y`), on the kind of ground in `landing`.

    `warning` is 1 or -1 if there is a hazard coming up on the right or the left, and otherwise 0.
    """

    def __init__(self, terrain: TileMap) -> None:
        self._terrain = terrain
        self.landing = self.warning = self.x = self.y = 0
        self._step = 0  # ticks; 0 when the next parabola has yet to be begun
        self._x = self._y = self._vx = self._vy = self._gravity = 0  # how far that one has got

    def update(self, body: Body) -> None:
        vx = body.vx
        self.warning = 0
        if self._terrain.has_hazards and not -_SPEEDY < vx < _SPEEDY:
            way = 1 if vx > 0 else -1
            far = body.x + way * _PAST_THE_SCREEN // 2 + vx * _WARNING_TICKS
            near = body.x + way * _PAST_THE_SCREEN // 2
            if touches(self._terrain, HAZARDS, near, body.y - _LANE, far, body.y + _LANE):
                self.warning = way
        if body.state != AIR or body.gliding:
            self.landing = self._step = 0
            return
        if not self._step:  # the last answer stands until this one is ready
            tuning = body.tuning
            self._step = _LONG_STEP
            self._x = body.x
            self._y = body.y + _FEET
            self._vx = vx
            self._vy = body.vy
            self._gravity = tuning.gravity + tuning.dive if body.tucked else tuning.gravity
        self._trace()

    def _trace(self) -> None:
        terrain = self._terrain
        for _ in range(_STEPS):
            step = self._step
            gain = self._gravity * step
            x = self._x + self._vx * step
            y = self._y + (self._vy + (gain >> 1)) * step
            if not touches(terrain, PICTURE, x, self._y, x, y):
                if y >> 8 >= terrain.height:
                    self._found(DANGER)
                    return
                self._x = x
                self._y = y
                self._vy += gain
            elif step > 1:
                self._step = 1
            else:
                self._found(self._ground_at(x, y))
                return

    def _ground_at(self, x: int, y: int) -> int:
        terrain = self._terrain
        if terrain.hazard_in(x - _BESIDE, y - _BESIDE, x + _BESIDE, y + _FEET):
            return DANGER
        if not touches(terrain, PICTURE, x + _BESIDE, y - _BESIDE, x + _BESIDE, y + 256):
            return FALLS_TO_THE_RIGHT
        if not touches(terrain, PICTURE, x - _BESIDE, y - _BESIDE, x - _BESIDE, y + 256):
            return FALLS_TO_THE_LEFT
        return LEVEL_GROUND

    def _found(self, landing: int) -> None:
        self.landing = landing
        self.x = self._x
        self.y = self._y
        self._step = 0
