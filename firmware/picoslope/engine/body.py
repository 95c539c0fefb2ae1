"""The body: a disc that walks, rolls, slides and flies. Start reading at `Body.step`."""

# From the bottom up, because a Pico's stack holds only about a dozen imports inside one another.
# isort: off
from picoslope.runtime import TYPE_CHECKING, abs, const, max, min
from picoslope.engine.maths.fixed import WHOLE, divide
from picoslope.engine.maths.trig import UNIT
from picoslope.engine.events import BOOSTED, INTERRUPTED, LANDED, LEFT_GROUND, PUBLIC
from picoslope.engine.states import AIR, OUT, SLIDE, WALK
from picoslope.engine.tuning import Tuning
from picoslope.engine.slope import slope_pull, speed_into
from picoslope.engine.terrain.base import BOOST, LAYER_0, Terrain
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.engine.sensing.sensors import TILE, Sensors
from picoslope.engine.moves.crest import push_twin
from picoslope.engine.moves.motion import (
    Motion,
    accelerate,
    check_feet,
    clear,
    fall,
    launch,
    limit_speed,
    note_landing,
    pull_by,
    set_speed,
    stand_on,
    start_afresh,
)
from picoslope.engine.moves.gravity import first_half
from picoslope.engine.moves.energy import add_work, audit, open_ledger
from picoslope.engine.moves.context import Context
from picoslope.engine.moves.contact import rest
from picoslope.engine.moves.air import fly
from picoslope.engine.moves.ground import follow
from picoslope.engine.moves.controls import Controls, apply_controls
from picoslope.engine.moves.placing import SKY, leave_map, look_around, lower, make_room
from picoslope.engine.moves.shoving import add_velocity, shift

if TYPE_CHECKING:
    from typing import Any

FASTEST_THROW = const(16384)
STRONGEST_PULL = const(512)
_MOST_COLLISIONS = const(20)  # in one tick; skimming stairs at top speed takes one a pixel


class Body(Motion):
    """One mover on a terrain. Any number can share a terrain; they do not see each other.

    `Motion` holds its place and velocity. Each of its parts holds whatever else it must remember.
    """

    def __init__(
        self,
        terrain: Terrain,
        tuning: Tuning | None = None,
        angles: str = TILE,
        radius: int = RADIUS_PX,
    ) -> None:
        if not isinstance(radius, int) or not 2 <= radius <= 8:
            raise ValueError("radius must be a whole number of pixels from 2 to 8")
        Motion.__init__(self, tuning or Tuning())
        self.terrain = terrain
        self.context = Context(Sensors(terrain, self.tuning, angles, radius << 8))
        self._controls = Controls()
        self._gates: Any = None
        if terrain.has_gates:  # only then is this code loaded
            from picoslope.engine.moves.gates import Gates

            self._gates = Gates()
        self.start_over(radius)

    def step(self, buttons: int) -> int:
        """Advance by one tick, 1/60 s, with these buttons down. Allocates nothing.

        Returns what happened, as the bits of events.py.
        """
        state = self.state
        if state == OUT:
            return 0
        vy = self.vy
        material = self.material
        context = self.context
        sensors = context.sensors
        if sensors.near_ledge or self.terrain.changes != sensors.changes_seen:
            look_around(self, sensors)

        # 1. The controls: walk, tuck, jump, steer and glide.
        jumped = apply_controls(self._controls, self, buttons)

        # 2. Gravity pulls along the slope, and the feet cancel the pull. Half of it comes before
        # the move and half after, which makes a flight an exact parabola.
        tuning = self.tuning
        tucked = self.tucked
        gravity = (tuning.gravity + tuning.dive if tucked else tuning.gravity) + self.pull_y
        across = self.pull_x
        if across or gravity < 0:
            _let_pull_lift(self, across, gravity)
        ledger = context.ledger
        if (tucked or self.state == SLIDE) and not self.is_turned and gravity >= 0:
            open_ledger(ledger, self, gravity)  # only gravity is at work, so it can be audited
        else:
            check_feet(self)
            if ledger.is_open:
                ledger.waive()
        early = across and divide(across, 2)
        halves = context.gravity
        _pull_and_cancel(self, early, first_half(halves, gravity))

        # 3. The move, along the ground or through the air. Then the rest of the pull.
        x = across and self.x
        _move(self, context)
        _pull_and_cancel(self, across - early, gravity - halves.applied)

        # 4. The audit: a ball may keep only the speed that its height has paid for.
        if ledger.is_open:
            if across:
                add_work(ledger, across, self.x - x)
            audit(ledger, self, context.events & INTERRUPTED)

        if not SKY <= self.y <= self._lowest:
            leave_map(self)
        if jumped or context.events or self.state != state or self.material != material:
            return jumped | _report(self, state == AIR, vy, material)
        return 0

    def place(self, x: int, y: int, speed: int = 0) -> None:
        """Lower the body from the middle of pixel (x, y) to the ground, and give it a speed.

        Raises ValueError if that is inside the ground, or has none below it.
        """
        sensors = self.context.sensors
        self.throw(x, y, 0, 0)
        lower(self, sensors)
        sensors.feel(self.x, self.y, 0, 1, 2)
        limit = self.tuning.max_speed
        stand_on(self, sensors.angle, sensors.material, max(-limit, min(speed, limit)))
        start_afresh(self)

    def throw(self, x: int, y: int, vx: int, vy: int) -> None:
        """Put the body in the air at the middle of pixel (x, y), or as near as it fits.

        Raises ValueError if that is inside the ground.
        """
        _check_velocity(vx, vy)
        self.start_over(self.radius)
        make_room(self, self.context.sensors, x, y)
        launch(self, vx, vy)
        limit_speed(self)
        self.context.sensors.look_ahead(self.x, self.y, self.vx, self.vy)

    def set_velocity(self, vx: int, vy: int) -> None:
        """Stop the body, and `push` it."""
        _check_velocity(vx, vy)
        set_speed(self, 0)
        self.push(vx, vy)

    def push(self, vx: int, vy: int) -> None:
        """Add to the velocity. The body stays on the ground, unless this heads away from it."""
        _check_velocity(vx, vy)
        if self.state != OUT:
            self._controls.loan.cancel()
            add_velocity(self, self.context, vx, vy)

    def set_pull(self, x: int, y: int) -> None:
        """Add this to gravity in every step from now on, in place of any earlier pull."""
        if not (isinstance(x, int) and isinstance(y, int)) or max(abs(x), abs(y)) > STRONGEST_PULL:
            raise ValueError(f"a pull must be whole numbers within ±{STRONGEST_PULL}")
        pull_by(self, x, y)

    def move(self, dx: int, dy: int) -> bool:
        """Move by so many 1/256 px, and keep the velocity. False if something is in the way.

        A move that is level, or along the surface, follows the ground that the body is on.
        """
        sensors = self.context.sensors
        hops = (max(abs(dx), abs(dy)) + 255) >> 8
        free = self.state != OUT
        if sensors.around is not None and free:
            sensors.around.look_further(hops)
        while hops and free:
            across = divide(dx, hops)
            down = divide(dy, hops)
            x = self.x
            y = self.y
            free = shift(self, sensors, across, down)
            if self._gates is not None:
                self.layer = self._gates.passed(self, sensors, x, y)
            dx -= across
            dy -= down
            hops -= 1
        return free

    def start_over(self, radius: int) -> None:
        """Be as a new body of this radius is. It is for the engine's own use."""
        self.radius = radius  # px
        self._lowest = (self.terrain.height + radius) << 8
        self.context.sensors.resize(radius << 8)
        clear(self)
        self._controls.reset(self)
        if self._gates is not None:
            self._gates.reset()
        self.context.gravity.reset()
        self.context.ledger.waive()
        self.layer = LAYER_0


