"""Where a body is and how it is moving, and every way in which that can change.

Only this module assigns a body's place, velocity, state or surface. The other moves decide what
should happen, and call these functions to make it so. That keeps one rule in one place: on the
ground, the speed along the surface is what counts, and the velocity follows from it.

They are functions, and `Motion` has no properties, because on a Pico a method takes twice as long
to call, and one property would make every assignment to the object six times slower.
"""

from picoslope.engine.maths.fixed import clamp, divide, isqrt
from picoslope.engine.maths.trig import QUARTER, UNIT, coarse, fine_sin
from picoslope.engine.moves.crest import Twin, push_twin, restart_twin
from picoslope.engine.sensing.disc import BELOW, side_of
from picoslope.engine.slope import can_stand, velocity_x, velocity_y
from picoslope.engine.states import AIR, OUT, ROLL, SLIDE, WALK
from picoslope.engine.terrain.base import ICE
from picoslope.engine.tuning import Tuning
from picoslope.runtime import abs, const

_STEEP = const(40 * 16)  # fine angle; up to here feet look for ground below, not to the side


class Motion:
    # The place and the velocity.
    x: int  # of the centre, in 1/256 px
    y: int  # downward
    vx: int  # in 1/256 px a tick
    vy: int
    state: int  # one of states.py

    # Travel along the ground.
    speed: int  # along the surface last touched, positive to the right on a floor
    fraction: int  # of `speed`, in 1/256 of its unit
    grip: int  # the share (of 256) of the slope's pull that the feet are cancelling
    glued: bool  # at walking pace the feet keep to the ground, and steep faces are walls

    # The surface last touched.
    angle: int  # in binary degrees, from 0 to 255
    fine_angle: int  # the same, 16 times finer, from -2048 to 2048
    sine: int
    cosine: int
    side: int  # of the body that it is on: one of disc.py's four
    curve: int  # how fast a hollow has been turning, in fine angles for each 8 px
    material: int  # ICE, SPRING and BOOST
    impact: int  # how much of the speed of its fall the last landing took

    # What acts on it from outside.
    pull_x: int  # a steady pull, in the units of gravity
    pull_y: int
    ride_x: int  # how far moving ground took it in the last tick
    ride_y: int
    is_turned: bool  # by its ground, whose stairs then shift too much for the audit of energy

    # What the player is asking for. These belong to controls.py and gliding.py.
    facing = 1  # or -1, for the left
    tucked = False
    leaping = False  # in a flight that a jump began
    gliding = False

    def __init__(self, tuning: Tuning) -> None:
        self.tuning = tuning
        self.twin = Twin()
        pull_by(self, 0, 0)


def clear(motion: Motion) -> None:
    """Be as a body is before it has been placed."""
    motion.x = motion.y = motion.vx = motion.vy = motion.speed = motion.grip = 0
    motion.state = OUT
    motion.glued = False
    motion.angle = motion.fine_angle = motion.sine = motion.material = motion.impact = 0
    note_ride(motion, 0, 0, False)
    motion.cosine = UNIT
    motion.side = BELOW
    start_afresh(motion)


def move_to(motion: Motion, x: int, y: int) -> None:
    motion.x = x
    motion.y = y


def fall_out(motion: Motion) -> None:
    motion.state = OUT


def pull_by(motion: Motion, x: int, y: int) -> None:
    motion.pull_x = x
    motion.pull_y = y


def note_ride(motion: Motion, x: int, y: int, is_turned: bool) -> None:
    motion.ride_x = x
    motion.ride_y = y
    motion.is_turned = is_turned


def note_landing(motion: Motion, vy: int) -> None:
    """It has landed from a fall at this speed."""
    motion.impact = vy - motion.vy if vy > motion.vy else 0


# In the air.


def launch(motion: Motion, vx: int, vy: int) -> None:
    """Be in the air, with this velocity."""
    motion.state = AIR
    motion.vx = vx
    motion.vy = vy


def fall(motion: Motion, gravity: int) -> None:
    """Add gravity to a flight, and keep the flight within `max_speed`."""
    vx = motion.vx
    motion.vy = vy = motion.vy + gravity
    limit = motion.tuning.max_speed
    if vx * vx + vy * vy > limit * limit:
        slow_flight(motion, limit)


