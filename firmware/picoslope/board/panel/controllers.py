"""The commands of the SSD1306 and the SH1106. Both are driven by page addressing."""

from picoslope.board.wiring import Wiring
from picoslope.runtime import const

# Contrasts. OFF is no contrast, but switches the panel off.
BRIGHT = const(0xCF)
BRIGHTNESSES = (0x18, 0x60, BRIGHT, 0xFF)  # that the player chooses from
DIM = const(0x08)
OFF = const(0)

_DISPLAY_OFF = const(0xAE)
_DISPLAY_ON = const(0xAF)

# fmt: off
_EITHER = (
    0xE3,        # nothing: a command that was cut short takes this as its argument
    0xD5, 0x80,  # clock
    0xA8, 63,    # 64 rows
    0xD3, 0,     # no vertical offset
    0x40,        # start at row 0
    0xDA, 0x12,  # rows wired alternately, as on 128×64 glass
    0xA4, 0xA6,  # show the RAM, with 1 as lit
)
_OWN_COMMANDS = {
    "ssd1306": (
        0x8D, 0x14,  # charge pump on
        0x20, 0x02,  # page addressing
        0xD9, 0xF1,  # pre-charge, for the internal pump
        0xDB, 0x30,  # deselect level
        0x2E,        # no scrolling
    ),
    "sh1106": (
        0x32,        # the DC-DC converter gives 8 V
        0xD9, 0x22,  # pre-charge
        0xDB, 0x35,  # deselect level
    ),
}
# An SH1106 allows this only while its display is off.
_SH1106_START = (0xE3, _DISPLAY_OFF, 0xAD, 0x8B)  # DC-DC converter on
_UPRIGHT = (0xA1, 0xC8)  # columns and rows reversed, which suits the usual module
_UPSIDE_DOWN = (0xA0, 0xC0)
# fmt: on


def start_up(wiring: Wiring) -> bytearray:
    """What a panel is sent first. It leaves the display off."""
    return bytearray(_SH1106_START if wiring.panel == "sh1106" else ()) + set_up(wiring, OFF)


def set_up(wiring: Wiring, light: int) -> bytearray:
    """The settings that the picture depends on. They can be sent again while it is shown."""
    turn = _UPSIDE_DOWN if wiring.upside_down else _UPRIGHT
    commands = bytearray(_EITHER + _OWN_COMMANDS[wiring.panel] + turn + (0x81, 0, 0))
    relight(commands, light)
    return commands


def relight(commands: bytearray, light: int) -> None:
    """Change the contrast and the power in a set-up, without allocating."""
    commands[-2] = light
    commands[-1] = _DISPLAY_OFF if light == OFF else _DISPLAY_ON
