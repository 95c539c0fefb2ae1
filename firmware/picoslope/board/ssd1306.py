"""A driver for a 128×64 SSD1306 on I2C.

At the rated 400 kHz a whole frame takes 24 ms, and a tick is under 17. So the driver remembers
what the panel shows, and sends only the part of each page that has changed.
"""

from picoslope.engine.native import TYPE_CHECKING, const, micropython, ptr8

if TYPE_CHECKING:
    from typing import Protocol

    class Bus(Protocol):
        def writeto(self, address: int, data: bytes | memoryview) -> int: ...


ADDRESSES = (0x3C, 0x3D)

# The control byte that starts each part of a write.
_COMMANDS = const(0x00)  # all the rest is commands
_ONE_COMMAND = const(0x80)  # one command, then another control byte
_PIXELS = const(0x40)  # all the rest is pixels

_SET_PAGE = const(0xB0)
_SET_COLUMN_LOW = const(0x00)
_SET_COLUMN_HIGH = const(0x10)
_DISPLAY_ON = const(0xAF)

# fmt: off
_SET_UP = bytes((
    _COMMANDS,
    0xAE,        # display off, until it has a picture to show
    0xD5, 0x80,  # clock: the default
    0xA8, 63,    # 64 rows
    0xD3, 0,     # no vertical offset
    0x40,        # start at row 0
    0x8D, 0x14,  # charge pump on
    0x20, 0x02,  # page addressing
    0xA1, 0xC8,  # columns and rows reversed, which is upright on the usual module
    0xDA, 0x12,  # rows wired alternately, as on 128×64 glass
    0x81, 0xCF,  # contrast
    0xD9, 0xF1,  # pre-charge, for the internal pump
    0xDB, 0x30,  # deselect level
    0x2E,        # no scrolling
    0xA4, 0xA6,  # show the RAM, with 1 as lit
))
# fmt: on

_HEADER = const(7)  # three commands that place the span, and the control byte for its pixels
_EIO = const(5)


@micropython.viper
def _pack_page(packet: ptr8, frame: ptr8, shown: ptr8, page: int, everything: int) -> int:
    """Write a packet for the changed span of a page. Returns the span's length."""
    first = page * 128
    end = first + 128
    while everything == 0 and first < end and frame[first] == shown[first]:
        first += 1
    while everything == 0 and first < end and frame[end - 1] == shown[end - 1]:
        end -= 1
    packet[1] = _SET_PAGE | page
    packet[3] = _SET_COLUMN_LOW | first & 15
    packet[5] = _SET_COLUMN_HIGH | first >> 4 & 7
    for at in range(first, end):
        shown[at] = frame[at]
        packet[_HEADER + at - first] = frame[at]
    return end - first


class SSD1306:
    def __init__(self, bus: "Bus") -> None:
        self._bus = bus
        self._address = 0  # until a panel has answered
        self._shown = bytearray(1024)
        self._packet = bytearray((_ONE_COMMAND, 0, _ONE_COMMAND, 0, _ONE_COMMAND, 0, _PIXELS))
        self._packet += bytes(128)
        # Slicing allocates, so there is a slice ready for every length.
        view = memoryview(self._packet)
        self._packets = [view[: _HEADER + length] for length in range(129)]

    def show(self, frame: bytearray) -> None:
        """Raises OSError if no panel answers. The next call then starts again from nothing."""
        starting = self._address == 0
        try:
            if starting:
                self._set_up()
            for page in range(8):
                length = _pack_page(self._packet, frame, self._shown, page, starting)
                if length:
                    self._write(self._packets[length])
            if starting:
                self._write(bytes((_COMMANDS, _DISPLAY_ON)))
        except OSError:
            self._address = 0
            raise

    def _set_up(self) -> None:
        for address in ADDRESSES:
            self._address = address
            try:
                self._write(_SET_UP)
                return
            except OSError:
                if address == ADDRESSES[-1]:
                    raise

    def _write(self, data: bytes | memoryview) -> None:
        # A byte that is not acknowledged is no error to MicroPython: it just returns less.
        if self._bus.writeto(self._address, data) != len(data):
            raise OSError(_EIO)
