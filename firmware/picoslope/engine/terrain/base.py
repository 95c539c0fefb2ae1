"""What a body and the renderer need from the ground.

A terrain has one duty: to paint a picture of itself on request. A body feels its way through a
small picture of its surroundings, and the renderer scrolls a larger one onto the screen, so
neither knows whether the ground is a tile map or an array of heights.
"""

from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from picoslope.engine.terrain.ledges import Ledges

# Planes: pictures of the same place that differ in what they count as solid.
LAYER_0 = const(0)  # what a body collides with; loops need two layers
LAYER_1 = const(1)
PICTURE = const(2)  # what the player sees

# What the ground under a contact is made of, as bits.
ICE = const(1)
SPRING = const(2)
BOOST = const(4)
OWNER = const(3)  # from this bit up, it is 1 more than the index of a thing whose ground it is

# A *zoom* is how many pixels of a picture 32 px of the ground take. It is from HALF_SIZE up.
FULL_SIZE = const(32)
HALF_SIZE = const(16)

NO_ANGLE = const(0x7FFF)  # the tile does not know: ask the pixels


class Terrain:
    """Solid pixels from column `left` to just before `right`, and from row 0 to `height`.

    The sides are walls of any height, the top is open, and below the bottom a body is lost.
    """

    def __init__(self, width: int, height: int) -> None:
        self.left = 0
        self.right = width
        self.height = height
        self.inset = 0  # column 0 of the pixels is this far into column 0 of the tiles
        self.ledges: Ledges | None = None  # one-way ground
        self.half: Terrain | None = None  # its PICTURE at half size, if it has one
        self.has_materials = False
        self.has_gates = False
        self.has_hazards = False
        self.changes = 0  # counts up when the ground moves, so that bodies look again
        self.serial = 0  # a number of its own if it never changes, so that a picture can be kept
        self.chord_tables: dict[
            int, bytearray
        ] = {}  # its boulders', by radius: see sensing/disc.py

    def paint(self, out: bytearray, plane: int, column: int, row: int, size: int) -> None:
        """Paint a block of 8×8 tiles, `size` tiles tall, whose top left tile is (`column`, `row`).

        `out` takes `size` bytes for each column of pixels, from the top down, and its length
        sets the block's width. A byte is 8 pixels, with the top one in bit 0; 1 is solid.
        It must be all zeros to begin with, because air need not be painted.
        """
        raise NotImplementedError

    def tile_angle(self, layer: int, x: int, y: int) -> int:
        """The fine angle stored with the tile that holds pixel (x, y), or NO_ANGLE."""
        return NO_ANGLE

    def material(self, x0: int, y0: int, x1: int, y1: int) -> int:
        """ICE, SPRING and BOOST for the ground in the box between two points, in 1/256 px."""
        return 0

    def hazard_in(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        """Whether a hazard lies in the box between two points, in 1/256 px. Bodies ignore them."""
        return False

    def crosses_gate(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        """Whether a gate between the layers lies in the box between two points, in 1/256 px."""
        return False
