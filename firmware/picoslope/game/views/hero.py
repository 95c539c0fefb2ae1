"""Draws the character."""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.engine.states import AIR, SLIDE
from picoslope.gfx.sprites import draw_sprite


class Hero:
    def __init__(self, sprites: dict[str, bytes]) -> None:
        self._walk = [sprites[f"walk{step}"] for step in range(4)]
        self._ball = [sprites[f"ball{turn}"] for turn in range(4)]
        slopes = ("plunge", "down", "walk", "up", "climb")
        self._leaning = [sprites[f"{slope}{step}"] for slope in slopes for step in range(2)]
        self._stand = sprites["stand"]
        self._jump = sprites["jump"]
        self._glide = sprites["glide"]
        self._slide = sprites["slide"]
        self._squash = sprites["squash"]
        self._travel = 0  # along the ground, in 1/256 px: it turns the ball and moves the feet
        self._slope = 0  # eased, so that the stairs of a slope do not make it nod
        self._squashed = 0  # ticks left, after a hard landing

    def squash(self) -> None:
        self._squashed = 5

    def update(self, body: Body) -> None:
        # Limited, because four pictures shown any faster would seem to go backwards.
        self._travel = (self._travel + clamp(body.speed, -512, 512)) & 4095
        self._slope += (body.fine_angle - self._slope) >> 2
        if self._squashed:
            self._squashed -= 1

    def draw(self, frame: bytearray, body: Body, left: int, top: int) -> None:
        self.draw_at(frame, body, ((body.x + 128) >> 8) - left, ((body.y + 128) >> 8) - top)

    def draw_at(self, frame: bytearray, body: Body, x: int, y: int) -> None:
        """Draw it with its middle at (x, y) on the screen."""
        facing = body.facing
        lean = clamp((self._slope * facing + 128) >> 8, -2, 2)  # in steps of 22.5°
        if body.tucked:
            sprite = self._ball[self._travel >> 10]
            facing = 1
        elif body.state == AIR:
            sprite = self._glide if body.gliding else self._jump
        elif body.state == SLIDE:
            sprite = self._slide
        elif self._squashed:
            sprite = self._squash
        elif lean:
            sprite = self._leaning[4 + 2 * lean + (self._travel >> 10 & 1 if body.speed else 0)]
        else:
            sprite = self._walk[self._travel >> 10] if body.speed else self._stand
        draw_sprite(frame, sprite, x - RADIUS_PX, y - RADIUS_PX, facing)
