"""Golf. Left and Right aim. Hold A to wind up, and let go to strike."""

from picoslope.engine import DOWN, LEFT, RIGHT, UNIT, A, Body, Heights, Tuning, cos, sin
from picoslope.gfx import Camera, Scenery, draw_sprite, fill_box, make_sprite

HOLE = 190  # px from the left
BALL = make_sprite("..####..", ".######.", *["########"] * 4, ".######.", "..####..")
FLAG = make_sprite("####..", "######", "####..", *["#....."] * 10)


def ground_at(x: int) -> int:
    """Two waves, which fade toward a level green with a cup in it."""
    waves = (10 * sin(2 * x) + 4 * sin(5 * x + 40)) * min(40, max(0, HOLE - 30 - x))
    cup = 7 if abs(x - HOLE) <= 6 else 0
    return 96 + waves // (40 * UNIT) + cup


class Game:
    def __init__(self, kit) -> None:
        self.font, self.saved = kit.font, kit.saved
        self.best = kit.saved.lowest("strokes")
        self.ground = Heights([ground_at(x) for x in range(HOLE + 50)], 112)
        self.body = Body(self.ground, Tuning(dive=0, bounce=100, roll_friction=14))
        self.camera = Camera(self.ground)
        self.scenery = Scenery()
        self.tee_off()

    def tee_off(self) -> None:
        self.body.place(20, 0)
        self.camera.cut_to(self.body)
        self.aim = 32  # binary degrees: 256 make a turn, so this is 45°
        self.power = self.strokes = 0
        self.holed = False

    def update(self, buttons: int) -> None:
        body = self.body
        body.step(DOWN)  # tucked, it is a ball, and gravity has its way
        self.camera.follow(body)
        if body.vx or body.vy:
            return
        self.holed = abs((body.x >> 8) - HOLE) < 6 and body.y >> 8 > 96
        if self.holed:
            self.best = self.saved.lowest("strokes", self.strokes)
        turn = (1 if buttons & LEFT else 0) - (1 if buttons & RIGHT else 0)
        self.aim = max(4, min(self.aim + turn, 124))
        if buttons & A:
            self.power = min(self.power + 16, 1100)  # 1/256 px a tick
        elif self.power and self.holed:
            self.tee_off()
        elif self.power:
            vx, vy = self.power * cos(self.aim) // UNIT, -self.power * sin(self.aim) // UNIT
            body.throw(body.x >> 8, (body.y >> 8) - 1, vx, vy)
            self.power = 0
            self.strokes += 1

    def draw(self, frame: bytearray) -> None:
        left, top = self.camera.left, self.camera.top
        self.scenery.draw(frame, self.ground, left, top)
        draw_sprite(frame, FLAG, HOLE + 8 - left, 83 - top)
        x, y = (self.body.x >> 8) - left, (self.body.y >> 8) - top
        draw_sprite(frame, BALL, x - 4, y - 4)
        if not (self.body.vx or self.body.vy or self.holed):
            for reach in range(8, 18 + self.power // 50, 3):
                dot_x, dot_y = x + reach * cos(self.aim) // UNIT, y - reach * sin(self.aim) // UNIT
                fill_box(frame, dot_x, dot_y, dot_x + 1, dot_y + 1)
        words = b"HOLED IN " if self.holed else b"STROKES "
        self.font.number(frame, self.strokes, 1, self.font.draw(frame, words, 1, 1), 1)
        if self.best:
            self.font.number(frame, self.best, 1, self.font.draw(frame, b"BEST ", 90, 1), 1)
