"""Draws a world's creatures."""

from picoslope.engine.terrain.things import CREATURE, FLIES
from picoslope.gfx.frame import WIDTH
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import TYPE_CHECKING, const, micropython

if TYPE_CHECKING:
    from collections.abc import Iterator

    from picoslope.engine.terrain.things import Thing

_SIZE = const(8)  # px, of a creature's picture
_FALL_TICKS = const(40)  # for which a beaten creature is shown


class CreaturesView:
    def __init__(self, sprites: dict[str, bytes], things: "Iterator[Thing]") -> None:
        self._creatures = []  # two pictures for each, which those of one kind and size share
        made: dict[tuple[str, int, int], list[bytes]] = {}
        for thing in things:
            if thing.kind != CREATURE:
                continue
            look = name, width, height = (
                "flier" if thing.flags & FLIES else "walker", thing.width, thing.height
            )  # fmt: skip
            if look not in made:
                made[look] = [_stretch(sprites[name + step], width, height) for step in "01"]
            self._creatures.append(made[look])

    @micropython.viper
    def draw(self, frame: object, world: object, left: int, top: int) -> int:
        step = int(world.tick) >> 3 & 1  # type: ignore[attr-defined]
        creatures = world.near_creatures  # type: ignore[attr-defined]
        for at in range(int(creatures.count)):
            creature = creatures.awake[at]
            beaten = int(creature.beaten)  # if it is, it is knocked up and away, and falls
            facing = int(creature.facing)
            x = int(creature.left) - left + facing * beaten
            width = int(creature.width)
            if beaten < _FALL_TICKS and 0 - width <= x <= int(WIDTH):
                pictures = self._creatures[int(creature.index)]
                y = int(creature.top) - top + (beaten * (beaten - 20) >> 4)
                draw_sprite(frame, pictures[step], x, y, facing)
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
