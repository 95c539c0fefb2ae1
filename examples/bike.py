"""A bike over hills. A is the throttle, Down is the brake, and Left and Right lean.

picoslope play --game examples/bike.py
"""

from picoslope.engine import AIR, DOWN, LEFT, RIGHT, UNIT, A, Body, Heights, Tuning, World, cos, sin
from picoslope.gfx import Camera, Scenery, draw_line, draw_sprite, make_sprite

FINISH = 1500  # px from the left
WHEELBASE = 16  # px
ENGINE = 22  # its pull on the back wheel, where gravity is 32
TOP_SPEED = 900  # 1/256 px a tick
LEAN = 7  # the pull that turns the bike, up on one wheel and down on the other
WHEEL = make_sprite("..####..", ".#....#.", *["#......#"] * 4, ".#....#.", "..####..")
HEAD = make_sprite(".##.", "####", "####", ".##.")
FLAG = make_sprite("####..", "######", "####..", *["#....."] * 14)


def ground_at(x: int) -> int:
    """Two waves, which grow from a level start and fade before the finish."""
    size = max(0, min(x - 60, FINISH - 40 - x, 300))
    return 100 + (18 * sin(x * 2 // 3) + 6 * sin(x * 7 // 4)) * size // (300 * UNIT)


class Game:
    def __init__(self, kit) -> None:
        self.font, self.saved = kit.font, kit.saved
        self.best = kit.saved.lowest("ticks")
        self.ground = Heights([ground_at(x) for x in range(FINISH + 80)], 132)
        self.tuning = Tuning(dive=0)
        self.back, self.front = Body(self.ground, self.tuning), Body(self.ground, self.tuning)
        self.world = World(self.ground)
        self.world.add(self.back)
        self.world.add(self.front)
        self.world.add_rod(self.back, self.front, WHEELBASE)
        self.camera = Camera(self.ground)
        self.scenery = Scenery()
        self.start()

    def start(self) -> None:
        self.world.reset()
        self.back.place(20, 0)
        self.front.place(20 + WHEELBASE, 0)
        self.camera.cut_to(self.back)
        self.ticks = self.pause = 0

    def update(self, buttons: int) -> None:
        back, front = self.back, self.front
        if self.pause:  # at the flag, or after a fall
            self.pause -= 1
            if not self.pause:
                self.start()
            return
        if not (buttons or self.ticks):
            return
        self.ticks += 1
        self.steer(buttons)
        self.world.step(DOWN)  # tucked, each wheel is a ball
        self.camera.follow(back)
        if front.x >> 8 >= FINISH:
            self.best = self.saved.lowest("ticks", self.ticks)
            self.pause = 120
        elif front.x < back.x and back.state != AIR and front.state != AIR:  # it is upside down
            self.pause = 60

    def steer(self, buttons: int) -> None:
        back, front = self.back, self.front
        lean = (LEAN if buttons & LEFT else 0) - (LEAN if buttons & RIGHT else 0)
        # Square to the frame, and toward the rider's head.
        up_x = lean * (front.y - back.y) // (WHEELBASE << 8)
        up_y = lean * (back.x - front.x) // (WHEELBASE << 8)
        drive = ENGINE if buttons & A and back.state != AIR and back.speed < TOP_SPEED else 0
        front.set_pull(up_x, up_y)
        back.set_pull(
            drive * cos(back.angle) // UNIT - up_x, -drive * sin(back.angle) // UNIT - up_y
        )
        self.tuning.set("roll_friction", 20 if buttons & DOWN else 1)

    def draw(self, frame: bytearray) -> None:
        left, top = self.camera.left, self.camera.top
        self.scenery.draw(frame, self.ground, left, top)
        draw_sprite(frame, FLAG, FINISH - left, 83 - top)
        x0, y0 = (self.back.x + 128 >> 8) - left, (self.back.y + 128 >> 8) - top
        x1, y1 = (self.front.x + 128 >> 8) - left, (self.front.y + 128 >> 8) - top
        across, down = x1 - x0, y1 - y0
        seat_x, seat_y = x0 + (across + down) * 3 // 8, y0 + (down - across) * 3 // 8
        head_x, head_y = x0 + (9 * across + 13 * down) // 16, y0 + (9 * down - 13 * across) // 16
        draw_sprite(frame, WHEEL, x0 - 4, y0 - 4)
        draw_sprite(frame, WHEEL, x1 - 4, y1 - 4)
        draw_line(frame, x0, y0, seat_x, seat_y)
        draw_line(frame, x1, y1, seat_x, seat_y)
        draw_line(frame, seat_x, seat_y, head_x, head_y)
        draw_line(frame, x1, y1, head_x, head_y)
        draw_sprite(frame, HEAD, head_x - 2, head_y - 3)
        self.font.number(frame, self.ticks // 60, 1, 1, 1)
        if self.best and (self.pause or not self.ticks):
            self.font.number(frame, self.best // 60, 1, self.font.draw(frame, b"BEST ", 80, 1), 1)
