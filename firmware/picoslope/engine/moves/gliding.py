"""Gliding, which turns a fall into forward speed, and the rules that keep hopping from paying.

Speed should come from height. But a jump makes height out of nothing, so a body that could keep
what it gained by gliding down again would go faster with every hop. That speed is therefore only
a *loan*. It carries the jump as far as it will, and then the ground or the next jump takes it back.

Nor should hopping keep a speed that running would lose. So the drag that a jump has escaped is a
*toll* on the next jump. The toll lapses on the ground, once the loan is paid.

A spring, a boost or a push cancels both, so that nothing is taken from the speed that it gives.
"""

from picoslope.engine.maths.fixed import approach, clamp, isqrt
from picoslope.engine.moves.motion import Motion, launch
from picoslope.runtime import abs, const, max, min

_LONGEST_DROP = const(1024 * 256)  # that is counted, so that its energy is a small integer


class Loan:
    def __init__(self) -> None:
        self.pace = self.y = 0  # the forward speed and the height at which the last jump began
        self.cancel()

    def cancel(self) -> None:
        self.speed = self.toll = 0
        self.ticks = 0  # that the toll took to run up, and so takes to lapse
        self.is_open = False  # whether there may be either


def glide(loan: Loan, motion: Motion, steer: int) -> None:
    """Slow the fall, and turn the energy that this frees into forward speed. None is added."""
    tuning = motion.tuning
    vx = motion.vx
    vy = falling = motion.vy
    if falling > tuning.glide_sink:
        vy = approach(falling, tuning.glide_sink, tuning.glide_lift)
    if steer * vx < 0:
        launch(motion, approach(vx, 0, tuning.air_accel), vy)
        return
    forward = abs(vx)
    forward -= forward * tuning.glide_drag >> 8
    forward = isqrt(forward * forward + falling * falling - vy * vy)
    if motion.leaping:
        loan.speed = clamp(loan.speed + forward - abs(vx), -forward, forward)
    launch(motion, forward if vx > 0 or steer > 0 else -forward, vy)


def leap(loan: Loan, motion: Motion, across: int, vy: int) -> None:
    """Jump without any speed that is still owed, and with `across` added to what is left."""
    vx = motion.vx
    loan.pace = pace = max(abs(vx) - max(loan.speed, 0) - loan.toll, motion.tuning.walk_speed)
    loan.y = motion.y
    loan.cancel()
    loan.is_open = motion.leaping = True
    launch(motion, clamp(vx, -pace, pace) + across, vy)


def forget_jump(loan: Loan, motion: Motion) -> None:
    """Whatever flight follows is not a jump's, and nothing is owed."""
    motion.leaping = False
    loan.cancel()


def add_toll(loan: Loan, motion: Motion) -> None:
    """For a tick of a jump. A glide has its own drag, and a fall below the jump's start is free."""
    tuning = motion.tuning
    most = loan.pace - tuning.walk_speed
    if not motion.gliding and motion.y <= loan.y and loan.toll < most:
        drag = tuning.roll_friction if motion.tucked else tuning.run_drag
        loan.toll = min(loan.toll + drag, most)
        loan.ticks += drag > 0


def repay(loan: Loan, motion: Motion, force: int) -> int:
    """On the ground, where `force` is slowing the body. Returns the force to use in its place."""
    tuning = motion.tuning
    owed = loan.speed
    if motion.leaping:  # it has just landed, and keeps what a drop since the jump has paid for
        motion.leaping = False
        drop = clamp(motion.y - loan.y, 0, _LONGEST_DROP)
        owed -= isqrt(loan.pace * loan.pace + 2 * tuning.gravity * drop) - loan.pace
    if owed > 0:
        owed = min(owed, abs(motion.speed) - tuning.walk_speed)
    if owed > 0:
        # It pays as a runner slows, and at once whatever is more than a plain jump can borrow.
        drag = max(tuning.run_drag, 1)
        force = max(force, max(min(owed, drag), owed - (tuning.walk_speed * 7 >> 3)))
    elif loan.ticks:
        loan.toll -= loan.toll // loan.ticks
        loan.ticks -= 1
    loan.speed = owed - force if owed > force else 0
    loan.is_open = loan.speed + loan.toll > 0
    return force
