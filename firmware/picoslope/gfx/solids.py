"""Draws a world's moving ground. Each kind has a pattern, so that a player can tell them apart."""

from picoslope.engine.terrain.base import FULL_SIZE
from picoslope.engine.terrain.things import BREAKABLE, CRUMBLING
from picoslope.engine.world.things.rows import BOX_WIDTH, FLAGS, KIND, PRESENT, RIGHT, ROW, SHIVERS
from picoslope.gfx.frame import WIDTH, check_frame
from picoslope.runtime import TYPE_CHECKING, micropython, ptr32

if TYPE_CHECKING:
    from picoslope.engine.world.world import World

# Tiles: a byte for each column, with the top pixel in bit 0.
_PLAIN = b"\xff" * 8
_CRACKED = b"\xff\xdf\xfb\xbd\xfe\xf7\x6f\xff"
_BRICKS = b"\x77\x77\x77\x70\x77\x77\x77\x07"
_PERFORATED = b"\xff\xdd\xff\x77\xff\xdd\xff\x77"


def draw_solids(
    frame: bytearray, world: "World", left: int, top: int, zoom: int = FULL_SIZE
) -> None:
    """Draw them, and any wind, over a view whose top left is pixel (left, top)."""
    check_frame(frame, zoom)
    _draw(frame, world, left, top, zoom, _PLAIN)


def draw_perforated(frame: bytearray, world: "World", left: int, top: int, zoom: int) -> None:
    """The same with holes in place of plain ground, so that none of it looks like scenery."""
    _draw(frame, world, left, top, zoom, _PERFORATED)


@micropython.viper
def _draw(frame: object, world: object, left: int, top: int, zoom: int, usual: object) -> int:
    awake = world.awake  # type: ignore[attr-defined]
    rows = ptr32(awake.rows)
    end = int(awake.end)
    at = 0
    while at < end:
        flags = rows[at + int(FLAGS)]
        right = rows[at + int(RIGHT)] - left
        if (
            flags & int(PRESENT) != 0
            and right >= 0
            and (right - rows[at + int(BOX_WIDTH)]) * zoom >> 5 < int(WIDTH)
        ):
            kind = rows[at + int(KIND)]
            pattern = (
                _CRACKED if kind == int(CRUMBLING) else _BRICKS if kind == int(BREAKABLE) else usual
            )
            corner = left - int(FULL_SIZE) // zoom if flags & int(SHIVERS) else left
            awake.kinds[kind].paint(frame, at, corner, top, WIDTH, 1, WIDTH, pattern, zoom)
        at += int(ROW)
    return 0
