"""Questions about the ground, for a game's own enemies, shots and cameras. All are in pixels."""

from struct import pack_into

from picoslope.engine.maths.trig import coarse
from picoslope.engine.sensing.disc import BELOW
from picoslope.engine.sensing.sensors import TILE, Sensors
from picoslope.engine.terrain.base import FULL_SIZE, LAYER_0, LAYER_1, NO_ANGLE, Terrain
from picoslope.engine.terrain.ledges import STRIP_HEADER
from picoslope.engine.terrain.things import ONE_WAY
from picoslope.engine.tuning import Tuning
from picoslope.engine.world.things.rows import FLAGS, GROUND, KIND, PRESENT, ROW
from picoslope.runtime import TYPE_CHECKING, abs, const, len, max, micropython, min, ptr8

if TYPE_CHECKING:
    from typing import Any

    from picoslope.engine.world.things.awake import Awake

_NONE = const(1 << 20)  # further down than any row
_PLAIN = b"\xff" * 8
_COLUMN = bytearray(8)  # of a picture
_FEELER = const(2 * 256)  # the radius of the disc that feels for an angle


class _Ground(Terrain):
    """A terrain, and its world's ground that is awake. One-way pieces count if `from_above`."""

    def __init__(self, terrain: Terrain, awake: "Awake | None") -> None:
        Terrain.__init__(self, terrain.right, terrain.height)
        self.inset = terrain.inset
        self.ledges = terrain.ledges
        self.terrain = terrain
        self.from_above = False
        self._awake = awake

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        self.terrain.paint(out, plane, column, row, size)
        self._paint_things(out, column * 8 - self.inset, row * 8)

    def _paint_things(self, out: bytearray, left: int, top: int) -> None:
        awake = self._awake
        if awake is None:
            return
        telling = GROUND | PRESENT | (0 if self.from_above else ONE_WAY)
        for row in range(awake.end // ROW):
            at = row * ROW
            if awake.rows[at + FLAGS] & telling == GROUND | PRESENT:
                kind = awake.kinds[awake.rows[at + KIND]]
                kind.paint(out, at, left, top, len(out) >> 3, 8, 1, _PLAIN, FULL_SIZE)

    def tile_angle(self, layer: int, x: int, y: int) -> int:
        _COLUMN[0] = 0
        self._paint_things(_COLUMN, x, y)
        return NO_ANGLE if _COLUMN[0] & 1 else self.terrain.tile_angle(layer, x, y)


class Scout:
    """Looks at a terrain, or at a world with its moving ground. No question allocates.

    As for a body, the sides of the map are walls, and above and below it is air.
    """

    def __init__(self, place: "Any", layer: int = LAYER_0) -> None:  # noqa: ANN401
        if layer != LAYER_0 and layer != LAYER_1:
            raise ValueError("layer must be 0 or 1")
        self._terrain = terrain = place if isinstance(place, Terrain) else place.terrain
        self._ground = _Ground(terrain, None if isinstance(place, Terrain) else place.awake)
        self._layer = layer
        self._sensors = Sensors(self._ground, Tuning(), TILE, _FEELER)
        self._strip = bytearray(64)  # a picture 8 px wide and 64 tall, laid out as a window is
        self._block = bytearray(512)
        self.hit_x = self.hit_y = 0
        self._error = 0  # of a ray: how far its pixel is to one side of its true line

    def is_solid(self, x: int, y: int) -> bool:
        """One-way ground is not."""
        terrain = self._terrain
        return not terrain.left <= x < terrain.right or self._first_row(x, y, False) == y

    def ground_below(self, x: int, y: int, reach: int = 64) -> "int | None":
        """The first row of ground, one-way or not, from y to `reach` px further down."""
        terrain = self._terrain
        if not terrain.left <= x < terrain.right:
            return None
        last = min(y + reach, terrain.height - 1)
        found = _NONE
        y = max(y, -256)  # no solid that is higher still can matter
        while y <= last and y < found:
            found = min(found, self._first_row(x, y, True))
            if terrain.ledges is not None:
                found = min(found, _ledge_below(terrain.ledges.near(x, y & -8), x, y))
            y = (y & -8) + 64
        return found if found <= last else None

    def angle_at(self, x: int, y: int) -> int:
        """The angle, in binary degrees, of ground whose top is pixel (x, y). 0 if it has none."""
        ground = self._ground
        ground.left = self._terrain.left
        ground.right = self._terrain.right
        ground.from_above = True
        sensors = self._sensors
        x = (x << 8) + 128
        for height in range(2, 9):  # the lowest that the disc fits, which a steep slope raises
            top = (y - height) << 8
            if sensors.fits(x, top, self._layer):
                top += sensors.gap(x, top, BELOW, _FEELER)
                return coarse(sensors.angle) if sensors.feel(x, top, 0, 1, 2) else 0
        return 0

    def ray(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        """Whether a solid pixel is on the line. If so, the first is (`hit_x`, `hit_y`)."""
        across = x1 - x0
        down = y1 - y0
        if max(abs(across), abs(down)) >= _NONE:
            raise ValueError(f"a ray must be less than {_NONE} px long")
        terrain = self._terrain
        self.hit_x = x0
        self.hit_y = y0
        self._error = abs(down) - abs(across)
        while terrain.left <= self.hit_x < terrain.right:
            # Paint the block that the ray is just inside, and follow the ray across it.
            column = ((self.hit_x + terrain.inset) >> 3) - (7 if across < 0 else 0)
            row = (self.hit_y >> 3) - (7 if down < 0 else 0)
            self._look(self._block, column, row, False)
            outcome = self._march(column * 8 - terrain.inset, row * 8, across, down, x1, y1)
            if outcome >= 0:
                return outcome == 1
        return True

    @micropython.viper
    def _march(self, left: int, top: int, across: int, down: int, x1: int, y1: int) -> int:
        """1 at a solid pixel, 0 at the end of the line, and -1 at the edge of the block or map.

        It steps across or down but never both, so it cannot slip through a thin diagonal.
        """
        block = ptr8(self._block)
        x = int(self.hit_x)
        y = int(self.hit_y)
        error = int(self._error)
        first = int(self._terrain.left)
        end = int(self._terrain.right)
        outcome = -1
        while outcome < 0 and 0 <= x - left < 64 and 0 <= y - top < 64 and first <= x < end:
            if block[(x - left) << 3 | (y - top) >> 3] >> ((y - top) & 7) & 1:
                outcome = 1
            elif x == x1 and y == y1:
                outcome = 0
            elif error < 0:
                x += 1 if across > 0 else -1
                error += 2 * (down if down > 0 else 0 - down)
            else:
                y += 1 if down > 0 else -1
                error -= 2 * (across if across > 0 else 0 - across)
        self.hit_x = x
        self.hit_y = y
        self._error = error
        return outcome

    def _first_row(self, x: int, y: int, from_above: bool) -> int:
        """The first solid row from y on, of the 64 from the top of y's tile, or else _NONE."""
        x += self._terrain.inset
        self._look(self._strip, x >> 3, y >> 3, from_above)
        found = _first_bit(self._strip, (x & 7) << 6 | y & 7)
        return (y & -8) + found if found < 64 else _NONE

    def _look(self, out: bytearray, column: int, row: int, from_above: bool) -> None:
        pack_into("64s" if out is self._strip else "512s", out, 0, b"")  # which clears it
        self._ground.from_above = from_above
        self._ground.paint(out, self._layer, column, row, 8)


@micropython.viper
def _first_bit(strip: ptr8, bit: int) -> int:
    """The row of the first solid pixel from this one down its column, or 64."""
    end = (bit | 63) + 1
    while bit < end and not strip[bit >> 3] >> (bit & 7) & 1:
        bit += 1
    return 64 + bit - end


@micropython.viper
def _ledge_below(strips: ptr8, x: int, y: int) -> int:
    """The row of the nearest ledge's top in column x, from y down, or else _NONE."""
    found = _NONE
    at = 0
    while strips[at + 2] | strips[at + 3]:
        column = x - (strips[at] | strips[at + 1] << 8)
        width = strips[at + 2] | strips[at + 3] << 8
        at += int(STRIP_HEADER)
        if 0 <= column < width:
            row = strips[at + 2 * column] | strips[at + 2 * column + 1] << 8
            if y <= row < found:
                found = row
        at += 2 * width
    return found
