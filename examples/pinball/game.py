"""Pinball. Left and Right work the flippers, and A serves a ball.

picoslope play --game examples/pinball
"""

from picoslope.audio import make_sound
from picoslope.engine import DOWN, LEFT, OUT, RIGHT, SPRANG, A, Body, Tuning, World
from picoslope.gfx import HEIGHT, Scenery, draw_solids, draw_sprite, make_sprite

SAVE_NAME = "pinball"
BALL = make_sprite(
    "..####..", ".##..##.", *["##.#####"] * 2, *["########"] * 2, ".######.", "..####.."
)
FLIPPER = ((-2, -1), (0, -3), (24, -1), (25, 0), (24, 1), (0, 3), (-2, 1))  # round its pivot
SWING = 20  # binary degrees, up and down from level
RISING = 8 * 256  # 1/256 of a binary degree a tick
LOWEST = 94  # the view that has the flippers in it
DING = make_sound("E6*2 B6*3")
TOCK = make_sound("A3*2")


class Game:
    def __init__(self, kit) -> None:
        self.font, self.sound, self.saved = kit.font, kit.sound, kit.saved
        self.level = level = kit.level("table")
        self.world = world = World(level)
        # The table is tilted only a little, so its gravity is weak.
        tuning = Tuning(gravity=14, dive=0, roll_friction=0, bounce=90, spring_speed=560)
        self.ball = world.add(Body(level.terrain, tuning))
        self.left = world.add_ground(FLIPPER, 35, 136)
        self.right = world.add_ground([(-x, y) for x, y in FLIPPER], 93, 136)
        self.top = 0  # the row of the table that is at the top of the screen
        self.scenery = Scenery()
        self.best = kit.saved.highest("best") or 0
        self.score = self.balls = 0
        self.serve()

    def serve(self) -> None:
        """Send a ball up the right side. Three make a game."""
        if not self.balls:
            self.balls, self.score = 3, 0
        self.balls -= 1
        x, y = self.level.start
        self.ball.body.throw(x, y, 0, -760 - self.world.tick % 8 * 20)

    def update(self, buttons: int) -> None:
        # Angles are anticlockwise, so the right flipper rises by turning the other way.
        self.left.turn_to(SWING if buttons & LEFT else -SWING, RISING)
        self.right.turn_to(-SWING if buttons & RIGHT else SWING, RISING)
        ball = self.ball
        was_out = ball.body.state == OUT
        if self.world.step(DOWN) & SPRANG:  # tucked, it is a ball
            self.score += 10
            self.sound.play(DING)
        elif ball.hit_speed > 200 and (ball.hit() is self.left or ball.hit() is self.right):
            self.sound.play(TOCK)
        if ball.body.state != OUT:
            wanted = (ball.body.y + 14 * max(ball.body.vy, 0) >> 8) - HEIGHT // 2  # ahead of a fall
            self.top += (max(0, min(wanted, LOWEST)) - self.top + 3) // 6
        elif not was_out and not self.balls:
            self.best = self.saved.highest("best", self.score)
        elif buttons & A:
            self.serve()

    def draw(self, frame: bytearray) -> None:
        body, font = self.ball.body, self.font
        self.scenery.draw(frame, self.level.terrain, 0, self.top)
        draw_solids(frame, self.world, 0, self.top)
        draw_sprite(frame, BALL, (body.x + 128 >> 8) - 4, (body.y + 128 >> 8) - 4 - self.top)
        font.number(frame, self.score, 1, 10, 1)
        if body.state == OUT:
            font.centre(frame, b"PRESS A" if self.balls else b"GAME OVER", 12)
            if not self.balls:
                font.number(frame, self.best, 1, font.draw(frame, b"BEST ", 78, 1), 1)
