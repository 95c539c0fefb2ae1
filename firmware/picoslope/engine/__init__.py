"""Slope physics in integers. The names here are the engine's public interface."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, LEFT, RIGHT, UP, A, B
from picoslope.engine.heights import Heights
from picoslope.engine.hills import Hills
from picoslope.engine.level import Level, LevelError
from picoslope.engine.motion import (
    acceleration_x,
    acceleration_y,
    slope_pull,
    velocity_x,
    velocity_y,
)
from picoslope.engine.states import AIR, OUT, ROLL, SLIDE, WALK
from picoslope.engine.trig import UNIT, atan2, cos, sin
from picoslope.engine.tuning import Tuning

__all__ = [
    "AIR", "DOWN", "LEFT", "OUT", "RIGHT", "ROLL", "SLIDE", "UNIT", "UP", "WALK",
    "A", "B", "Body", "Heights", "Hills", "Level", "LevelError", "Tuning",
    "acceleration_x", "acceleration_y", "atan2", "cos", "sin", "slope_pull",
    "velocity_x", "velocity_y",
]  # fmt: skip
