"""The top of the screen: the figures, or else a sign's words, a hint or the cheer at the goal."""

from picoslope.engine.terrain.base import Terrain
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box, put_page
from picoslope.gfx.sprites import Font, draw_picture
from picoslope.runtime import abs, const, micropython, ptr8

_ROWS = const(127)  # the bits of the first page that the figures cover
_WIDEST = const(52)  # px, of the gems or of the clock and a split
# Places in the strips of art/play.txt.
_POINT = const(10)
_STROKE = const(11)
_MINUS = const(12)  # and then the plus
_SMALL_GEM = const(2)

READING_TICKS = const(120)  # the least for which a sign is shown, after the body has passed it
_BAND = const(9)  # rows that the line takes, with its margin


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
    """The figures, in digits 5 px tall."""

    def __init__(self, sprites: dict[str, bytes]) -> None:
        self._figures = sprites["figures"]
        self._gem = sprites["gems"]
        self._seconds = self._gems = -1  # what these two pictures show
        self._seconds_picture = bytearray(2 + 2 * _WIDEST)
        self._split = self._split_until = 0  # ticks; and the second at which it goes
        self._gems_picture = bytearray(2 + 2 * _WIDEST)

    def number(self, frame: bytearray, value: int, right: int) -> int:
        """Draw leftward from column `right`. Returns where the next thing would end."""
        while True:
            right -= 4
            draw_picture(frame, self._figures, value % 10, right + 1, 1, 1)
            value //= 10
            if not value:
                return right

    def show_split(self, lost: int, ticks: int) -> None:
        """So many ticks `lost` or gained, beside a clock that is now at `ticks`, for about 2 s."""
        self._split = lost
        self._split_until = (ticks + 150) // 60
        self._seconds = -1

    def hide_split(self) -> None:
        self._split_until = 0
        self._seconds = -1

    def time(self, frame: bytearray, ticks: int) -> None:
        """Seconds and tenths, at the left."""
        point = 5 if ticks < 600 else 9 if ticks < 6000 else 13
        if ticks // 60 == self._seconds:
            draw_picture(frame, self._seconds_picture, 0, 1, 1, 1)
        else:
            self._seconds = ticks // 60
            right = point + 6
            fill_box(frame, 0, 0, right, 7, 0)
            if self._seconds < self._split_until:
                right = self._draw_split(frame, right)
            self.number(frame, ticks // 60, point - 1)
            draw_picture(frame, self._figures, _POINT, point, 1, 1)
            _keep(self._seconds_picture, frame, 0, right)
        draw_picture(frame, self._figures, ticks % 60 // 6, point + 2, 1, 1)

    def _draw_split(self, frame: bytearray, left: int) -> int:
        """Returns the column after it."""
        tenths = (abs(self._split) + 3) // 6
        point = left + 8 + _width(tenths // 10)
        fill_box(frame, left, 0, point + 6, 7, 0)
        draw_picture(frame, self._figures, _MINUS + (self._split >= 0), left + 4, 1, 1)
        self.number(frame, tenths // 10, point - 1)
        draw_picture(frame, self._figures, _POINT, point, 1, 1)
        self.number(frame, tenths % 10, point + 5)
        return point + 6

    def gems(self, frame: bytearray, gems: int, total: int) -> None:
        """How many have been taken, and of how many, at the right. `total` must not change."""
        picture = self._gems_picture
        if gems == self._gems:
            draw_picture(frame, picture, 0, 129 - picture[0], 1, 1)
            return
        self._gems = gems
        left = 116 - _width(gems) - _width(total)
        fill_box(frame, left, 0, 128, 7, 0)
        right = self.number(frame, total, 127) - 4
        draw_picture(frame, self._figures, _STROKE, right + 1, 1, 1)
        draw_picture(frame, self._gem, _SMALL_GEM, self.number(frame, gems, right) - 6, 0, 1)
        _keep(picture, frame, left, 128)


class Signs:
    """`words` is each sign's, by the index of its mark. `showing` is empty when there is none."""

    def __init__(self, font: Font, words: dict[int, bytes]) -> None:
        self._font = font
        self._words = words
        # Text is too slow to draw in every frame, and a picture of every sign would fill the heap.
        # So the latest is kept: the top page of a frame, and the page that its outline reaches.
        self._line = bytearray(2 * WIDTH)
        self._drawn = b""
        self.hide()

    def hide(self) -> None:
        self.showing = self._next = b""
        self._age = self._ticks_left = 0

    def say(self, text: bytes) -> None:
        """Show these words, as soon as there has been time to read those before them."""
        if text is self.showing:
            self._ticks_left = READING_TICKS
        else:
            self._next = text

    def update(self, sign: int) -> None:
        """`sign` is the one that the body is at, or -1."""
        if sign >= 0 and sign in self._words:
            self.say(self._words[sign])
        if self.showing:
            self._age += self._age < READING_TICKS
            self._ticks_left -= 1
            if self._ticks_left < 0 or (self._next and self._age == READING_TICKS):
                self.showing = b""
        if self._next and not self.showing:
            self.showing = self._next
            self._next = b""
            self._age = 0
            self._ticks_left = READING_TICKS

    def draw(self, frame: bytearray, terrain: Terrain, left: int, top: int, scale: int) -> None:
        """It takes the place of the clock, unless it would hide a hazard there.

        The screen's corner is (left, top), and its pixels are `scale` wide, in 1/256 px.
        """
        text = self.showing
        if text is not self._drawn:
            self._drawn = text
            fill_box(self._line, 0, 0, WIDTH, 8, 0)
            self._font.centre(self._line, text, 0)
        if terrain.hazard_in(left, top, left + WIDTH * scale, top + _BAND * scale):
            fill_box(frame, 0, HEIGHT - _BAND, WIDTH, HEIGHT - 8, 0)
            put_page(frame, 7, self._line)
        else:
            fill_box(frame, 0, 8, WIDTH, _BAND, 0)
            put_page(frame, 0, self._line)
