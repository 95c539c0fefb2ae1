"""Draws the character."""

from picoslope.engine.body import Body
from picoslope.engine.fixed import clamp
from picoslope.engine.states import AIR, SLIDE
from picoslope.gfx.sprites import draw_sprite


class Hero:
    def __init__(self, sprites: dict[str, bytes]) -> None:
        self._walk = [sprites[f"walk{step}"] for step in range(4)]
        self._ball = [sprites[f"ball{turn}"] for turn in range(4)]
        self._stand = sprites["stand"]
        self._jump = sprites["jump"]
        self._glide = sprites["glide"]
        self._slide = sprites["slide"]
        self._travel = 0  # along the ground, in 1/256 px: it turns the ball and moves the feet

    def update(self, body: Body) -> None:
        # Limited, because four pictures shown any faster would seem to go backwards.
        self._travel = (self._travel + clamp(body.speed, -512, 512)) & 4095

    def draw(self, frame: bytearray, body: Body, left: int, top: int) -> None:
        facing = body.facing
        if body.tucked:
            sprite = self._ball[self._travel >> 10]
            facing = 1
        elif body.state == AIR:
            sprite = self._glide if body.gliding else self._jump
        elif body.state == SLIDE:
            sprite = self._slide
        else:
            sprite = self._walk[self._travel >> 10] if body.speed else self._stand
        x = ((body.x + 128) >> 8) - 4 - left
        y = ((body.y + 128) >> 8) - 4 - top
        draw_sprite(frame, sprite, x, y, facing)
