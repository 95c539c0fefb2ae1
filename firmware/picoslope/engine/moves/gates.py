"""Loops: a body is on one of two layers of ground, and gates move it from one to the other."""

from picoslope.engine.maths.fixed import shrink
from picoslope.engine.moves.motion import Motion
from picoslope.engine.sensing.sensors import Sensors
from picoslope.engine.terrain.base import LAYER_0, LAYER_1
from picoslope.runtime import abs, const

_CLOSE = const(256)  # 1/256 px; how far past a gate a body can be before the gate counts


class Gates:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.waiting = False  # for room on the other layer, which the last gate asked for

    def time_past(self, motion: Motion, sensors: Sensors, time: int) -> int:
        """How much of `time` would be left when the body came to a gate that is in its way."""
        if not self._would_act(sensors.layer, motion.vx > 0):
            return 0
        terrain = sensors.terrain
        x = motion.x
        y = motion.y
        early = 0  # by this time it has not come to one
        late = trial = time
        while (late - early) * abs(motion.vx) > _CLOSE * 256:
            across = shrink(motion.vx * trial, 8)
            if terrain.crosses_gate(x, y, x + across, y + shrink(motion.vy * trial, 8)):
                late = trial
            else:
                early = trial
            trial = (early + late) >> 1
        if late == time or terrain.crosses_gate(x, y, x, y):  # there is none, or it is in one
            return 0
        return time - late

    def passed(self, motion: Motion, sensors: Sensors, x: int, y: int) -> int:
        """The body has come from (x, y). Returns its layer, which a gate may have changed."""
        layer = sensors.layer
        if (
            motion.x != x
            and self._would_act(layer, motion.x > x)
            and sensors.terrain.crosses_gate(x, y, motion.x, motion.y)
        ):
            self.waiting = not self.waiting
        if self.waiting:  # it goes over to the other layer as soon as it fits there
            if sensors.fits(motion.x, motion.y, LAYER_1 - layer):
                self.waiting = False
            else:
                sensors.look(motion.x, motion.y, layer)
        return sensors.layer

    def _would_act(self, layer: int, rightward: bool) -> bool:
        """A gate asks for a layer by the way that it is crossed. Whether that would be news."""
        return self.waiting != (layer != (LAYER_0 if rightward else LAYER_1))
