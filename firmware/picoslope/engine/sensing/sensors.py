"""How a disc feels the ground: how far away it is, where it touches, and at what angle.

The methods that run in every tick are viper, which is why they wrap what they read in `int`.
"""

from picoslope.engine.maths.fixed import clamp
from picoslope.engine.maths.trig import HALF, fine_atan2
from picoslope.engine.sensing.disc import (
    BELOW,
    ONE_POINT,
    RADIUS,
    TWO_POINTS,
    find_contact,
    measure_gap,
)
from picoslope.engine.sensing.probes import ON_CORNER, PATH_SIZE, probe
from picoslope.engine.sensing.sweeps import Sweeps
from picoslope.engine.sensing.window import FAR_MARGIN, MARGIN
from picoslope.engine.terrain.base import NO_ANGLE, Terrain
from picoslope.engine.tuning import Tuning
from picoslope.runtime import micropython

TILE = "tile"  # the two ways to find an angle
PROBE = "probe"


class Sensors(Sweeps):
    """A window, and the questions that can be asked of it. All positions are in 1/256 px.

    Each question is given the body's own place, because that decides which one-way ledges are
    solid. Those whose names end in `_at` are given a second place too, and ask about that one.
    """

    def __init__(self, terrain: Terrain, tuning: Tuning, angles: str, radius: int = RADIUS) -> None:
        if angles != TILE and angles != PROBE:
            raise ValueError("angles must be 'tile' or 'probe'")
        Sweeps.__init__(self, terrain, radius)
        self._tuning = tuning
        self._use_tiles = angles == TILE
        self._path = bytearray(PATH_SIZE)
        self.changes_seen = terrain.changes

        # What `feel` found last.
        self.angle = 0  # a fine angle
        self.on_corner = False
        self.material = 0
        self.to_x = 0  # from the disc's centre to the contact
        self.to_y = 0

    def look(self, x: int, y: int, layer: int) -> None:
        """Look afresh, from a body that has been put somewhere, or whose ground has changed."""
        self.layer = layer
        self.changes_seen = self.terrain.changes
        self.paint(x, y, x, y)

    def fits(self, x: int, y: int, layer: int) -> bool:
        """Look afresh, and say whether the body overlaps nothing."""
        self.look(x, y, layer)
        return self.gap_at(x, y, x, y, BELOW, 0) == 0

    def gap(self, x: int, y: int, side: int, reach: int) -> int:
        """How far a disc can move toward `side`, up to `reach`. An overlap is less than 0."""
        return self.gap_at(x, y, x, y, side, reach)

    def gap_at(self, body_x: int, body_y: int, x: int, y: int, side: int, reach: int) -> int:
        self.cover(body_x, body_y, x, y)
        return measure_gap(self._pixels, self.chords, x - self._left, y - self._top, side, reach)

    def touch(self, x: int, y: int, way_x: int, way_y: int, slack: int) -> bool:
        """`feel`, for a caller that needs only `to_x` and `to_y`. It is much quicker."""
        self.cover(x, y, x, y)
        x -= self._left
        y -= self._top
        found = find_contact(self._pixels, x, y, way_x, way_y, self.radius + slack)
        left = (found >> 6 & 63) << 8
        top = (found & 63) << 8
        self.to_x = clamp(x, left, left + 256) - x
        self.to_y = clamp(y, top, top + 256) - y
        return found != 0

    def feel(self, x: int, y: int, way_x: int, way_y: int, slack: int) -> bool:
        """Read the surface within `slack` of a disc that lies most along a direction.

        Returns False if there is none.
        """
        return self.feel_at(x, y, x, y, way_x, way_y, slack)

    @micropython.viper
    def feel_at(
        self, body_x: int, body_y: int, x: int, y: int, way_x: int, way_y: int, slack: int
    ) -> bool:
        across = x - int(self._left)
        down = y - int(self._top)
        if not (  # this is `cover`, written out to save the call
            int(MARGIN) <= across <= int(FAR_MARGIN) and int(MARGIN) <= down <= int(FAR_MARGIN)
        ):
            self.paint(body_x, body_y, x, y)
            across = x - int(self._left)
            down = y - int(self._top)
        pixels = self._pixels
        found = int(find_contact(pixels, across, down, way_x, way_y, int(self.radius) + slack))
        if not found:
            return False
        if found >> 12 == int(TWO_POINTS):
            self._feel_wall(way_x, way_y)
            return True

        pixel = found & 4095
        pixel_x = x - across + (pixel >> 6 << 8)
        pixel_y = y - down + ((pixel & 63) << 8)
        to_x = pixel_x - x if pixel_x > x else pixel_x + 256 - x if pixel_x + 256 < x else 0
        to_y = pixel_y - y if pixel_y > y else pixel_y + 256 - y if pixel_y + 256 < y else 0
        self.to_x = to_x
        self.to_y = to_y
        terrain = self.terrain
        if terrain.has_materials:  # all the way from the body, so that no spring is stepped over
            self.material = terrain.material(body_x + to_x, body_y + to_y, x + to_x, y + to_y)

        angle = int(NO_ANGLE)
        if found >> 12 == int(ONE_POINT) and self._use_tiles:
            angle = int(terrain.tile_angle(self.layer, pixel_x >> 8, pixel_y >> 8))
        if angle == int(NO_ANGLE):  # which a tile says when it holds a corner, or two faces
            distance = self._tuning.probe_distance
            angle = int(probe(pixels, self._path, pixel, across, down, to_x, to_y, distance))
        on_corner = angle > int(HALF)
        self.on_corner = on_corner
        self.angle = angle - int(ON_CORNER) if on_corner else angle
        return True

    def _feel_wall(self, way_x: int, way_y: int) -> None:
        """Two points that are equally in the way act as one wall, square to that way."""
        self.angle = fine_atan2(way_x, way_y)
        self.on_corner = False
        self.material = self.to_x = self.to_y = 0


feel_at = Sensors.feel_at  # for the hottest caller, as with `ride`
