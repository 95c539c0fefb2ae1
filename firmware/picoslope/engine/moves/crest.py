"""When a body leaves a crest, or drops from a loop.

On a curve of radius r, a body flies when v²/r is more than g·cos θ. Pixels give no usable r, so
the body is compared with a *twin* instead: an imaginary copy that the ground does not hold.

While the twin would sink into the ground, the ground must be pushing on the body, and the twin
starts again from the body. While the twin would rise off the ground, we add up how far. Once that
is more than a stair of pixels could explain, the body takes over the twin's flight.
"""

from picoslope.runtime import const

_NOISE = const(12)  # one stair can tip a reading by 1 in 12, so a parting that slight is ignored
_LIFT_OFF = const(96)  # 1/256 px; how far the twin must rise, beyond that, for the body to fly


class Twin:
    def __init__(self) -> None:
        self.vx = self.vy = 0
        self.height = 0  # how far it has risen off the ground, in 1/256 px


def restart_twin(twin: Twin, vx: int, vy: int) -> None:
    """Start again from the body, which has this velocity."""
    twin.vx = vx
    twin.vy = vy
    twin.height = 0


def lead_twin(twin: Twin, vx: int, vy: int) -> None:
    """Give it a walker's velocity, so that the walker steps off a ledge as it was going."""
    twin.vx = vx
    twin.vy = vy


def push_twin(twin: Twin, vx: int, vy: int) -> None:
    """Whatever acts on the body, other than the ground, acts on the twin too."""
    if vx:
        twin.vx += vx
    twin.vy += vy


def raise_twin(twin: Twin, parting: int, length: int, speed: int) -> bool:
    """The body has gone `length` at `speed`, and the twin is leaving the surface at `parting`.

    Returns whether it is now clear of the ground.
    """
    parting -= speed // _NOISE
    if parting <= 0:
        return False
    twin.height += parting * length // speed
    return twin.height > _LIFT_OFF
