"""The engine's public interface, which docs/engine.md and docs/world.md describe."""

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
from picoslope.engine.slope import acceleration_x, acceleration_y
from picoslope.engine.slope import slope_pull as _slope_pull
from picoslope.engine.slope import velocity_x as _velocity_x
from picoslope.engine.slope import velocity_y as _velocity_y
from picoslope.engine.states import AIR, OUT, ROLL, SLIDE, WALK
from picoslope.engine.terrain.level import CHECKPOINT, GEM, GOAL, SIGN, START, Level, LevelError
from picoslope.engine.tuning import Tuning
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.engine.terrain.heights import Heights
    from picoslope.engine.terrain.hills import Hills
    from picoslope.engine.world.for_games.scout import Scout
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


# A viper function takes no keyword arguments, so these stand in front of three of them.


def slope_pull(gravity: int, sine: int, grip: int) -> int:
    return _slope_pull(gravity, sine, grip)


def velocity_x(speed: int, cosine: int) -> int:
    return _velocity_x(speed, cosine)


def velocity_y(speed: int, sine: int) -> int:
    return _velocity_y(speed, sine)


def __getattr__(name: str) -> object:
    """These take much heap, and many programs do without them."""
    if name == "World":
        from picoslope.engine.world.world import World

        return World
    if name == "Scout":
        from picoslope.engine.world.for_games.scout import Scout

        return Scout
    if name in ("Heights", "Hills"):
        from picoslope.engine.terrain.hills import Heights, Hills  # type: ignore[attr-defined]

        return Hills if name == "Hills" else Heights
    raise AttributeError(name)
