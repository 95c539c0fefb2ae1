"""A body's hold on the surface under it: the angle, the state, and the speed along it."""

from picoslope.engine.disc import ABOVE, BELOW, LEFTWARD, RIGHTWARD
from picoslope.engine.motion import velocity_x, velocity_y
from picoslope.engine.native import TYPE_CHECKING, abs, const
from picoslope.engine.states import ROLL, SLIDE, WALK
from picoslope.engine.trig import FINE, QUARTER, coarse, fine_sin

if TYPE_CHECKING:
    from picoslope.engine.body import Body

_STEEP = const(40 * 16)  # fine angle; feet seek gentler ground below, even just past 45°


def side_of(angle: int) -> int:
    """Which of disc.py's four sides is nearest to a surface. Diagonals are floors and ceilings."""
    if -512 <= angle <= 512:
        return BELOW
    if -1536 < angle < 1536:
        return RIGHTWARD if angle > 0 else LEFTWARD
    return ABOVE


def can_stand(body: "Body", angle: int) -> bool:
    """Whether a fine angle, to the nearest binary degree, is no steeper than `max_climb`."""
    return abs(angle) < body.tuning.max_climb * FINE + FINE // 2


def stand_on(body: "Body", angle: int, speed: int) -> None:
    """Be on the surface just felt, at this fine angle, with this speed along it."""
    if angle != body.fine_angle:
        body.fine_angle = angle
        body.angle = coarse(angle)
        body.sine = fine_sin(angle)
        body.cosine = fine_sin(angle + QUARTER)
    body.material = body.sensors.material
    take_stance(body)
    set_speed(body, speed)


def take_stance(body: "Body") -> None:
    """Walk, roll or slide, as the buttons and the angle decide."""
    if not body.tucked and can_stand(body, body.fine_angle):
        body.state = WALK
        body.side = BELOW if -_STEEP < body.fine_angle < _STEEP else side_of(body.fine_angle)
    else:
        body.state = ROLL if body.tucked else SLIDE
        body.side = side_of(body.fine_angle)
        body.glued = False


def set_speed(body: "Body", speed: int) -> None:
    """On the ground the speed is what counts, and the velocity follows from it and the angle."""
    body.speed = speed
    body.vx = velocity_x(speed, body.cosine)
    body.vy = velocity_y(speed, body.sine)


def start_afresh(body: "Body") -> None:
    """Forget how the body came to be moving as it is, as after a collision."""
    body.fraction = body.curve = body.lift = 0
    body.free_x = body.vx
    body.free_y = body.vy
