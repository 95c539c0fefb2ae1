"""How a body feels the ground: how far away it is, where it touches, and at what angle."""

from picoslope.engine.disc import (
    CHORDS,
    NOTHING,
    ONE_POINT,
    TWO_POINTS,
    find_contact,
    measure_gap,
)
from picoslope.engine.fixed import clamp
from picoslope.engine.ledges import paint_ledges
from picoslope.engine.native import TYPE_CHECKING, const, len, micropython, ptr8
from picoslope.engine.probes import ON_CORNER, PATH_SIZE, probe
from picoslope.engine.sweeps import ride, sweep
from picoslope.engine.terrain import NO_ANGLE, Terrain
from picoslope.engine.trig import HALF, fine_atan2

if TYPE_CHECKING:
    from picoslope.engine.body import Body

TILE = "tile"  # the two ways to find an angle
PROBE = "probe"

# Painting the window is the dearest thing here, so it moves only when a reading would otherwise
# reach past its edge.
_SIZE = const(64 * 256)
_MARGIN = const(24 * 256)  # round the centre: the radius, and the longest probe or fastest tick
_LAST = const(_SIZE - _MARGIN)
_NOWHERE = const(-(1 << 29))


@micropython.viper
def _fill_columns(window: ptr8, start: int, end: int) -> int:
    for at in range(start * 8, end * 8):
        window[at] = 255
    return 0


@micropython.viper
def _slide(edge: int, centre: int) -> int:
    """Where the window's left or top edge goes: on a tile's, leaving the most room ahead."""
    if centre - edge > _LAST:
        return (centre - _MARGIN) >> 11 << 11
    if centre - edge < _MARGIN:
        return ((centre + _MARGIN + 2047) >> 11 << 11) - _SIZE
    return edge


class Sensors:
    """One body's window on a terrain. All positions are in 1/256 px."""

    def __init__(self, body: "Body", terrain: Terrain, angles: str) -> None:
        if angles != TILE and angles != PROBE:
            raise ValueError("angles must be 'tile' or 'probe'")
        self.terrain = terrain
        self._body = body  # its layer and its place decide what is solid
        self._use_tiles = angles == TILE
        self._window = bytearray(512)
        self._left = self._top = _NOWHERE
        self.near_ledge = 0
        self._pixel = bytearray(2)
        self._path = bytearray(PATH_SIZE)

        # What `feel` found last.
        self.angle = 0  # fine
        self.on_corner = False
        self.material = 0
        self.to_x = 0  # from the disc's centre to the contact
        self.to_y = 0

    def gap(self, x: int, y: int, side: int, reach: int) -> int:
        """How far a disc at (x, y) can move toward `side`, up to `reach`. An overlap is < 0."""
        self._cover(x, y)
        return measure_gap(self._window, CHORDS, x - self._left, y - self._top, side, reach)

    def sweep(self, x: int, y: int, vx: int, vy: int, time: int) -> int:
        """For how much of `time` (in 1/256 tick) a disc can fly from (x, y) and touch nothing."""
        self._cover(x, y)
        return sweep(self._window, CHORDS, x - self._left, y - self._top, vx, vy, time)

    def ride(self, x: int, y: int, dx: int, dy: int, hops: int, side: int, lift: int) -> int:
        """`sweeps.ride`, from (x, y)."""
        self._cover(x, y)
        return ride(self._window, CHORDS, x - self._left, y - self._top, dx, dy, hops, side, lift)

    @micropython.native
    def feel(self, x: int, y: int, way_x: int, way_y: int, slack: int) -> bool:
        """Read the surface within `slack` of a disc at (x, y) that lies most along a direction.

        Returns False if there is none.
        """
        self._cover(x, y)
        local_x = x - self._left
        local_y = y - self._top
        pixel = self._pixel
        found = find_contact(self._window, local_x, local_y, way_x, way_y, slack, pixel)
        if found == NOTHING:
            return False
        if found == TWO_POINTS:
            self.angle = fine_atan2(way_x, way_y)
            self.on_corner = False
            self.material = self.to_x = self.to_y = 0
            return True

        column = pixel[0]
        row = pixel[1]
        self.to_x = to_x = clamp(local_x, column << 8, (column + 1) << 8) - local_x
        self.to_y = to_y = clamp(local_y, row << 8, (row + 1) << 8) - local_y
        body = self._body
        terrain = self.terrain
        if terrain.has_materials:  # all the way from the body, so that no spring is stepped over
            self.material = terrain.material(body.x + to_x, body.y + to_y, x + to_x, y + to_y)
        angle = NO_ANGLE
        if self._use_tiles and found == ONE_POINT:
            angle = terrain.tile_angle(
                body.layer, (self._left >> 8) + column, (self._top >> 8) + row
            )
        if angle == NO_ANGLE:  # which a tile says when it holds a corner, or two faces
            distance = body.tuning.probe_distance
            angle = probe(self._window, self._path, column << 6 | row, local_x, local_y, distance)
        self.on_corner = on_corner = angle > HALF
        self.angle = angle - ON_CORNER if on_corner else angle
        return True

    def is_solid(self, x: int, y: int) -> bool:
        """Whether a pixel is solid. Here x and y are whole pixels."""
        self.look(x << 8, y << 8)
        bit = (x - (self._left >> 8)) << 6 | (y - (self._top >> 8))
        return self._window[bit >> 3] >> (bit & 7) & 1 == 1

    @micropython.native
    def _cover(self, x: int, y: int) -> None:
        if not (_MARGIN <= x - self._left <= _LAST and _MARGIN <= y - self._top <= _LAST):
            self.look(x, y)

    @micropython.native
    def look(self, x: int, y: int) -> None:
        """Paint the window round a point: the terrain, the map's side walls, and the ledges."""
        terrain = self.terrain
        window = self._window
        body = self._body
        inset = terrain.inset
        self._left = _slide(self._left + (inset << 8), x + (inset << 8)) - (inset << 8)
        self._top = _slide(self._top, y)
        left = self._left >> 8
        top = self._top >> 8
        terrain.paint(window, body.layer, (left + inset) >> 3, top >> 3, 8)
        if left < terrain.left:
            _fill_columns(window, 0, clamp(terrain.left - left, 0, 64))
        if left + 64 > terrain.right:
            _fill_columns(window, clamp(terrain.right - left, 0, 64), 64)
        ledges = terrain.ledges
        if ledges is not None:
            self.near_ledge = paint_ledges(
                window, left, top, ledges, len(ledges), CHORDS, body.x, body.y
            )
