"""Draws a world's creatures."""

from picoslope.engine.terrain.thing_records import Things
from picoslope.engine.terrain.things import CREATURE, FLIES
from picoslope.engine.world.creatures import BEATEN
from picoslope.engine.world.things.paths import GOES_LEFT
from picoslope.engine.world.things.rows import (
    BOTTOM,
    BOX_HEIGHT,
    BOX_WIDTH,
    INDEX,
    KIND,
    OWN,
    RIGHT,
    ROW,
)
from picoslope.gfx.frame import WIDTH
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import const, micropython, ptr32

_SIZE = const(8)  # px, of a creature's picture
_FALL_TICKS = const(40)  # for which a beaten creature is shown


class CreaturesView:
    def __init__(self, sprites: dict[str, bytes], things: Things) -> None:
        self._pictures: list[object] = []  # two for each, which those of one kind and size share
        made: dict[tuple[str, int, int], list[bytes]] = {}
        for thing in things:
            look = name, width, height = (
                "flier" if thing.flags & FLIES else "walker", thing.width, thing.height
            )  # fmt: skip
            if thing.kind == CREATURE and look not in made:
                made[look] = [_stretch(sprites[name + step], width, height) for step in "01"]
            self._pictures.append(made.get(look))

    @micropython.viper
    def draw(self, frame: object, world: object, left: int, top: int) -> int:
        awake = world.awake  # type: ignore[attr-defined]
        rows = ptr32(awake.rows)
        step = int(awake.tick) >> 3 & 1
        end = int(awake.end)
        at = 0
        while at < end:
            # One that is beaten is knocked up and away, and falls.
            beaten = rows[at + int(OWN) + int(BEATEN)]
            if rows[at + int(KIND)] == int(CREATURE) and beaten < _FALL_TICKS:
                facing = 1 - 2 * rows[at + int(OWN) + int(GOES_LEFT)]
                width = rows[at + int(BOX_WIDTH)]
                x = rows[at + int(RIGHT)] - width - left + facing * beaten
                if 0 - width <= x <= int(WIDTH):
                    y = rows[at + int(BOTTOM)] - rows[at + int(BOX_HEIGHT)] - top
                    picture = self._pictures[rows[at + int(INDEX)]][step]
                    draw_sprite(frame, picture, x, y + (beaten * (beaten - 20) >> 4), facing)
            at += int(ROW)
        return 0


def _stretch(sprite: bytes, width: int, height: int) -> bytes:
    """A creature's picture, at the size of its box. Each keeps its outline of one pixel."""
    if width == height == _SIZE:
        return sprite
    pages = (height + 9) >> 3
    stretched = bytearray(2 + 2 * (width + 2) * pages)
    stretched[0] = width + 2
    stretched[1] = pages
    for x in range(width + 2):
        for y in range(height + 2):
            column = _source(x, width)
            row = _source(y, height)
            for part in range(2):  # the pixel, and then its mask
                bit = sprite[2 + 2 * (column * sprite[1] + (row >> 3)) + part] >> (row & 7) & 1
                stretched[2 + 2 * (x * pages + (y >> 3)) + part] |= bit << (y & 7)
    return bytes(stretched)


def _source(at: int, size: int) -> int:
    return 0 if at == 0 else _SIZE + 1 if at > size else (2 * at - 1) * _SIZE // (2 * size) + 1
