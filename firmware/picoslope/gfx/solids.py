"""Draws a world's moving ground. Each kind has a pattern, so that a player can tell them apart."""

from picoslope.engine.terrain.things import BREAKABLE, CRUMBLING, MOVER, SEESAW
from picoslope.gfx.frame import WIDTH, check_frame
from picoslope.runtime import TYPE_CHECKING, micropython

if TYPE_CHECKING:
    from picoslope.engine.world.world import World

# Tiles: a byte for each column, with the top pixel in bit 0.
_PLAIN = b"\xff" * 8
_CRACKED = b"\xff\xdf\xfb\xbd\xfe\xf7\x6f\xff"
_BRICKS = b"\x77\x77\x77\x70\x77\x77\x77\x07"
_PATTERNS = {MOVER: _PLAIN, SEESAW: _PLAIN, CRUMBLING: _CRACKED, BREAKABLE: _BRICKS}


def draw_solids(frame: bytearray, world: "World", left: int, top: int) -> None:
    """Draw them over a view whose top left is pixel (left, top)."""
    check_frame(frame)
    solids = world.near_solids
    _draw(frame, solids.awake, solids.count, left, top)


@micropython.viper
def _draw(frame: object, solids: object, count: int, left: int, top: int) -> int:
    for at in range(count):
        solid = solids[at]  # type: ignore[index]
        across = int(solid.left) - left
        if across < int(WIDTH) and across + int(solid.width) >= 0 and solid.present:
            pattern = _PATTERNS[int(solid.kind)]
            solid.paint(frame, left - int(solid.shiver), top, WIDTH, 1, WIDTH, pattern)
    return 0
