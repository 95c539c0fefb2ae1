"""Keeps a rolling body's speed true to its height.

An angle read from pixels is never exact, and a small error, added up over every tick, would let a
ball climb out of a bowl. But height is exact: falling h must add 2·g·h to the speed squared,
whatever the path. So each tick the speed from the angles is audited against that.

The audit allows a little slack, because the real ground is stairs: a ball starting on a tread has
to gather speed before it has dropped at all. The slack is remembered, so it cannot be spent twice.

Energies here are speeds squared.
"""

from picoslope.engine.native import const, max, min

_SLACK_AT_REST = const(320)  # 1.25 px of height
_SLACK_AT_SPEED = const(
    128
)  # 0.5 px, with 6 px of height's worth of speed, and for what the body is owed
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
            self.highest = min(y, y - _SLACK_AT_REST - self._energy // (2 * gravity))

    def waive(self) -> None:
        """Audit nothing in this tick: legs or a spring are at work."""
        self.active = False
        self.surplus = 0
        self.highest = _NO_LIMIT

    def close(self, energy: int, y: int, collided: bool) -> int:
        """The energy that the body may keep. A collision may lose any amount, and gains none."""
        earned = self._energy + 2 * self._gravity * (y - self._y)
        if collided:
            allowed = max(min(energy, earned + max(self.surplus, 0)), 0)
            self.surplus = max(allowed - earned, 0)
            return allowed
        slack = 2 * self._gravity * _SLACK_AT_SPEED
        extra = max(slack, 2 * self._gravity * _SLACK_AT_REST - (energy >> 3))
        allowed = max(min(energy, earned + extra), earned - slack, 0) if energy else 0
        self.surplus = max(allowed - earned, -slack)
        return allowed
