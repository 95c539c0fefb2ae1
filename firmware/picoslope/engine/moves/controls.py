"""What the buttons do to a body: walking, tucking, jumping, steering and gliding."""

from picoslope.engine.buttons import LEFT, RIGHT, TUCK, A
from picoslope.engine.events import BOOSTED, JUMPED, SPRANG, STRUCK
from picoslope.engine.maths.fixed import approach, shrink
from picoslope.engine.maths.trig import QUARTER, fine_sin
from picoslope.engine.moves.gliding import Loan, add_toll, forget_jump, glide, leap, repay
from picoslope.engine.moves.motion import Motion, drive_at, launch, take_stance
from picoslope.engine.states import AIR, ROLL, SLIDE, WALK
from picoslope.engine.terrain.base import BOOST, ICE
from picoslope.runtime import abs, const, max, min

_STEERING = (0, -1, 1, 0)  # with neither of Left and Right down, Left, Right, and both
_ON_FOOT = const(4096)  # in place of the angle that a ball pushes off


class Controls:
    """What a body remembers of its buttons. It sets `facing`, `tucked` and `gliding`."""

    def __init__(self) -> None:
        self.loan = Loan()

    def reset(self, motion: Motion) -> None:
        motion.facing = 1
        motion.tucked = motion.gliding = False
        forget_jump(self.loan, motion)
        self.friction = 0  # what slows the body as it rolls
        self._held = 0  # ticks for which A has been down, up to 255
        self._buffered = 0  # ticks left in which a press of A still counts
        self._grace = 0  # ticks left in which the body can jump, though the ground has gone
        self._push_off = _ON_FOOT  # the fine angle of that ground, if the body was tucked
        self._rising = 0  # what is left of a jump's upward speed, while A is still down

    def react(self, motion: Motion, events: int) -> None:
        """Take note of what the move has run into."""
        if events & STRUCK:
            self._rising = 0
        if events & SPRANG:
            self._grace = 0  # or a late jump would be added to the spring's throw
            forget_jump(self.loan, motion)
        elif events & BOOSTED:
            self.loan.cancel()

    def _jump(self, motion: Motion, pressed: bool) -> int:
        """Start a jump and return JUMPED, if one is due. Letting go of A cuts a jump short."""
        tuning = motion.tuning
        held = self._held
        if pressed and not held:
            self._buffered = tuning.buffer_ticks + 2
        self._held = held + (held < 255) if pressed else 0

        if self._buffered and self._grace:
            self._buffered = self._grace = 0
            self._leap(motion, tuning.jump_speed)
            return JUMPED
        if self._rising > 0:
            self._rising -= tuning.gravity
            if not pressed:
                if motion.state == AIR:
                    cut = max(min(self._rising, -motion.vy), 0) * tuning.jump_cut >> 8
                    launch(motion, motion.vx, motion.vy + cut)
                self._rising = 0
        if self._buffered:
            self._buffered -= 1
        return 0

    def _leap(self, motion: Motion, speed: int) -> None:
        angle = self._push_off
        if angle == _ON_FOOT:  # feet push straight up, as they would from a floor
            self._rising = speed
            leap(self.loan, motion, 0, min(motion.vy, 0) - speed)
        else:  # a ball pushes off square to the surface
            self._rising = shrink(speed * fine_sin(angle + QUARTER), 14)
            across = shrink(speed * fine_sin(angle), 14)
            leap(self.loan, motion, -across, motion.vy - self._rising)

    def _fly(self, motion: Motion, steer: int) -> None:
        """Glide or steer."""
        tuning = motion.tuning
        vx = motion.vx
        # A press that is only waiting for the ground must not glide, and so put off the landing.
        gliding = self._held > tuning.buffer_ticks + 1 and tuning.glide_lift > 0
        if gliding and motion.vy > 0 and (steer or vx):
            motion.gliding = True
            glide(self.loan, motion, steer)
        elif steer and steer * vx < tuning.walk_speed:
            launch(motion, approach(vx, steer * tuning.walk_speed, tuning.air_accel), motion.vy)


def apply_controls(controls: Controls, motion: Motion, buttons: int) -> int:
    """Do what the buttons ask. Returns JUMPED if that began a jump, and otherwise 0."""
    jumped = 0
    steer = _STEERING[buttons & (LEFT | RIGHT)]
    tucked = buttons & TUCK != 0
    if steer:
        motion.facing = steer
    motion.gliding = False
    if motion.state == AIR:
        motion.tucked = tucked
        controls._grace -= controls._grace > 0
    else:
        # A body at rest takes its stance again too, in case the tuning has changed.
        if tucked != motion.tucked or not motion.speed:
            motion.tucked = tucked
            take_stance(motion)
        _drive(controls, motion, steer)
    if buttons & A or controls._held or controls._buffered or controls._rising > 0:
        jumped = controls._jump(motion, buttons & A != 0)
    if motion.state == AIR:
        if not tucked:
            controls._fly(motion, steer)
        if motion.leaping:
            add_toll(controls.loan, motion)
    return jumped


def _drive(controls: Controls, motion: Motion, steer: int) -> None:
    """Legs, friction and boosts: all that changes speed on the ground, other than gravity."""
    tuning = motion.tuning
    state = motion.state
    speed = before = motion.speed
    target = force = 0
    if state == WALK:
        target = tuning.walk_speed
        force = tuning.run_drag if steer * speed > target else tuning.walk_accel
        target *= steer
    elif state == ROLL:
        force = tuning.roll_friction
    material = motion.material
    if material & ICE:
        force = shrink(force * tuning.ice_traction, 8)
    controls.friction = force if state == ROLL else 0
    if controls.loan.is_open:
        force = repay(controls.loan, motion, force)
    if speed != target:
        speed = approach(speed, target, force)
    if material & BOOST and 0 < abs(speed) < tuning.boost_speed:
        target = tuning.boost_speed if speed > 0 else -tuning.boost_speed
        speed = approach(speed, target, tuning.boost_accel)
    if speed != before:
        drive_at(motion, speed)
    if state == SLIDE:
        controls._grace -= controls._grace > 0
    else:
        controls._grace = tuning.grace_ticks + 1
        controls._push_off = motion.fine_angle if state == ROLL else _ON_FOOT
