"""The player's character: a body from the engine, and the sprites that show it."""

from picoslope.engine import AIR, Body
from picoslope.gfx import draw_sprite


class Hero:
    def __init__(self, terrain, sheet):
        self.body = Body(terrain)
        self.standing = sheet[0]
        self.jumping = sheet[2]
        self.walking = sheet.animation(1, 2, 3, 4, ticks=5)
        self.rolling = sheet.animation(5, 6, 7, 8, ticks=4)
        self.tick = 0

    def update(self, buttons):
        """Returns the body's events."""
        self.tick += 1
        return self.body.step(buttons)

    def touches(self, mark):
        _, left, top, width, height = mark
        x, y = self.body.x >> 8, self.body.y >> 8  # a body's place is in 1/256 px
        return left - 4 <= x < left + width + 4 and top - 4 <= y < top + height + 4

    def is_on_a_hazard(self):
        body, reach = self.body, 2 * 256
        return body.terrain.hazard_in(
            body.x - reach, body.y - reach, body.x + reach, body.y + reach
        )

    def draw(self, frame, left, top):
        body = self.body
        if body.tucked:
            sprite = self.rolling.at(self.tick if body.vx else 0)
        elif body.state == AIR:
            sprite = self.jumping
        else:
            sprite = self.walking.at(self.tick) if body.vx else self.standing
        draw_sprite(frame, sprite, (body.x >> 8) - 4 - left, (body.y >> 8) - 4 - top, body.facing)
