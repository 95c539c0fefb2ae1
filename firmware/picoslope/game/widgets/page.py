"""What the screens between games have in common."""

from picoslope.engine.buttons import A, B
from picoslope.gfx.frame import HEIGHT, WIDTH, fill_box
from picoslope.gfx.sprites import Font
from picoslope.runtime import const

_QUIET_TICKS = const(41)  # a little longer than a jump lasts


def draw_page(frame: bytearray, font: Font, heading: bytes, aside: bytes = b"") -> None:
    """Clear the frame, and draw a heading, with `aside` at the right of it."""
    fill_box(frame, 0, 0, WIDTH, HEIGHT, 0)
    font.draw(frame, fit(font, heading, WIDTH - 6 - font.width(aside)), 1, 1)
    draw_right(frame, font, aside, 1)
    fill_box(frame, 0, 10, WIDTH, 11, 1)


def draw_right(frame: bytearray, font: Font, text: bytes, y: int) -> None:
    font.draw(frame, text, WIDTH - 1 - font.width(text), y)


def draw_box(frame: bytearray, left: int, top: int, right: int, bottom: int) -> None:
    """An outline with round corners."""
    fill_box(frame, left + 1, top, right - 1, top + 1, 1)
    fill_box(frame, left + 1, bottom - 1, right - 1, bottom, 1)
    fill_box(frame, left, top + 1, left + 1, bottom - 1, 1)
    fill_box(frame, right - 1, top + 1, right, bottom - 1, 1)


def fit(font: Font, text: bytes, width: int) -> bytes:
    """As much of the start of `text` as fits in `width` px."""
    while font.width(text) > width:
        text = text[:-1]
    return text


class Settling:
    """After a run, a player may go on pressing for a while. Those presses are not meant for a menu.

    This leaves out every press until A and B have had a rest, if the player `was_pressing` them.
    """

    def __init__(self, was_pressing: bool) -> None:
        self.ticks_left = _QUIET_TICKS if was_pressing else 0

    def meant(self, pressed: int) -> int:
        """Call it once a tick. Returns the presses that count."""
        if self.ticks_left:
            self.ticks_left -= 1
        if not self.ticks_left:
            return pressed
        if pressed & (A | B):
            self.ticks_left = _QUIET_TICKS
        return 0
