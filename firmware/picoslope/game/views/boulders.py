"""Draws a world's boulders."""

from picoslope.engine.maths.fixed import clamp
from picoslope.engine.maths.trig import FINE, QUARTER, fine_sin
from picoslope.engine.terrain.things import BOULDER, DEADLY
from picoslope.engine.world.boulders import Boulder
from picoslope.engine.world.world import World
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import TYPE_CHECKING, abs, const

if TYPE_CHECKING:
    from picoslope.engine.terrain.thing_records import Things

_BELOW_A_SIGN = const(16)  # a row
_CHASE = const(160)  # px from the middle of the screen


class BouldersView:
    def __init__(self, sprites: dict[str, bytes], things: "Things") -> None:
        self._boulders = [
            sprites[("deadly" if thing.flags & DEADLY else "boulder") + str(thing.width >> 1)]
            for thing in things
            if thing.kind == BOULDER
        ]

    def draw(self, frame: bytearray, world: World, left: int, top: int) -> None:
        boulder = world.all_boulders.first
        while boulder is not None:
            self._draw_boulder(frame, boulder, left, top)
            boulder = boulder.next_near

    def _draw_boulder(self, frame: bytearray, boulder: Boulder, left: int, top: int) -> None:
        body = boulder.body
        radius = body.radius
        x = ((body.x + 128) >> 8) - left
        y = ((body.y + 128) >> 8) - top
        if boulder.deadly and body.vx and abs(x - (WIDTH >> 1)) < _CHASE:
            # A chaser keeps half in view, as the camera looks ahead, and keeps clear of any sign.
            y = clamp(y, 0 if 0 <= x <= WIDTH else _BELOW_A_SIGN, HEIGHT)
            x = clamp(x, 0, WIDTH)
        if -radius <= x <= WIDTH + radius and -radius <= y <= HEIGHT + radius:
            draw_sprite(frame, self._boulders[boulder.number], x - radius, y - radius, 1)
            if radius > 3:
                turn = body.x // (6 * radius) * FINE  # a radian is 256 / 6 binary degrees
                x += (fine_sin(turn + QUARTER) * radius + 16384) >> 15
                y += (fine_sin(turn) * radius + 16384) >> 15
                fill_box(frame, x - 1, y - 1, x + 1, y + 1, 0 if boulder.deadly else 1)
