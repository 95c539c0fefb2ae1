"""The body: a disc that walks, rolls, slides and flies. Start reading at `Body.step`."""

from picoslope.engine.air import fly
from picoslope.engine.contact import rest
from picoslope.engine.controls import Controls
from picoslope.engine.disc import BELOW, RADIUS
from picoslope.engine.energy import Ledger
from picoslope.engine.fixed import WHOLE
from picoslope.engine.gravity import audit, cap, energy_of, fall_until
from picoslope.engine.ground import follow
from picoslope.engine.native import abs, const, max, min
from picoslope.engine.placing import lower, make_room, reseat
from picoslope.engine.sensors import TILE, Sensors
from picoslope.engine.stance import stand_on, start_afresh
from picoslope.engine.states import AIR, OUT, SLIDE, WALK
from picoslope.engine.terrain import LAYER_0, LAYER_1, Terrain
from picoslope.engine.trig import UNIT
from picoslope.engine.tuning import Tuning

FASTEST_THROW = const(16384)
_MAX_EVENTS = const(20)  # collisions in one tick; skimming stairs at the cap takes one a pixel
_SKY = const(-(1 << 28))  # without gravity a body could rise for ever, and out of a small int


class Body:
    """One mover on a terrain. Any number can share a terrain; they do not see each other.

    It has no properties, because one would make every assignment to it six times slower.
    """

    def __init__(self, terrain: Terrain, tuning: Tuning | None = None, angles: str = TILE) -> None:
        self.tuning = tuning or Tuning()
        self.sensors = Sensors(self, terrain, angles)
        self.controls = Controls()
        self.ledger = Ledger()
        self._reset()

    def _reset(self) -> None:
        # For anyone to read.
        self.x = self.y = 0  # the centre, in 1/256 px, y down
        self.vx = self.vy = 0  # in 1/256 px a tick
        self.speed = 0  # along the surface last touched, positive to the right on a floor
        self.angle = 0  # of that surface, in binary degrees
        self.state = OUT
        self.facing = 1
        self.tucked = False
        self.gliding = False
        self.layer = LAYER_0

        # For this package's modules only.
        self.fine_angle = 0
        self.sine = 0
        self.cosine = UNIT
        self.side = BELOW  # where the surface is
        self.curve = 0  # how fast a hollow has been turning, in fine angles to 8 px
        self.material = 0
        self.fraction = 0  # of `speed`, in 1/256 of its unit
        self.friction = 0
        self.gravity = 0  # with the dive, when tucked
        self.fallen = 0  # how much of this tick's gravity has been applied
        self.glued = False  # at walking pace the feet keep to the ground, and steep faces are walls
        self.collided = False  # whether this tick was anything but smooth rolling or free flight
        self.free_x = self.free_y = self.lift = 0  # see ground._race_free_flight
        self.controls.reset()
        self.ledger.waive()

        self._odd = 0  # which half of a tick gets the spare unit of an odd gravity
        self._wanted_layer = LAYER_0
        self._changes = self.sensors.terrain.changes

    def place(self, x: int, y: int, speed: int = 0) -> None:
        """Lower the body from the middle of pixel (x, y) to the ground, and give it a speed.

        Raises ValueError if that is inside the ground, or has none below it.
        """
        self.throw(x, y, 0, 0)
        lower(self)
        self.sensors.feel(self.x, self.y, 0, 1, 2)
        limit = self.tuning.max_speed
        stand_on(self, self.sensors.angle, max(-limit, min(speed, limit)))
        start_afresh(self)

    def throw(self, x: int, y: int, vx: int, vy: int) -> None:
        """Put the body in the air at the middle of pixel (x, y), or as near as it fits.

        Raises ValueError if that is inside the ground.
        """
        if abs(vx) > FASTEST_THROW or abs(vy) > FASTEST_THROW:
            raise ValueError(f"a velocity must be within ±{FASTEST_THROW}")
        self._reset()
        make_room(self, x, y)
        self.state = AIR
        self.vx = vx
        self.vy = vy
        cap(self)

    def step(self, buttons: int) -> None:
        """Advance by one tick, 1/60 s, with these buttons down. Allocates nothing."""
        if self.state == OUT:
            return
        tuning = self.tuning
        terrain = self.sensors.terrain
        if terrain.changes != self._changes:
            self._changes = terrain.changes
            reseat(self)
        if self.sensors.near_ledge:  # which ledges count depends on where the body now is
            self.sensors.look(self.x, self.y)

        self.controls.apply(self, buttons)
        self.gravity = gravity = tuning.gravity + tuning.dive if self.tucked else tuning.gravity
        self.glued = self.state == WALK and abs(self.speed) <= tuning.walk_speed
        if self.tucked or self.state == SLIDE:
            self.ledger.open(energy_of(self), self.y, gravity)
        else:
            self.ledger.waive()

        # Half of gravity, the move, then the other half: this flies an exact parabola.
        start_x = self.x
        start_y = self.y
        self.collided = False
        self.fallen = 0
        self._odd ^= gravity & 1
        fall_until(self, (gravity + self._odd) >> 1)
        time = WHOLE
        flying = False
        for _ in range(_MAX_EVENTS):
            landing = flying
            flying = self.state == AIR
            time = fly(self, time) if flying else follow(self, time, landing)
            if time == 0:
                break
        if self.collided and self.y == start_y and self.x == start_x and self.vy > 0:
            rest(self)  # gravity has nowhere left to take it
        fall_until(self, gravity)
        if self.ledger.active and (self.collided or self.state != AIR):
            audit(self)

        if self.x != start_x and terrain.crosses_gate(start_x, start_y, self.x, self.y):
            self._wanted_layer = LAYER_0 if self.x > start_x else LAYER_1
        if self._wanted_layer != self.layer:
            self._change_layer()
        if self.y > (terrain.height << 8) + RADIUS:
            self.state = OUT
        elif self.y < _SKY:
            self.vy = max(self.vy, 0)

    def _change_layer(self) -> None:
        """Go over to the layer that the last gate asked for, as soon as there is room in it."""
        old = self.layer
        self.layer = self._wanted_layer
        self.sensors.look(self.x, self.y)
        if self.sensors.gap(self.x, self.y, BELOW, 0) < 0:
            self.layer = old
            self.sensors.look(self.x, self.y)
