"""How a body feels the ground: how far away it is, where it touches, and at what angle."""

from picoslope.engine.disc import (
    CHORDS,
    NOTHING,
    ONE_POINT,
    TWO_POINTS,
    find_contact,
    measure_gap,
)
from picoslope.engine.ledges import paint_ledges
from picoslope.engine.native import const, micropython, ptr8
from picoslope.engine.probes import Probes
from picoslope.engine.terrain import LAYER_0, NO_ANGLE, Terrain
from picoslope.engine.trig import fine_atan2
from picoslope.engine.tuning import Tuning

TILE = "tile"  # the two ways to find an angle
PROBE = "probe"

# The window has at least 28 px on each side of the point that it was painted round. The radius
# and the longest probe take 24 of them, which leaves 4 to move in before painting it again.
_MARGIN = const(28 * 256)
_STRAY = const(4 * 256)


@micropython.viper
def _fill_columns(window: ptr8, start: int, end: int) -> int:
    for at in range(start * 8, end * 8):
        window[at] = 255
    return 0


class Sensors:
    """One body's window on a terrain. All positions are in 1/256 px."""

    def __init__(self, terrain: Terrain, tuning: Tuning, angles: str) -> None:
        if angles != TILE and angles != PROBE:
            raise ValueError("angles must be 'tile' or 'probe'")
        self.terrain = terrain
        self.tuning = tuning
        self.angles = angles
        self.layer = LAYER_0
        self.body_x = 0  # where the body is, which decides the ledges that hold it
        self.body_y = 0
        self.stale = True  # set this to have the window painted again

        # What `feel` found last.
        self.angle = 0  # fine
        self.on_corner = False
        self.material = 0
        self.to_x = 0  # from the disc's centre to the contact
        self.to_y = 0

        self._window = bytearray(512)
        self._pixel = bytearray(2)
        self._probes = Probes()
        self._middle_x = self._middle_y = self._left = self._top = 0

    def gap(self, x: int, y: int, side: int, reach: int) -> int:
        """How far a disc at (x, y) can move toward `side`, up to `reach`; negative if it overlaps."""
        if self.stale or abs(x - self._middle_x) > _STRAY or abs(y - self._middle_y) > _STRAY:
            self._look(x, y)
        return measure_gap(self._window, CHORDS, x - self._left, y - self._top, side, reach)

    def feel(self, x: int, y: int, way_x: int, way_y: int, slack: int) -> bool:
        """Read the surface within `slack` of a disc at (x, y) that lies most along a direction.

        Returns False if there is none.
        """
        if self.stale or abs(x - self._middle_x) > _STRAY or abs(y - self._middle_y) > _STRAY:
            self._look(x, y)
        window = self._window
        local_x = x - self._left
        local_y = y - self._top
        found = find_contact(window, local_x, local_y, way_x, way_y, slack, self._pixel)
        if found == NOTHING:
            return False
        self.on_corner = False
        if found == TWO_POINTS:
            self.angle = fine_atan2(way_x, way_y)
            self.material = self.to_x = self.to_y = 0
            return True

        column = self._pixel[0]
        row = self._pixel[1]
        self.to_x = to_x = min(max(local_x, column << 8), (column + 1) << 8) - local_x
        self.to_y = to_y = min(max(local_y, row << 8), (row + 1) << 8) - local_y
        self.material = self.terrain.material(x + to_x, y + to_y)
        angle = NO_ANGLE
        if found == ONE_POINT and self.angles == TILE:
            angle = self.terrain.tile_angle(
                self.layer, (self._left >> 8) + column, (self._top >> 8) + row
            )
        if angle == NO_ANGLE:  # which a tile says when it holds a corner, or two faces
            angle = self._probes.read(
                window, column << 6 | row, local_x + to_x, local_y + to_y, to_x, to_y,
                self.tuning.probe_distance,
            )  # fmt: skip
            self.on_corner = self._probes.on_corner
        self.angle = angle
        return True

    def is_solid(self, x: int, y: int) -> bool:
        """Whether a pixel is solid. Here x and y are whole pixels."""
        self._look(x << 8, y << 8)
        bit = (x - (self._left >> 8)) << 6 | (y - (self._top >> 8))
        return self._window[bit >> 3] >> (bit & 7) & 1 == 1

    def _look(self, x: int, y: int) -> None:
        """Paint the window round a point: the terrain, the map's side walls, and the ledges."""
        terrain = self.terrain
        window = self._window
        left = ((x - _MARGIN) >> 11) << 3
        top = ((y - _MARGIN) >> 11) << 3
        terrain.paint(window, self.layer, left >> 3, top >> 3, 8)
        if left < terrain.left:
            _fill_columns(window, 0, min(terrain.left - left, 64))
        if left + 64 > terrain.right:
            _fill_columns(window, max(terrain.right - left, 0), 64)
        ledges = terrain.ledges
        if ledges is not None:
            paint_ledges(window, left, top, ledges, len(ledges), CHORDS, self.body_x, self.body_y)
        self._middle_x = x
        self._middle_y = y
        self._left = left << 8
        self._top = top << 8
        self.stale = False
