"""The body: a disc that walks, rolls, slides and flies. Start reading at `Body.step`."""

from picoslope.engine.air import fly
from picoslope.engine.contact import rest, side_of
from picoslope.engine.controls import Controls
from picoslope.engine.disc import BELOW, RADIUS
from picoslope.engine.energy import Ledger
from picoslope.engine.fixed import WHOLE, divide, isqrt, shrink
from picoslope.engine.ground import follow
from picoslope.engine.motion import slope_pull, velocity_x, velocity_y
from picoslope.engine.native import const
from picoslope.engine.placing import free_spot, lower
from picoslope.engine.sensors import TILE, Sensors
from picoslope.engine.states import AIR, OUT, ROLL, SLIDE, WALK
from picoslope.engine.terrain import ICE, LAYER_0, LAYER_1, Terrain
from picoslope.engine.trig import FINE, QUARTER, UNIT, coarse, fine_sin
from picoslope.engine.tuning import Tuning

_MAX_EVENTS = const(20)  # collisions in one tick; skimming stairs at the cap takes one a pixel
_SKY = const(-(1 << 28))  # without gravity a body could rise for ever, and out of a small int
FASTEST_THROW = const(16384)


class Body:
    """One mover on a terrain. Any number can share a terrain; they do not see each other.

    Read `x`, `y`, `vx`, `vy`, `speed`, `angle`, `state`, `facing`, `tucked`, `gliding` and `layer`.
    Change them with `place`, `throw` and `step`. The rest is shared with this package's movers.
    """

    def __init__(self, terrain: Terrain, tuning: Tuning | None = None, angles: str = TILE) -> None:
        self.tuning = tuning or Tuning()
        self.sensors = Sensors(terrain, self.tuning, angles)
        self._reset(0, 0)
        self.state = OUT

    def _reset(self, x: int, y: int) -> None:
        self.x = x  # the centre, in 1/256 px, y down
        self.y = y
        self.vx = 0  # in 1/256 px a tick
        self.vy = 0
        self.speed = 0  # along the surface, positive to the right on a floor
        self.state = AIR
        self.facing = 1
        self.tucked = False
        self.gliding = False

        self.fine_angle = 0  # the surface last touched
        self.sine = 0
        self.cosine = UNIT
        self.side = BELOW
        self.material = 0
        self.friction = 0
        self.gravity = 0  # with the dive, when tucked
        self.glued = False  # at walking pace the feet keep to the ground, and steep faces are walls
        self.collided = False  # whether this tick was anything but smooth rolling or free flight
        self.free_x = self.free_y = self.lift = 0  # see ground._race_free_flight
        self.controls = Controls()
        self.ledger = Ledger()
        self._fraction = 0  # of `speed`, in 1/256 of its unit
        self._fallen = 0  # how much of this tick's gravity has been applied
        self._odd = 0  # which half of a tick gets the spare unit of an odd gravity
        self._wanted_layer = self.sensors.layer = LAYER_0
        self._changes = self.sensors.terrain.changes
        self.sensors.stale = True
        self.move_to(x, y)

    @property
    def angle(self) -> int:
        """The surface under the body, or the last one, in binary degrees."""
        return coarse(self.fine_angle)

    @property
    def layer(self) -> int:
        """Which of the terrain's two collision layers the body is on."""
        return self.sensors.layer

    def place(self, x: int, y: int, speed: int = 0) -> None:
        """Lower the body from the middle of pixel (x, y) to the ground, and give it a speed.

        Raises ValueError if that is inside the ground, or has none below it.
        """
        self.throw(x, y, 0, 0)
        self.move_to(self.x, lower(self.sensors, self.x, self.y))
        self.sensors.feel(self.x, self.y, 0, 1, 2)
        self.stand_on(self.sensors.angle)
        self.set_speed(max(-self.tuning.max_speed, min(speed, self.tuning.max_speed)))

    def throw(self, x: int, y: int, vx: int, vy: int) -> None:
        """Put the body in the air at the middle of pixel (x, y), or as near as it fits.

        Raises ValueError if that is inside the ground.
        """
        if abs(vx) > FASTEST_THROW or abs(vy) > FASTEST_THROW:
            raise ValueError(f"a velocity must be within ±{FASTEST_THROW}")
        self._reset(0, 0)
        self.state = OUT  # until there proves to be room
        self.move_to(*free_spot(self.sensors, x, y))
        self.state = AIR
        self.vx = vx
        self.vy = vy
        self._cap()

    def step(self, buttons: int) -> None:
        """Advance by one tick, 1/60 s, with these buttons down. Allocates nothing."""
        if self.state == OUT:
            return
        tuning = self.tuning
        terrain = self.sensors.terrain
        if terrain.changes != self._changes:
            self._reseat()
        if terrain.ledges is not None:
            self.sensors.stale = True  # which ledges count depends on where the body now is

        self.controls.apply(self, buttons)
        self.gravity = gravity = tuning.gravity + tuning.dive if self.tucked else tuning.gravity
        self.glued = self.state == WALK and abs(self.speed) <= tuning.walk_speed
        if self.tucked or self.state == SLIDE:
            self.ledger.open(self._energy(), self.y, gravity)
        else:
            self.ledger.waive()

        # Half of gravity, the move, then the other half: this flies an exact parabola.
        self._odd ^= gravity & 1
        start_x = self.x
        start_y = self.y
        self.collided = False
        self._fallen = 0
        self.fall_until((gravity + self._odd) >> 1)
        time = WHOLE
        for _ in range(_MAX_EVENTS):
            time = fly(self, time) if self.state == AIR else follow(self, time)
            if time == 0:
                break
        if self.collided and self.y == start_y and self.x == start_x and self.vy > 0:
            rest(self)  # gravity has nowhere left to take it
        self.fall_until(gravity)

        if self.ledger.active and (self.collided or self.state != AIR):
            self._audit()
        if terrain.crosses_gate(start_x, start_y, self.x, self.y) and self.x != start_x:
            self._wanted_layer = LAYER_0 if self.x > start_x else LAYER_1
        if self._wanted_layer != self.sensors.layer:
            self._change_layer()
        if self.y > (terrain.height << 8) + RADIUS:
            self.state = OUT
        elif self.y < _SKY:
            self.vy = max(self.vy, 0)

    def fall_until(self, fallen: int) -> None:
        """Apply gravity, until this much of it has been applied in this tick."""
        gravity = fallen - self._fallen
        self._fallen = fallen
        if self.state == AIR:
            self.vy += gravity
            self._cap()
            return
        if not self.glued:
            self.free_y += gravity
        grip = self.grip(self.material & ICE) if self.state == WALK else 0
        if grip == WHOLE or (
            self.speed == 0 and abs(self.gravity * self.sine) <= self.friction * UNIT
        ):
            return  # the feet, or friction, cancel all of it
        total = (self.speed << 8) + self._fraction + slope_pull(gravity, self.sine, grip)
        speed = shrink(total, 8)
        self._fraction = total - (speed << 8)
        self.speed = max(-self.tuning.max_speed, min(speed, self.tuning.max_speed))
        self._aim()

    def _energy(self) -> int:
        if self.state == AIR:
            return self.vx * self.vx + self.vy * self.vy
        return self.speed * self.speed

    def _audit(self) -> None:
        energy = self._energy()
        allowed = self.ledger.close(energy, self.y, self.collided)
        if allowed == energy:
            return
        speed = min(isqrt(allowed), self.tuning.max_speed)
        if self.state == AIR:
            self._slow_to(speed, energy)
        else:
            self.speed = speed if self.speed > 0 else -speed
            self._aim()
        self.ledger.surplus -= allowed - self._energy() if not self.collided else 0

    def _cap(self) -> None:
        energy = self.vx * self.vx + self.vy * self.vy
        if energy > self.tuning.max_speed * self.tuning.max_speed:
            self._slow_to(self.tuning.max_speed, energy)

    def _slow_to(self, speed: int, energy: int) -> None:
        now = isqrt(energy - 1) + 1  # rounded up, so that the result is never too fast
        self.vx = divide(self.vx * speed, now)
        self.vy = divide(self.vy * speed, now)

    def _change_layer(self) -> None:
        """Go over to the layer that the last gate asked for, as soon as there is room in it."""
        sensors = self.sensors
        old = sensors.layer
        sensors.layer = self._wanted_layer
        sensors.stale = True
        if sensors.gap(self.x, self.y, BELOW, 0) < 0:
            sensors.layer = old
            sensors.stale = True

    def _reseat(self) -> None:
        """The ground has changed. Come up out of it, and see whether it is still underfoot."""
        sensors = self.sensors
        self._changes = sensors.terrain.changes
        sensors.stale = True
        for _ in range(64):
            overlap = sensors.gap(self.x, self.y, BELOW, 0)
            if overlap == 0:
                break
            self.move_to(self.x, self.y + overlap)
        if self.state != AIR:
            if sensors.feel(self.x, self.y, self.sine, self.cosine, 2):
                self.stand_on(sensors.angle)
            else:
                self.state = AIR

    # What the movers and the controls do to a body.

    def move_to(self, x: int, y: int) -> None:
        self.x = self.sensors.body_x = x
        self.y = self.sensors.body_y = y

    def stand_on(self, angle: int) -> None:
        """Be on a surface at this fine angle, with the same speed along it as before."""
        if angle != self.fine_angle:
            self.fine_angle = angle
            self.sine = fine_sin(angle)
            self.cosine = fine_sin(angle + QUARTER)
        self.material = self.sensors.material
        self.take_stance()
        self._aim()

    def take_stance(self) -> None:
        if not self.tucked and abs(self.fine_angle) <= self.tuning.max_climb * FINE:
            self.state = WALK
            self.side = BELOW
        else:
            self.state = ROLL if self.tucked else SLIDE
            self.side = side_of(self.fine_angle)
            self.glued = False

    def set_speed(self, speed: int) -> None:
        """Start afresh along the surface, as after a collision."""
        self.speed = speed
        self._aim()
        self._fraction = self.lift = 0
        self.free_x = self.vx
        self.free_y = self.vy

    def change_speed(self, speed: int) -> None:
        """Speed up or slow down along the surface, and take the free-flying twin along."""
        vx = self.vx
        vy = self.vy
        self.speed = speed
        self._aim()
        self.free_x += self.vx - vx
        self.free_y += self.vy - vy
        if speed == 0:
            self.set_speed(0)

    def _aim(self) -> None:
        self.vx = velocity_x(self.speed, self.cosine)
        self.vy = velocity_y(self.speed, self.sine)

    def grip(self, on_ice: int) -> int:
        """The share of the slope's pull that the feet cancel."""
        return self.tuning.grip * self.tuning.ice_grip >> 8 if on_ice else self.tuning.grip

    def rebound(self, into: int) -> int:
        """How fast the body comes back off a surface that it hits at this speed."""
        away = into * self.tuning.bounce >> 8 if self.tucked else 0
        return away if away >= self.tuning.min_bounce else 0
