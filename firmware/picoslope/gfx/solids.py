"""Draws a world's moving ground. Each kind has a pattern, so that a player can tell them apart."""

from picoslope.engine.terrain.things import BREAKABLE, CRUMBLING
from picoslope.gfx.frame import WIDTH, check_frame
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.engine.world.world import World

# Tiles: a byte for each column, with the top pixel in bit 0.
_PLAIN = b"\xff" * 8
_CRACKED = b"\xff\xdf\xfb\xbd\xfe\xf7\x6f\xff"
_BRICKS = b"\x77\x77\x77\x70\x77\x77\x77\x07"


def draw_solids(frame: bytearray, world: "World", left: int, top: int) -> None:
    """Draw them over a view whose top left is pixel (left, top)."""
    check_frame(frame)
    solids = world.near_solids
    for at in range(solids.count):
        solid = solids.awake[at]
        if solid.present and -solid.width <= solid.left - left < WIDTH:
            kind = solid.kind
            pattern = _CRACKED if kind == CRUMBLING else _BRICKS if kind == BREAKABLE else _PLAIN
            solid.paint(frame, left - solid.shiver, top, WIDTH, 1, WIDTH, pattern)
