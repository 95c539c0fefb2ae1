"""Keeps a rolling body's speed true to its height.

An angle read from pixels is never exact, and a small error, added up over every tick, would let a
ball climb out of a bowl. But height is exact: falling h must add 2·g·h to the speed squared,
whatever the path. So each tick the speed from the angles is audited against that.

The audit allows a little slack, because the real ground is stairs: a ball starting on a tread has
to gather speed before it has dropped at all. The slack is remembered, so it cannot be spent twice.

Energies here are speeds squared.
"""

from picoslope.engine.fixed import clamp
from picoslope.engine.native import const

_SLACK_AT_REST = const(320)  # 1.25 px of height
# 0.5 px, with 6 px of height's worth of speed, and for what the body is owed
_SLACK_AT_SPEED = const(128)
_NO_LIMIT = const(-(1 << 29))


class Ledger:
    def __init__(self) -> None:
        self.surplus = 0  # energy that the body has and has not fallen for; negative if owed
        self.highest = _NO_LIMIT  # the least y that the body can afford to reach in this tick
        self.active = False
        self._energy = self._y = self._gravity = 0

    def open(self, energy: int, y: int, gravity: int) -> None:
        """Begin a tick in which only gravity and the ground will act on the body."""
        self.active = True
        self._energy = energy - self.surplus
        self._y = y
        self._gravity = gravity
        self.highest = _NO_LIMIT
        if gravity:
            climb = self._energy // (2 * gravity) + _SLACK_AT_REST
            self.highest = y - climb if climb > 0 else y

    def waive(self) -> None:
        """Audit nothing in this tick: legs or a spring are at work."""
        self.active = False
        self.surplus = 0
        self.highest = _NO_LIMIT

    def close(self, energy: int, y: int, collided: bool) -> int:
        """The energy that the body may keep. A collision may lose any amount, and gains none."""
        earned = self._energy + 2 * self._gravity * (y - self._y)
        if collided:
            most = earned + self.surplus if self.surplus > 0 else earned
            allowed = clamp(most, 0, energy)
            self.surplus = allowed - earned if allowed > earned else 0
            return allowed
        slack = 2 * self._gravity * _SLACK_AT_SPEED
        extra = 2 * self._gravity * _SLACK_AT_REST - (energy >> 3)
        allowed = clamp(energy, earned - slack, earned + (extra if extra > slack else slack))
        if allowed < 0 or energy == 0:  # at rest it is owed nothing, for it has no way to go
            allowed = 0
        self.surplus = allowed - earned if allowed - earned > -slack else -slack
        return allowed
