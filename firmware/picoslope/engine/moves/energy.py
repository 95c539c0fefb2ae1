"""The audit, which keeps a rolling body's speed true to its height.

An angle read from pixels is never exact, and a small error, added up over every tick, would let a
ball climb out of a bowl. But height is exact: falling h must add 2·g·h to the speed squared,
whatever the path. So each tick the speed from the angles is audited against that.

The audit allows a little slack, because the real ground is stairs: a ball starting on a tread has
to gather speed before it has dropped at all. The slack is remembered, so it cannot be spent twice.

Energies here are speeds squared.
"""

from picoslope.engine.maths.fixed import clamp, isqrt
from picoslope.engine.moves.motion import Motion, energy_of, set_speed, slow_flight
from picoslope.engine.states import AIR
from picoslope.runtime import const, micropython

# The slack, as a height in 1/256 px. It shrinks from the first to the second as the body gathers
# the speed of a 6 px drop. The second is also the most that the body can be owed.
_SLACK_AT_REST = const(320)
_SLACK_AT_SPEED = const(128)
_NO_LIMIT = const(-(1 << 29))


class Ledger:
    def __init__(self) -> None:
        self._balance = self._y = self._per_height = self._surplus = 0
        self.waive()

    def waive(self) -> None:
        """Audit nothing in this tick, because legs or a spring are adding energy."""
        self.is_open = False
        self.highest = _NO_LIMIT  # the least y that the body can afford to reach in this tick
        self._surplus = 0  # energy that the body has and has not fallen for; negative if owed


def open_ledger(ledger: Ledger, motion: Motion, gravity: int) -> None:
    """Begin a tick in which only gravity and the ground will act on the body."""
    ledger.is_open = True
    ledger._balance = balance = energy_of(motion) - ledger._surplus
    ledger._y = y = motion.y
    ledger._per_height = per_height = 2 * gravity  # the energy that a drop of 1/256 px is worth
    if per_height and not motion.pull_x:
        climb = balance // per_height + _SLACK_AT_REST
        ledger.highest = y - climb if climb > 0 else y
    else:
        ledger.highest = _NO_LIMIT


def add_work(ledger: Ledger, pull: int, distance: int) -> None:
    """A sideways pull has acted over this distance, which earns speed as a fall does."""
    ledger._balance += 2 * pull * distance


def audit(ledger: Ledger, motion: Motion, collided: int) -> None:
    """End the tick, by giving the body the speed that its change of height allows."""
    flying = motion.state == AIR
    if flying and not collided:  # a parabola is exact already
        return
    speed = motion.speed
    energy = energy_of(motion) if flying else speed * speed
    per_height = ledger._per_height
    earned = ledger._balance + per_height * (motion.y - ledger._y)
    if collided:
        allowed = _after_collision(ledger, energy, earned)
    else:
        allowed = _within_slack(energy, earned, per_height)
        surplus = allowed - earned
        most_owed = -per_height * _SLACK_AT_SPEED
        ledger._surplus = surplus if surplus > most_owed else most_owed
    if allowed == energy:
        return
    speed = clamp(isqrt(allowed), 0, motion.tuning.max_speed)
    if flying:
        slow_flight(motion, speed)
    else:
        set_speed(motion, speed if motion.speed > 0 else -speed)
        if not collided:
            ledger._surplus -= allowed - speed * speed  # what the square root rounded off


def _after_collision(ledger: Ledger, energy: int, earned: int) -> int:
    """The energy to keep. A collision may lose any amount, and gains none."""
    allowed = clamp(earned + ledger._surplus if ledger._surplus > 0 else earned, 0, energy)
    ledger._surplus = allowed - earned if allowed > earned else 0
    return allowed


@micropython.viper
def _within_slack(energy: int, earned: int, per_height: int) -> int:
    """The energy that a rolling body keeps: what it has, brought near to what it has earned."""
    if energy == 0:  # at rest it is owed nothing, for it has no way to go
        return 0
    slack = per_height * _SLACK_AT_SPEED
    extra = per_height * _SLACK_AT_REST - (energy >> 3)
    if energy < earned - slack:
        return earned - slack
    most = earned + (extra if extra > slack else slack)
    if energy < most:
        return energy
    return most if most > 0 else 0
