"""Slope physics in integers. The names here are the engine's public interface.

To learn how it works, read `slope.py`, and then `Body.step` in `body.py`.
"""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, LEFT, RIGHT, UP, A, B
from picoslope.engine.events import (
    BOOSTED,
    BOUNCED,
    BOWLED,
    BUMPED,
    CRUMBLED,
    CRUSHED,
    HIT_WALL,
    HURT,
    JUMPED,
    LANDED,
    LEFT_GROUND,
    SMASHED,
    SPRANG,
    STOMPED,
    TOUCHED_SPRING,
)
from picoslope.engine.maths.trig import UNIT, atan2, cos, sin
from picoslope.engine.slope import (
    acceleration_x,
    acceleration_y,
    slope_pull,
    velocity_x,
    velocity_y,
)
from picoslope.engine.states import AIR, OUT, ROLL, SLIDE, WALK
from picoslope.engine.terrain.level import CHECKPOINT, GEM, GOAL, SIGN, START, Level, LevelError
from picoslope.engine.tuning import Tuning
from picoslope.runtime import TYPE_CHECKING, offer_late

if TYPE_CHECKING:
    from picoslope.engine.terrain.heights import Heights
    from picoslope.engine.terrain.hills import Hills
    from picoslope.engine.world.queries import Scout
    from picoslope.engine.world.world import World

__all__ = [  # noqa: RUF022
    "Body", "Tuning",
    "LEFT", "RIGHT", "UP", "DOWN", "A", "B",
    "WALK", "ROLL", "SLIDE", "AIR", "OUT",
    "JUMPED", "LEFT_GROUND", "LANDED", "BOUNCED", "HIT_WALL", "BOOSTED", "SPRANG", "TOUCHED_SPRING",
    "World", "Scout", "CRUSHED", "HURT", "BOWLED", "STOMPED", "SMASHED", "CRUMBLED", "BUMPED",
    "Heights", "Hills", "Level", "LevelError", "START", "GOAL", "GEM", "CHECKPOINT", "SIGN",
    "UNIT", "sin", "cos", "atan2",
    "slope_pull", "velocity_x", "velocity_y", "acceleration_x", "acceleration_y",
]  # fmt: skip

offer_late(
    globals(),
    {
        "terrain.heights": ("Heights",),
        "terrain.hills": ("Hills",),
        "world.world": ("World",),
        "world.queries": ("Scout",),
    },
)
