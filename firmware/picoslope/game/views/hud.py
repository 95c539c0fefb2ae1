"""The figures at the top of the screen, in digits 5 px tall."""

from picoslope.gfx.frame import fill_box
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import const, micropython, ptr8

_ROWS = const(127)  # the bits of the first page that the figures cover
_WIDEST = const(52)  # px, of the gems: two numbers of five digits


@micropython.viper
def _keep(sprite: ptr8, frame: ptr8, left: int, right: int) -> int:
    """Make a sprite of these columns of the figures. That is quicker to draw than its parts."""
    sprite[0] = right - left
    sprite[1] = 1
    for x in range(right - left):
        sprite[2 * x + 2] = frame[left + x] & _ROWS
        sprite[2 * x + 3] = _ROWS
    return 0


def _width(value: int) -> int:
    return 4 if value < 10 else 4 + _width(value // 10)


class Hud:
    def __init__(self, sprites: dict[str, bytes]) -> None:
        self._digits = [sprites[str(digit)] for digit in range(10)]
        self._point = sprites["."]
        self._stroke = sprites["/"]
        self._gem = sprites["pip"]
        self._seconds = self._gems = -1  # what these two pictures show
        self._seconds_picture = bytearray(2 + 2 * 19)
        self._gems_picture = bytearray(2 + 2 * _WIDEST)

    def number(self, frame: bytearray, value: int, right: int) -> int:
        """Draw leftward from column `right`. Returns where the next thing would end."""
        digits = self._digits
        while True:
            right -= 4
            draw_sprite(frame, digits[value % 10], right + 1, 1, 1)
            value //= 10
            if not value:
                return right

    def time(self, frame: bytearray, ticks: int) -> None:
        """Seconds and tenths, at the left."""
        point = 5 if ticks < 600 else 9 if ticks < 6000 else 13
        if ticks // 60 == self._seconds:
            draw_sprite(frame, self._seconds_picture, 1, 1, 1)
        else:
            self._seconds = ticks // 60
            fill_box(frame, 0, 0, point + 6, 7, 0)
            self.number(frame, ticks // 60, point - 1)
            draw_sprite(frame, self._point, point, 1, 1)
            _keep(self._seconds_picture, frame, 0, point + 6)
        draw_sprite(frame, self._digits[ticks % 60 // 6], point + 2, 1, 1)

    def gems(self, frame: bytearray, gems: int, total: int) -> None:
        """How many have been taken, and of how many, at the right. `total` must not change."""
        picture = self._gems_picture
        if gems == self._gems:
            draw_sprite(frame, picture, 129 - picture[0], 1, 1)
            return
        self._gems = gems
        left = 116 - _width(gems) - _width(total)
        fill_box(frame, left, 0, 128, 7, 0)
        right = self.number(frame, total, 127) - 4
        draw_sprite(frame, self._stroke, right + 1, 1, 1)
        draw_sprite(frame, self._gem, self.number(frame, gems, right) - 6, 1, 1)
        _keep(picture, frame, left, 128)
