"""Loops: a body is on one of two layers of ground, and gates move it from one to the other."""

from picoslope.engine.maths.fixed import shrink
from picoslope.engine.moves.motion import Motion
from picoslope.engine.sensing.sensors import Sensors
from picoslope.engine.terrain.base import LAYER_0, LAYER_1, Terrain
from picoslope.runtime import abs, const

_CLOSE = const(256)  # 1/256 px; how far past a gate a body can be before the gate counts


class Gates:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.waiting = False  # for room on the other layer, which the last gate asked for

    def would_act(self, layer: int, rightward: bool) -> bool:
        """A gate asks for a layer by the way that it is crossed. Whether that would be news."""
        return self.waiting != (layer != (LAYER_0 if rightward else LAYER_1))

    def switch(self, sensors: Sensors, x: int, y: int) -> int:
        """Go over to the other layer, if a body at (x, y) fits there. Returns the layer."""
        layer = sensors.layer
        if sensors.fits(x, y, LAYER_1 - layer):
            self.waiting = False
        else:
            sensors.look(x, y, layer)
        return sensors.layer


def time_past_gate(motion: Motion, terrain: Terrain, time: int) -> int:
    """How much of `time` would be left when the body came to a gate, if one is in its way."""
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
    if late == time or terrain.crosses_gate(x, y, x, y):  # there is none, or it is in one already
        return 0
    return time - late
