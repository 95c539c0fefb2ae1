"""What the player sees and hears of a level's moving things. Only a level with some loads this."""

from picoslope.engine.events import BOWLED, BUMPED, CRUMBLED, SMASHED, STOMPED
from picoslope.engine.maths.fixed import clamp
from picoslope.engine.maths.trig import cos, sin
from picoslope.engine.world.boulders import Boulder
from picoslope.engine.world.world import World
from picoslope.game import sound as sounds
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box
from picoslope.gfx.solids import draw_solids
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import abs, const, micropython

_SIZE = const(8)  # px, of a creature's picture
_FALL_TICKS = const(40)  # for which a beaten creature is shown
_CHASE = const(160)  # px from the middle of the screen


class ThingsView:
    def __init__(self, sprites: dict[str, bytes], sound: sounds.Sound, world: World) -> None:
        self._world = world
        self._sound = sound
        self._creatures = []  # two pictures for each, which those of one kind and size share
        made: dict[tuple[str, int, int], list[bytes]] = {}
        for creature in world.creatures:
            look = name, width, height = (
                "flier" if creature.flies else "walker", creature.width, creature.height
            )  # fmt: skip
            if look not in made:
                made[look] = [_stretch(sprites[name + step], width, height) for step in "01"]
            self._creatures.append(made[look])
        self._boulders = [
            sprites[("deadly" if boulder.deadly else "boulder") + str(boulder.body.radius)]
            for boulder in world.boulders
        ]

    def announce(self, events: int) -> None:
        if events & SMASHED:
            self._sound.play(sounds.SMASH)
        elif events & (BOWLED | STOMPED):
            self._sound.play(sounds.BOWL)
        elif events & CRUMBLED:
            self._sound.play(sounds.CRUMBLE)
        elif events & BUMPED:
            self._sound.play(sounds.LAND)

    def draw(self, frame: bytearray, left: int, top: int) -> None:
        world = self._world
        draw_solids(frame, world, left, top)
        boulder = world.first_boulder
        while boulder is not None:
            self._draw_boulder(frame, boulder, left, top)
            boulder = boulder.next_near
        self._draw_creatures(frame, left, top, world.tick >> 3 & 1)

    def _draw_boulder(self, frame: bytearray, boulder: Boulder, left: int, top: int) -> None:
        body = boulder.body
        radius = body.radius
        x = ((body.x + 128) >> 8) - left
        y = ((body.y + 128) >> 8) - top
        if boulder.deadly and body.vx and abs(x - (WIDTH >> 1)) < _CHASE:
            x = clamp(x, 0, WIDTH)  # a chaser keeps half in view, as the camera looks ahead
            y = clamp(y, 0, HEIGHT)
        if -radius <= x <= WIDTH + radius and -radius <= y <= HEIGHT + radius:
            draw_sprite(frame, self._boulders[boulder.index], x - radius, y - radius, 1)
            if radius > 3:
                turn = body.x // (6 * radius)  # in binary degrees, of which a radian is 256 / 6
                x += (cos(turn) * radius + 16384) >> 15
                y += (sin(turn) * radius + 16384) >> 15
                fill_box(frame, x - 1, y - 1, x + 1, y + 1, 0 if boulder.deadly else 1)

    @micropython.viper
    def _draw_creatures(self, frame: object, left: int, top: int, step: int) -> int:
        creatures = self._world.near_creatures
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
