"""What the imperfect player does without thinking, and what else it can think of trying."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, LEFT, RIGHT, A
from picoslope.engine.states import AIR

# What to hold in the air.
STEER, DIVE, GLIDE, LET_GO = range(4)
# What to hold on the ground.
BY_THE_SLOPE, BALL, FEET, BRAKE, WAIT = range(5)

_JUMP_TICKS = 16  # for which A is held, which is too few to glide
_STEEP = 38 * 16  # a fine angle, past which a player keeps hold of whatever is down
_SLOPING = 3 * 16
_RUNNING = 400  # a speed that is worth keeping


class Idea:
    """A way to play the next moment. `jump` is the tick at which to press A, or -1."""

    def __init__(self, ground: int, air: int, jump: int = -1) -> None:
        self.ground = ground
        self.air = air
        self.jump = jump

    def buttons(self, body: Body, way: int, held: int, tick: int) -> int:
        """`way` is 1 if the level goes on to the right, and -1 if to the left."""
        onward = RIGHT if way > 0 else LEFT
        if self.jump >= 0 and 0 <= tick - self.jump < _JUMP_TICKS:
            return onward | A
        if body.state == AIR:
            if abs(body.vx) > _RUNNING:
                onward = RIGHT if body.vx > 0 else LEFT
            return (onward, DOWN, onward | A if body.vy > -100 else onward, 0)[self.air]
        if self.ground != BY_THE_SLOPE:
            back = onward ^ (LEFT | RIGHT)
            return (0, DOWN, onward, back if body.vx * way > 0 else 0, 0)[self.ground]
        return _by_the_slope(body, way, onward, held & ~A)


def _by_the_slope(body: Body, way: int, onward: int, held: int) -> int:
    """Roll down, and run up."""
    slope = abs(body.fine_angle)
    fast = abs(body.speed) > _RUNNING
    if slope > _STEEP and (fast or body.vy > 0):
        return DOWN if body.vy > 0 else held
    if body.vx * way <= 0:
        return held if fast and held == DOWN and slope > _SLOPING else onward
    if slope > _SLOPING:
        return DOWN if body.vy > 0 else onward
    return DOWN if fast else onward
