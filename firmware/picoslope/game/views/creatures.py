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
from picoslope.game.views.marks import SMALL_ZOOM
from picoslope.gfx.frame import WIDTH
from picoslope.gfx.sprites import draw_picture
from picoslope.runtime import const, micropython, ptr32

_FALL_TICKS = const(40)  # for which a beaten creature is shown


class CreaturesView:
    def __init__(self, sprites: dict[str, bytes], things: Things) -> None:
        self._pictures: list[object] = []  # four for each, which those of one kind and size share
        made: dict[tuple[str, int, int], list[bytes]] = {}
        for thing in things:
            look = name, width, height = (
                "flier" if thing.flags & FLIES else "walker", thing.width, thing.height
            )  # fmt: skip
            if thing.kind == CREATURE and look not in made:
                made[look] = [_stretch(sprites[name + step], width, height) for step in "01"] + [
                    _stretch(sprites["small_" + name + step], width + 4 >> 1, height + 4 >> 1)
                    for step in "01"
                ]
            self._pictures.append(made.get(look))

    @micropython.viper
    def draw(self, frame: object, world: object, left: int, top: int, zoom: int) -> int:
        awake = world.awake  # type: ignore[attr-defined]
        rows = ptr32(awake.rows)
        small = (
            1 if zoom < int(SMALL_ZOOM) else 0
        )  # its picture is a pixel larger than life all round
        step = 2 * small + (int(awake.tick) >> 3 & 1)
        end = int(awake.end)
        at = 0
        while at < end:
            # One that is beaten is knocked up and away, and falls.
            beaten = rows[at + int(OWN) + int(BEATEN)]
            if rows[at + int(KIND)] == int(CREATURE) and beaten < _FALL_TICKS:
                facing = 1 - 2 * rows[at + int(OWN) + int(GOES_LEFT)]
                width = rows[at + int(BOX_WIDTH)]
                x = ((rows[at + int(RIGHT)] - width - left + facing * beaten) * zoom >> 5) - small
                if 0 - width <= x <= int(WIDTH):
                    y = rows[at + int(BOTTOM)] - rows[at + int(BOX_HEIGHT)] - top
                    y = ((y + (beaten * (beaten - 20) >> 4)) * zoom >> 5) - 2 * small
                    draw_picture(
                        frame, self._pictures[rows[at + int(INDEX)]][step], 0, x, y, facing
                    )
            at += int(ROW)
        return 0


def _stretch(sprite: bytes, width: int, height: int) -> bytes:
    """A creature's picture, at the size of its box. Each keeps its outline of one pixel."""
    side = sprite[0] - 2
    if width == height == side:
        return sprite
    pages = (height + 9) >> 3
    stretched = bytearray(2 + 2 * (width + 2) * pages)
    stretched[0] = width + 2
    stretched[1] = pages
    for x in range(width + 2):
        for y in range(height + 2):
            column = _source(x, width, side)
            row = _source(y, height, side)
            for part in range(2):  # the pixel, and then its mask
                bit = sprite[2 + 2 * (column * sprite[1] + (row >> 3)) + part] >> (row & 7) & 1
                stretched[2 + 2 * (x * pages + (y >> 3)) + part] |= bit << (y & 7)
    return bytes(stretched)


def _source(at: int, size: int, side: int) -> int:
    return 0 if at == 0 else side + 1 if at > size else (2 * at - 1) * side // (2 * size) + 1
