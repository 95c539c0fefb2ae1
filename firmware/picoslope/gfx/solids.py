"""Draws a world's moving ground. Each kind has a pattern, so that a player can tell them apart."""

from picoslope.engine.world.things.rows import BOX_WIDTH, FLAGS, KIND, PRESENT, RIGHT, ROW, SHIVERS
from picoslope.gfx.frame import WIDTH, check_frame
from picoslope.runtime import TYPE_CHECKING, micropython, ptr32

if TYPE_CHECKING:
    from picoslope.engine.world.world import World

# Tiles: a byte for each column, with the top pixel in bit 0.
_PLAIN = b"\xff" * 8
_CRACKED = b"\xff\xdf\xfb\xbd\xfe\xf7\x6f\xff"
_BRICKS = b"\x77\x77\x77\x70\x77\x77\x77\x07"
_PATTERNS = (_PLAIN, _PLAIN, _CRACKED, _BRICKS) + (_PLAIN,) * 5  # by kind


def draw_solids(frame: bytearray, world: "World", left: int, top: int) -> None:
    """Draw them, and any wind, over a view whose top left is pixel (left, top)."""
    check_frame(frame)
    awake = world.awake
    _draw(frame, awake.rows, awake.end, awake.kinds, left, top)


@micropython.viper
def _draw(frame: object, rows: ptr32, end: int, kinds: object, left: int, top: int) -> int:
    at = 0
    while at < end:
        flags = rows[at + int(FLAGS)]
        right = rows[at + int(RIGHT)] - left
        if (
            flags & int(PRESENT) != 0
            and right >= 0
            and right < int(WIDTH) + rows[at + int(BOX_WIDTH)]
        ):
            kind = rows[at + int(KIND)]
            pattern = _PATTERNS[kind]
            corner = left - 1 if flags & int(SHIVERS) else left
            kinds[kind].paint(frame, at, corner, top, WIDTH, 1, WIDTH, pattern)  # type: ignore[index]
        at += int(ROW)
    return 0
