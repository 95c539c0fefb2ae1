"""The ground as one body sees it: the level's own, and the solids that are near that body.

The body's sensors are given this in place of the level's terrain. So moving ground is painted into
the body's window like any other, and the rest of the engine knows nothing of it.
"""

from struct import pack_into

from picoslope.engine.body import Body
from picoslope.engine.terrain.base import Terrain
from picoslope.engine.world.things.nearby import Nearby
from picoslope.engine.world.things.solids import FAR, OPEN, PLAIN, SOLID, Solid
from picoslope.runtime import TYPE_CHECKING, const, len, micropython, ptr8

if TYPE_CHECKING:
    from collections.abc import Callable

_WHOLE_WINDOW = const(64 * 256)


class Surroundings(Terrain):
    """`gather` wakes what is round the bodies."""

    def __init__(self, body: Body, solids: Nearby, gather: "Callable[[], None]") -> None:
        self._ground = ground = body.terrain
        Terrain.__init__(self, ground.right, ground.height)
        self.inset = ground.inset
        self.ledges = ground.ledges
        self.has_materials = ground.has_materials
        self.has_gates = ground.has_gates
        self.crosses_gate = ground.crosses_gate  # type: ignore[method-assign]
        self._body = body
        self._sensors = body._context.sensors
        self._solids = solids
        self._gather = gather
        self.chosen = bytearray(len(solids.things))  # FAR, OPEN or SOLID, by a solid's index
        self.choices = 0  # the bits of all those
        self._near: list[Solid] = list(solids.things)  # the first `_count` are those not FAR
        self._count = 0
        self.carrier: Solid | None = None  # the one that the body moves with
        self.stale = True  # whether the body's window is out of date
        self.in_a_step = False  # of the world. Outside one, the body may have been put anywhere
        # A window is painted again whenever a solid moves in it, so the level's part is kept.
        self._kept = bytearray(512)
        self._plane = self._column = self._row = -1

    @micropython.viper
    def choose(self, reach: int) -> int:
        """Decide what each solid is to the body. Those more than `reach` from it are FAR."""
        body = self._body
        x = int(body.x)
        y = int(body.y)
        chosen = ptr8(self.chosen)
        solids = self._solids.awake
        choices = 0
        count = 0
        for at in range(int(self._solids.count)):
            solid = solids[at]
            choice = int(FAR)
            margin = reach + int(solid.halo)
            across = (int(solid.left) << 8) - x
            if across < margin and across + (int(solid.width) << 8) + margin > 0:
                down = (int(solid.top) << 8) - y
                if down < margin and down + (int(solid.height) << 8) + margin > 0:
                    if solid.is_returning:
                        solid.wait_for(body)
                    choice = int(SOLID) if solid.is_plain else int(solid.relation(body, margin))
            if choice:
                choices |= choice
                self._near[count] = solid
                count += 1
                solid.is_watched = True
            index = int(solid.index)
            if chosen[index] != choice:
                chosen[index] = choice
                self.stale = True
        self.choices = choices
        self._count = count
        return 0

    def set_carrier(self, solid: "Solid | None") -> None:
        self.carrier = solid
        material = 0 if solid is None else solid.material
        self.has_materials = material != 0 or self._ground.has_materials
        if not self.has_materials:  # then the sensors no longer ask
            self._sensors.material = 0

    def pass_through(self, x: int, y: int) -> int:
        """The body has come from (x, y). Tell the solids that were open to it, for its events."""
        events = 0
        for at in range(self._count):
            solid = self._near[at]
            if self.chosen[solid.index] == OPEN:
                events |= solid.let_through(self._body, x, y)
        return events

    def is_by_a_solid(self) -> bool:
        """False if the body is sure to be touching none."""
        body = self._body
        for at in range(self._count):
            if self._near[at].is_at(body.x, body.y, (body.radius << 8) + 4):
                return True
        return False

    def solid_at(self, x: int, y: int) -> "Solid | None":
        """The one that has this pixel, of those that are solid to the body."""
        for at in range(self._count):
            solid = self._near[at]
            if solid.has_pixel(x, y) and solid.present and self.chosen[solid.index] == SOLID:
                return solid
        return None

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        if not self.in_a_step:
            self._gather()
            self.choose(_WHOLE_WINDOW)
        if column != self._column or row != self._row or plane != self._plane:
            self._ground.paint(out, plane, column, row, size)
            pack_into("512s", self._kept, 0, out)  # the quickest way to copy
            self._plane = plane
            self._column = column
            self._row = row
        self._repaint(out)

    def refresh(self) -> None:
        """Bring the body's window up to date, when it is `stale`."""
        sensors = self._sensors
        if sensors.near_ledge or not 0 <= sensors._left >> 8 <= self.right - 64:
            sensors.look(self._body.x, self._body.y, self._body.layer)  # it has more in it
        else:
            self._repaint(sensors._pixels)

    @micropython.viper
    def _repaint(self, out: object) -> int:
        pack_into("512s", out, 0, self._kept)  # type: ignore[arg-type]
        self.stale = False
        left = int(self._column) * 8 - int(self.inset)
        top = int(self._row) * 8
        for at in range(int(self._count)):
            solid = self._near[at]
            if solid.present and ptr8(self.chosen)[int(solid.index)] == int(SOLID):
                solid.paint(out, left, top, 64, 8, 1, PLAIN)
        return 0

    def tile_angle(self, layer: int, x: int, y: int) -> int:
        solid = self.solid_at(x, y) if self._count else None
        if solid is None:
            return self._ground.tile_angle(layer, x, y)
        return solid.angle_at(y, self._body.x, self._body.y)

    def material(self, x0: int, y0: int, x1: int, y1: int) -> int:
        ground = self._ground
        found = ground.material(x0, y0, x1, y1) if ground.has_materials else 0
        return found if self.carrier is None else found | self.carrier.material
