"""The test picture, whose frame shows whether the board file names the right controller."""

from picoslope.board.panel.controllers import BRIGHT, set_up, start_up
from picoslope.board.wiring import Wiring
from picoslope.gfx.frame import FRAME_SIZE, HEIGHT, WIDTH, fill_box
from picoslope.gfx.sprites import Font
from picoslope_tools.art import font_glyphs

OTHER_PANEL = {"ssd1306": "sh1106", "sh1106": "ssd1306"}


def draw_picture(wiring: Wiring) -> bytearray:
    """An SH1106 that is taken for an SSD1306 loses the frame's left side, and gains a stripe."""
    frame = bytearray(b"\xff" * FRAME_SIZE)
    fill_box(frame, 1, 1, WIDTH - 1, HEIGHT - 1, 0)
    font = Font(font_glyphs())
    font.centre(frame, b"TOP", 4)
    font.centre(frame, f"CLEAN FRAME: {wiring.panel}".encode(), 23)
    font.centre(frame, f"SIDE STRIPE: {OTHER_PANEL[wiring.panel]}".encode(), 33)
    font.centre(frame, b"BOTTOM", 53)
    return frame


def picture_writes(wiring: Wiring) -> list[tuple[int, bytes]]:
    """What to send to show it: for each write, whether it is pixels, and its bytes."""
    frame = draw_picture(wiring)
    writes = [(0, bytes(start_up(wiring))), (0, bytes(set_up(wiring, BRIGHT)))]
    for page in range(HEIGHT // 8):
        writes.append((0, bytes((0xB0 | page, wiring.column_offset, 0x10))))
        writes.append((1, bytes(frame[page * WIDTH : (page + 1) * WIDTH])))
    return writes
