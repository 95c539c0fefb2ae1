"""The armadillo: how it moves, and which frame shows it."""

from art import Art

from picoslope.engine import AIR, Body, Tuning, World
from picoslope.gfx import draw_sprite

RADIUS = 8  # px
# It is twice the usual size, so it walks faster and jumps higher: 28 px. It does not glide, and
# it weighs no more as a ball than on foot.
TUNING = Tuning(walk_speed=336, gravity=36, jump_speed=720, air_accel=20, glide_lift=0, dive=0)


class Hero:
    def __init__(self, world: World, art: Art) -> None:
        self.body = Body(world.terrain, TUNING, radius=RADIUS)
        world.add(self.body)
        self.art = art
        self.dazed = 0  # the ticks until it tries again, after a mishap

    def touches(self, mark: tuple[int, ...]) -> bool:
        _, left, top, width, height = mark
        x, y = self.body.x >> 8, self.body.y >> 8  # a body's place is in 1/256 px
        return -RADIUS < x - left < width + RADIUS and -RADIUS < y - top < height + RADIUS

    def draw(self, frame: bytearray, left: int, top: int, tick: int) -> None:
        body, art = self.body, self.art
        x, y = body.x >> 8, body.y >> 8
        if self.dazed:
            sprite = art.hurt
        elif body.tucked:
            sprite = art.ball.at(x * body.facing)
        elif body.state == AIR:
            sprite = art.rising if body.vy < 0 else art.falling
        else:
            sprite = (art.walk if body.vx else art.idle).at(tick)
        draw_sprite(frame, sprite, x - RADIUS - left, y - RADIUS - top, body.facing)
