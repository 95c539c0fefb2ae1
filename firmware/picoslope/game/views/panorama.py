"""The view of Endless. It pulls back as the body climbs, so that the ground is always in sight."""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp
from picoslope.game.rules.great_hills import GreatHills
from picoslope.gfx.frame import HEIGHT, WIDTH
from picoslope.runtime import const, max, micropython, ptr8

COLUMN = const(24)  # of the screen, where the body stays
_CLOSEST = const(512)  # scales
_FURTHEST = const(1792)
_ROWS = const(50)  # of the screen, from the highest that the body is drawn to the bottom
_MARGIN = const(16)  # px of ground that are shown below the lowest that is near
_STONES = const(63)  # a mask: there is a stone in the ground every 64 px, to show the speed


class Panorama:
    """`scale` is the size of a pixel of the screen, in 1/256 px of the hills.

    `left` and `top` are the screen's corner, in such pixels.
    """

    def __init__(self, downs: GreatHills, body: Body) -> None:
        self._downs = downs
        self._rows = bytearray(WIDTH)
        self.scale = _CLOSEST
        self._bottom = 200 << 8  # of the screen, in 1/256 px of the hills
        self.follow(body)

    def follow(self, body: Body) -> None:
        rows = self._rows
        self._downs.sample(rows, 3, body.x, 48 * self.scale)
        lowest = max(max(rows[0], rows[1]), max(rows[2], 184)) + _MARGIN
        self._bottom += ((lowest << 8) - self._bottom) >> 4
        highest = body.y + (8 * body.vy if body.vy < 0 else 0)
        wanted = clamp((self._bottom - highest) // _ROWS, _CLOSEST, _FURTHEST)
        self.scale += (wanted - self.scale) >> (2 if wanted > self.scale else 4)
        self.left = body.x // self.scale - COLUMN
        self.top = self._bottom // self.scale - HEIGHT

    def draw(self, frame: bytearray) -> None:
        """Fill the whole frame with plain ground."""
        scale = self.scale
        x = self.left * scale
        self._downs.sample(self._rows, WIDTH, x, scale)
        _paint(frame, self._rows, x, scale, (256 << 16) // scale, self.top)


@micropython.viper
def _paint(frame: ptr8, rows: ptr8, x: int, scale: int, shrinking: int, top: int) -> int:
    """`shrinking` turns px of the hills into 1/65536 px of the screen."""
    for column in range(int(WIDTH)):
        surface = (rows[column] * shrinking >> 16) - top
        stone = surface + 5 if (x >> 8) & _STONES < scale >> 7 else -1
        at = column
        row = 0
        while row < int(HEIGHT):
            bits = 0
            if surface <= row:
                bits = 255
            elif surface < row + 8:
                bits = 255 << (surface - row) & 255
            if stone >> 3 == row >> 3:
                bits ^= 1 << (stone & 7)
            frame[at] = bits
            at += int(WIDTH)
            row += 8
        x += scale
    return 0
