"""Draws a world's boulders."""

from picoslope.engine.maths.fixed import clamp
from picoslope.engine.maths.trig import FINE, QUARTER, fine_sin
from picoslope.engine.terrain.things import BOULDER, DEADLY
from picoslope.engine.world.world import World
from picoslope.game.views.marks import SMALL_ZOOM
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box
from picoslope.gfx.sprites import draw_picture
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from picoslope.engine.terrain.thing_records import Things

_BELOW_A_SIGN = const(16)  # a row
_CHASE = const(96)  # px beyond the sides of the screen


class BouldersView:
    def __init__(self, sprites: dict[str, bytes], things: "Things") -> None:
        self._pictures = []  # two for each: at full size, and at half
        for thing in things:
            if thing.kind == BOULDER:
                name = "deadly" if thing.flags & DEADLY else "boulder"
                radius = thing.width >> 1
                self._pictures += [sprites[name + str(it)] for it in (radius, radius + 3 >> 1)]

    def draw(self, frame: bytearray, world: World, left: int, top: int, zoom: int) -> None:
        is_small = zoom < SMALL_ZOOM
        for boulder in world.all_boulders.members:
            body = boulder.body
            x = ((body.x + 128 >> 8) - left) * zoom >> 5
            if not -_CHASE < x < WIDTH + _CHASE or boulder.number < 0:
                continue
            picture = self._pictures[2 * boulder.number + is_small]
            radius = (picture[0] >> 1) - 1
            y = ((body.y + 128 >> 8) - top) * zoom >> 5
            y -= radius - (body.radius >> is_small)  # a small picture is larger than life
            if boulder.deadly and body.vx and not boulder.is_waiting:
                # A chaser keeps half in view, as the camera looks ahead, and clear of any sign.
                y = clamp(y, 0 if 0 <= x <= WIDTH else _BELOW_A_SIGN, HEIGHT)
                x = clamp(x, 0, WIDTH)
            if -radius <= x <= WIDTH + radius and -radius <= y <= HEIGHT + radius:
                draw_picture(frame, picture, 0, x - radius, y - radius, 1)
                if radius > 3 and not is_small:
                    turn = body.x // (6 * body.radius) * FINE  # a radian is 256 / 6 binary degrees
                    x += (fine_sin(turn + QUARTER) * radius + 16384) >> 15
                    y += (fine_sin(turn) * radius + 16384) >> 15
                    fill_box(frame, x - 1, y - 1, x + 1, y + 1, 0 if boulder.deadly else 1)
