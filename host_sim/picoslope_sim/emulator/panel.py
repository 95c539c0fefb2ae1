"""Models of the SSD1306 and the SH1106 on 128×64 glass: bytes on the wire in, pixels out.

They follow the controllers, not our driver, so that they can judge any driver. They do not model
hardware scrolling or anything analogue.
"""

from typing import ClassVar

import numpy as np

HORIZONTAL, VERTICAL, PAGE = 0, 1, 2  # addressing modes
_NOT_MODELLED = (0xAD, 0xD5, 0xD9, 0xDB, 0xE3)  # timing, voltages, and doing nothing


class Panel:
    """What the two controllers share."""

    IS_STRICT = True  # whether it refuses a command that it does not know
    COLUMNS: ClassVar[int]  # of RAM; the glass shows the middle 128
    ARGUMENTS: ClassVar[dict[int, int]] = dict.fromkeys(
        (0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1
    )  # how many bytes follow each command that has any

    def __init__(self, address: int = 0x3C) -> None:
        self.address = address
        self.bytes_received = 0  # address bytes too
        self.forbidden = 0  # commands that came when the datasheet does not allow them
        self.in_reset = False
        self.power_on()

    def power_on(self) -> None:
        """The state after a reset. The RAM holds rubbish, as the real one's does."""
        self.ram = bytearray(np.random.default_rng(1306).bytes(8 * self.COLUMNS))
        self.on = False
        self.contrast = 0x7F
        self._pump = self._inverted = self._all_lit = False
        self._columns_reversed = self._rows_reversed = False
        self._alternate_rows = True
        self._multiplex = 64
        self._start_line = self._offset = 0
        self._column = self._page = 0
        self._command: list[int] = []
        self._control: int | None = None

    def reset_pin(self, high: bool) -> None:
        self.in_reset = not high
        if self.in_reset:
            self.power_on()

    def start(self, address: int) -> bool:
        """An I2C start and address. Returns whether the panel acknowledges."""
        self._control = None
        self.bytes_received += 1
        return address == self.address and not self.in_reset

    def write(self, byte: int) -> None:
        """The next byte of an I2C write."""
        control = self._control
        if control is None:
            self.bytes_received += 1
            self._control = byte
            return
        self.take(byte, bool(control & 0x40))
        if control & 0x80:  # the control byte covered one byte only
            self._control = None

    def take(self, byte: int, is_pixels: bool) -> None:
        """A byte of pixels or of a command. On SPI, the DC pin says which."""
        self.bytes_received += 1
        if self.in_reset:
            return
        if is_pixels:
            if self._column < self.COLUMNS:
                # Reversing the columns changes where later bytes go, not what is already stored.
                column = self.COLUMNS - 1 - self._column if self._columns_reversed else self._column
                self.ram[self._page * self.COLUMNS + column] = byte
                self._advance()
            return
        self._command.append(byte)
        if len(self._command) > self.ARGUMENTS.get(self._command[0], 0):
            command, self._command = self._command, []
            self._obey(*command)

    def frame(self) -> bytes:
        """What a person would see, as a frame. Reversing columns and rows is upright."""
        if not (self.on and self._pump):
            return bytes(1024)
        margin = (self.COLUMNS - 128) // 2
        pages = np.frombuffer(bytes(self.ram), np.uint8).reshape(8, -1)[:, margin : margin + 128]
        ram = np.unpackbits(pages, axis=0, bitorder="little") ^ self._inverted | self._all_lit
        lines = np.arange(64)
        scanned = ram[(lines + self._start_line + self._offset) % 64]
        scanned[self._multiplex :] = 0
        if self._rows_reversed:
            scanned[: self._multiplex] = scanned[: self._multiplex][::-1]
        if not self._alternate_rows:  # the glass is wired for alternate rows whatever is chosen
            scanned = scanned[lines // 2 + lines % 2 * 32]
        return np.packbits(scanned[::-1, ::-1], axis=0, bitorder="little").tobytes()

    def _advance(self) -> None:
        self._column += 1

    def _obey(self, code: int, value: int = 0, second: int = 0) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 15) << 4
        elif 0xB0 <= code <= 0xB7:
            self._page = code & 7
        elif 0x40 <= code <= 0x7F:
            self._start_line = code & 63
        elif code == 0x81:
            self.contrast = value
        elif code in (0xA0, 0xA1):
            self._columns_reversed = code == 0xA1
        elif code in (0xA4, 0xA5):
            self._all_lit = code == 0xA5
        elif code in (0xA6, 0xA7):
            self._inverted = code == 0xA7
        elif code == 0xA8:
            self._multiplex = (value & 63) + 1
        elif code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif code in (0xC0, 0xC8):
            self._rows_reversed = code == 0xC8
        elif code == 0xD3:
            self._offset = value & 63
        elif code == 0xDA:
            self._alternate_rows = bool(value & 0x10)
        elif self.IS_STRICT and code not in _NOT_MODELLED:
            raise ValueError(f"the panel model does not know the command 0x{code:02X}")


class SSD1306(Panel):
    """It has three ways of addressing. The model refuses a command that it does not know."""

    COLUMNS = 128
    ARGUMENTS = Panel.ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}

    def power_on(self) -> None:
        super().power_on()
        self._mode = PAGE
        self._page_mode_start = 0
        self._columns, self._pages = (0, 127), (0, 7)

    def _advance(self) -> None:
        if self._mode == PAGE:
            self._column = self._column + 1 if self._column < 127 else self._page_mode_start
        elif self._mode == HORIZONTAL:
            if self._next_column():
                self._next_page()
        elif self._next_page():
            self._next_column()

    def _next_column(self) -> bool:
        wraps = self._column == self._columns[1]
        self._column = self._columns[0] if wraps else (self._column + 1) % 128
        return wraps

    def _next_page(self) -> bool:
        wraps = self._page == self._pages[1]
        self._page = self._pages[0] if wraps else (self._page + 1) % 8
        return wraps

    def _obey(self, code: int, value: int = 0, second: int = 0) -> None:
        if code < 0x20 or 0xB0 <= code <= 0xB7:
            if self._mode == PAGE:
                super()._obey(code)
                self._column = self._page_mode_start = self._column & 127
        elif code == 0x20:
            self._mode = value & 3
        elif code == 0x21:
            self._columns = (value & 127, second & 127)
            self._column = value & 127
        elif code == 0x22:
            self._pages = (value & 7, second & 7)
            self._page = value & 7
        elif code == 0x8D:
            self._pump = bool(value & 4)
        elif code != 0x2E:  # stop scrolling
            super()._obey(code, value)


class SH1106(Panel):
    """It has 132 columns and only page addressing, and passes over the SSD1306's own commands."""

    COLUMNS = 132
    IS_STRICT = False

    def power_on(self) -> None:
        super().power_on()
        self._pump = True

    def _obey(self, code: int, value: int = 0, second: int = 0) -> None:
        if code == 0xAD:
            self.forbidden += self.on
            self._pump = bool(value & 1)
        else:
            super()._obey(code, value)


MODELS: dict[str, type[Panel]] = {"ssd1306": SSD1306, "sh1106": SH1106}


class PanelBus:
    """An I2C bus with a panel on it. It serves MicroPython's drivers and Adafruit's."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel

    def writeto(
        self, address: int, data: bytes | memoryview, *, start: int = 0, end: int | None = None
    ) -> int:
        if not self.panel.start(address):
            raise OSError(5, "no acknowledgement")
        for byte in data[start:end]:
            self.panel.write(byte)
        return len(data[start:end])

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass
