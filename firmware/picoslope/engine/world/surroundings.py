"""The ground as one body sees it: the level's own, and the solids that are near that body.

The body's sensors are given this in place of the level's terrain. So moving ground is painted into
the body's window like any other, and the rest of the engine knows nothing of it.
"""

from struct import pack_into

from picoslope.engine.body import Body
from picoslope.engine.terrain.base import Terrain
from picoslope.engine.world.nearby import Nearby
from picoslope.engine.world.solids import PLAIN, Solid
from picoslope.runtime import TYPE_CHECKING, const, len

if TYPE_CHECKING:
    from collections.abc import Callable

# What a solid is to the body, in this tick.
FAR = const(0)
OPEN = const(1)  # near, but the body can pass through it
SOLID = const(2)

_WHOLE_WINDOW = const(64 * 256)


class Surroundings(Terrain):
    """`gather` wakes what is round the bodies. `reach` is how far, in 1/256 px, a solid and a body
    can close on each other in a tick.
    """

    def __init__(
        self, body: Body, solids: Nearby, gather: "Callable[[], None]", reach: int
    ) -> None:
        self._ground = ground = body.terrain
        Terrain.__init__(self, ground.right, ground.height)
        self.inset = ground.inset
        self.ledges = ground.ledges
        self.has_materials = ground.has_materials or any(it.material for it in solids.things)
        self.crosses_gate = ground.crosses_gate  # type: ignore[method-assign]
        self._body = body
        self._solids = solids
        self._gather = gather
        self._reach = reach + (body.radius << 8)
        self.chosen = bytearray(len(solids.things))  # FAR, OPEN or SOLID, by a solid's index
        self.near = 0  # the bits of all those that are chosen
        self.carrier: Solid | None = None  # the one that the body moves with
        self.stale = True  # whether the body's window is out of date
        self.in_a_step = False  # of the world. Outside one, the body may have been put anywhere
        # A window is painted again whenever a solid moves in it, so the level's part is kept.
        self._kept = bytearray(512)
        self._plane = self._column = self._row = -1

    def choose(self) -> None:
        """Decide what each solid is to the body, from where they are now."""
        body = self._body
        x = body.x
        y = body.y
        reach = self._reach if self.in_a_step else _WHOLE_WINDOW
        chosen = self.chosen
        near = 0
        solid = self._solids.first
        while solid:
            choice = FAR
            if solid.meets(x, y, x, y, reach):
                choice = SOLID if solid.is_solid_to(body) else OPEN
                near |= choice
            if chosen[solid.index] != choice:
                chosen[solid.index] = choice
                self.stale = True
            solid = solid.next
        self.near = near

    def pass_through(self, x: int, y: int) -> int:
        """The body has come from (x, y). Tell the solids that were open to it, for its events."""
        events = 0
        solid = self._solids.first
        while solid:
            if self.chosen[solid.index] == OPEN:
                events |= solid.let_through(self._body, x, y)
            solid = solid.next
        return events

    def solid_at(self, x: int, y: int) -> "Solid | None":
        """The one that has this pixel, of those that are solid to the body."""
        chosen = self.chosen
        solid: Solid | None = self._solids.first
        while solid:
            if chosen[solid.index] == SOLID and solid.present and solid.has_pixel(x, y):
                break
            solid = solid.next
        return solid

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        if not self.in_a_step:
            self._gather()
            self.choose()
        if column == self._column and row == self._row and plane == self._plane:
            pack_into("512s", out, 0, self._kept)  # the quickest way to copy
        else:
            self._ground.paint(out, plane, column, row, size)
            pack_into("512s", self._kept, 0, out)
            self._plane, self._column, self._row = plane, column, row
        self.stale = False
        left = column * 8 - self.inset
        chosen = self.chosen
        solid = self._solids.first
        while solid:
            if chosen[solid.index] == SOLID and solid.present:
                solid.paint(out, left, row * 8, 64, 8, 1, PLAIN)
            solid = solid.next

    def tile_angle(self, layer: int, x: int, y: int) -> int:
        solid = self.solid_at(x, y) if self.near else None
        if solid:
            return solid.angle_at(x, y, self._body.y)
        return self._ground.tile_angle(layer, x, y)

    def material(self, x0: int, y0: int, x1: int, y1: int) -> int:
        ground = self._ground
        found = ground.material(x0, y0, x1, y1) if ground.has_materials else 0
        return found | self.carrier.material if self.carrier else found