def limit_speed(motion: Motion) -> None:
    fall(motion, 0)


def slow_flight(motion: Motion, speed: int) -> None:
    """Fly the same way, at this lower speed."""
    now = isqrt(energy_of(motion) - 1) + 1  # rounded up, so that the result is never too fast
    motion.vx = divide(motion.vx * speed, now)
    motion.vy = divide(motion.vy * speed, now)


# On the ground.


def stand_on(motion: Motion, angle: int, material: int, speed: int) -> None:
    """Be on a surface of this fine angle, with this speed along it."""
    if angle != motion.fine_angle:
        motion.fine_angle = angle
        motion.angle = coarse(angle)
        motion.sine = fine_sin(angle)
        motion.cosine = fine_sin(angle + QUARTER)
    motion.material = material
    take_stance(motion)
    set_speed(motion, speed)


def take_stance(motion: Motion) -> None:
    """Walk, roll or slide, as the buttons and the angle decide."""
    angle = motion.fine_angle
    tucked = motion.tucked
    if not tucked and can_stand(angle, motion.tuning.max_climb):
        motion.state = WALK
        motion.side = BELOW if -_STEEP < angle < _STEEP else side_of(angle)
        motion.grip = grip_on(motion, motion.material)
    else:
        motion.state = ROLL if tucked else SLIDE
        motion.side = side_of(angle)
        motion.grip = 0
        motion.glued = False


def check_feet(motion: Motion) -> None:
    """At the start of a tick, decide how well the feet hold the ground."""
    if motion.state == WALK:
        tuning = motion.tuning
        motion.glued = abs(motion.speed) <= tuning.walk_speed
        motion.grip = grip_on(motion, ICE) if motion.material & ICE else tuning.grip
    else:
        motion.glued = False


def set_speed(motion: Motion, speed: int) -> None:
    """Go along the surface at this speed: the magnitude-and-angle form of motion."""
    motion.speed = speed
    motion.vx = velocity_x(speed, motion.cosine)
    motion.vy = velocity_y(speed, motion.sine)


def drive_at(motion: Motion, speed: int) -> None:
    """Change speed by legs, friction or a boost. These are not the ground, so the twin follows."""
    vx = velocity_x(speed, motion.cosine)
    vy = velocity_y(speed, motion.sine)
    push_twin(motion.twin, vx - motion.vx, vy - motion.vy)
    motion.speed = speed
    motion.vx = vx
    motion.vy = vy
    if not speed:
        start_afresh(motion)


def accelerate(motion: Motion, pull: int) -> None:
    """Add to the speed along the surface. `pull` is in 1/256 of the speed's unit."""
    total = motion.fraction + pull + (motion.speed << 8)
    speed = (total + (128 if total > 0 else 127)) >> 8
    motion.fraction = total - (speed << 8)
    # What follows is `set_speed`, within the limit. It runs twice a tick, so it is written out.
    limit = motion.tuning.max_speed
    if speed > limit or speed < -limit:
        speed = clamp(speed, -limit, limit)
    motion.speed = speed
    motion.vx = velocity_x(speed, motion.cosine)
    motion.vy = velocity_y(speed, motion.sine)


def stride_to(motion: Motion, x: int, y: int, curve: int) -> None:
    """Move along ground that has this `curve`."""
    motion.x = x
    motion.y = y
    motion.curve = curve


def start_afresh(motion: Motion) -> None:
    """Forget how the body came to be moving as it is, as after a collision."""
    motion.fraction = motion.curve = 0
    restart_twin(motion.twin, motion.vx, motion.vy)


# Questions.


def grip_on(motion: Motion, material: int) -> int:
    """The share (of 256) of the slope's pull that the feet would cancel on this material."""
    tuning = motion.tuning
    return tuning.grip * tuning.ice_grip >> 8 if material & ICE else tuning.grip


def energy_of(motion: Motion) -> int:
    """The speed, squared."""
    if motion.state == AIR:
        return motion.vx * motion.vx + motion.vy * motion.vy
    speed = motion.speed
    return speed * speed
