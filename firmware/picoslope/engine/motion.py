"""Motion on a slope, as plain functions of integers.

Gravity g splits into g·sin θ along a slope and g·cos θ into it. The ground answers the second
part, so only the first moves anything. y is down, so with θ anticlockwise:

    along the surface   ( cos θ, −sin θ)
    out of the surface  (−sin θ, −cos θ)

Sines and cosines are times `trig.UNIT`. Accelerations come back with 8 more bits than gravity
has, because on a gentle slope they are only a few units, and rounding them each tick would be
wrong by several per cent. Add them to a speed kept in the same finer units.
"""

from picoslope.engine.fixed import shrink
from picoslope.engine.native import micropython


@micropython.viper
def slope_pull(gravity: int, sine: int, grip: int) -> int:
    """Gravity along the surface, less the share (of 256) that the feet cancel.

    This is the magnitude-and-angle form: add it to a signed speed along the surface. It points
    downhill whichever way the body is going, so a ball on its way up accelerates backwards.
    """
    pull = int(shrink(0 - gravity * sine, 6))
    cancelling_force = int(shrink(0 - pull * grip, 8))
    return pull + cancelling_force


@micropython.viper
def velocity_x(speed: int, cosine: int) -> int:
    """The rightward part of a speed along the surface."""
    x = speed * cosine
    return (x + (8192 if x > 0 else 8191)) >> 14  # shrink(x, 14), without the call


@micropython.viper
def velocity_y(speed: int, sine: int) -> int:
    """The downward part of a speed along the surface."""
    y = 0 - speed * sine
    return (y + (8192 if y > 0 else 8191)) >> 14


def acceleration_x(gravity: int, sine: int, cosine: int) -> int:
    """The component form, for one fixed slope: g·sin θ·cos θ, downhill."""
    return shrink(-gravity * shrink(sine * cosine, 14), 6)


def acceleration_y(gravity: int, sine: int) -> int:
    """The component form, for one fixed slope: g·sin θ·sin θ, downward."""
    return shrink(gravity * shrink(sine * sine, 14), 6)


def speed_along(vx: int, vy: int, sine: int, cosine: int) -> int:
    """The part of a velocity that runs along a surface."""
    return shrink(vx * cosine - vy * sine, 14)


@micropython.viper
def speed_into(vx: int, vy: int, sine: int, cosine: int) -> int:
    """The part of a velocity that heads into a surface. It is negative for a body leaving."""
    return int(shrink(vx * sine + vy * cosine, 14))