def _check_velocity(vx: int, vy: int) -> None:
    if abs(vx) > FASTEST_THROW or abs(vy) > FASTEST_THROW:
        raise ValueError(f"a velocity must be within ±{FASTEST_THROW}")


# The stages of a step. They are functions because a Pico calls one in half the time of a method.


def _let_pull_lift(body: Body, across: int, down: int) -> None:
    """Feet, or rest, would keep a body on ground that it is pulled away from."""
    is_held = body.state == WALK or (body.state != AIR and not body.speed)
    if is_held and speed_into(across, down, body.sine, body.cosine) < 0:
        launch(body, body.vx, body.vy)


def _pull_and_cancel(body: Body, across: int, gravity: int) -> None:
    """Apply this much gravity. On the ground, that is g·sin θ less what the feet cancel.

    A pull `across` is gravity too, turned by a right angle.
    """
    if body.state == AIR:
        if across:
            launch(body, body.vx + across, body.vy)
        fall(body, gravity)
    elif not body.speed and _friction_holds(body):
        start_afresh(body)
    else:
        grip = body.grip
        pull = slope_pull(gravity, body.sine, grip)
        if across:
            pull += slope_pull(across, -body.cosine, grip)
        if pull or grip < WHOLE:  # or else the feet have left nothing to add
            accelerate(body, pull)
        if not body.glued:
            push_twin(body.twin, across, gravity)


def _friction_holds(body: Body) -> bool:
    """Whether a body that is at rest would stay so even with no feet."""
    pull = abs(body.context.gravity.strength * body.sine - body.pull_x * body.cosine)
    return pull <= body._controls.friction * UNIT and body.cosine > 0


def _move(body: Body, context: Context) -> None:
    """Spend the tick in travel. Each collision, landing or take-off hands back the time left."""
    x = body.x
    y = body.y
    time = WHOLE
    flying = False
    gates = body._gates
    near_gate = gates is not None and (context.sensors.near_gate or gates.waiting)
    for _ in range(_MOST_COLLISIONS):
        landing = flying
        flying = body.state == AIR
        if near_gate:  # pause at a gate, so that the rest of the tick is on the right layer
            from_x = body.x
            from_y = body.y
            later = gates.time_past(body, context.sensors, time)
            time -= later
        time = fly(body, context, time) if flying else follow(body, context, time, landing)
        if near_gate:
            body.layer = gates.passed(body, context.sensors, from_x, from_y)
            time += later
        if not time:
            break
    stuck = context.events & INTERRUPTED and body.x == x and body.y == y
    if stuck and (body.vy > 0 or (body.vy == 0 and body.state == AIR)):
        rest(body, context)  # gravity has nowhere left to take it


def _report(body: Body, was_flying: bool, vy: int, material: int) -> int:
    """The tick's events, from those that the moves noted and from how the body began it."""
    events = body.context.take_events()
    if body.state == AIR:
        if not was_flying:
            events |= LEFT_GROUND
    elif body.state != OUT:
        if was_flying:
            events |= LANDED
            note_landing(body, vy)
        if body.material & ~material & BOOST:
            events |= BOOSTED
    body._controls.react(body, events)
    return events & PUBLIC
