"""Slope physics in integers. The names here are the engine's public interface."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, LEFT, RIGHT, UP, A, B
from picoslope.engine.level import CHECKPOINT, GEM, GOAL, START, Level, LevelError
from picoslope.engine.motion import (
    acceleration_x,
    acceleration_y,
    slope_pull,
    velocity_x,
    velocity_y,
)
from picoslope.engine.native import TYPE_CHECKING
from picoslope.engine.states import AIR, OUT, ROLL, SLIDE, WALK
from picoslope.engine.trig import UNIT, atan2, cos, sin
from picoslope.engine.tuning import Tuning

if TYPE_CHECKING:
    from picoslope.engine.heights import Heights
    from picoslope.engine.hills import Hills

__all__ = [
    "AIR", "CHECKPOINT", "DOWN", "GEM", "GOAL", "LEFT", "OUT", "RIGHT", "ROLL", "SLIDE", "START",
    "UNIT", "UP", "WALK",
    "A", "B", "Body", "Heights", "Hills", "Level", "LevelError", "Tuning",
    "acceleration_x", "acceleration_y", "atan2", "cos", "sin", "slope_pull",
    "velocity_x", "velocity_y",
]  # fmt: skip


def __getattr__(name: str) -> object:
    """Code takes RAM, so the terrains that a game may not need are loaded when asked for."""
    if name == "Heights":
        from picoslope.engine.heights import Heights

        return Heights
    if name == "Hills":
        from picoslope.engine.hills import Hills

        return Hills
    raise AttributeError(name)
