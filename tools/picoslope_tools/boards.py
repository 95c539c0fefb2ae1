"""Reads and checks board files, so that the Pico is given only wiring that can work."""

import difflib
import re
from pathlib import Path
from typing import NoReturn

from picoslope.board.wiring import BUTTONS, NO_PIN, Wiring
from picoslope_tools import sources
from picoslope_tools.errors import UserError
from picoslope_tools.text import decode_text

DEFAULT = "retro"
FORMAT = 1
PINS = (*range(23), 26, 27, 28)  # those on a Pico's header

_I2C = ("sda", "scl")
_SPI = ("sck", "mosi", "dc", "cs")
_PIN_NAMES = (*_I2C, *_SPI, "reset", *BUTTONS, "buzzer")
_CHOICES = {"panel": ("ssd1306", "sh1106"), "upside_down": ("yes", "no"), "dma": ("yes", "no")}
NAMES = ("format", *_CHOICES, "column_offset", "khz", *_PIN_NAMES)
_LARGEST = 16 * 1024  # bytes


def profiles() -> dict[str, Path]:
    return {path.stem: path for path in sorted(sources.BOARDS.glob("*.txt"))}


def i2c_pairs() -> list[tuple[int, int]]:
    """Every SDA and SCL that can work together: even and odd pins of one block."""
    return [(sda, scl) for sda in PINS for scl in PINS if sda % 2 == 0 and scl % 4 == sda % 4 + 1]


def spi_pairs() -> list[tuple[int, int]]:
    """Every SCK and MOSI that can work together."""
    clocks, outputs = ([pin for pin in PINS if pin % 4 == place] for place in (2, 3))
    return [(sck, mosi) for sck in clocks for mosi in outputs if sck & 8 == mosi & 8]


def load_board(board: str | None) -> str:
    """A profile or a file, checked, in the plain form that the Pico reads."""
    board = DEFAULT if board is None else board
    path = profiles().get(board.lower(), Path(board))
    if not board or not path.exists():
        raise UserError(
            f"there is no board called {board}: give a board file, or one of: "
            + ", ".join(profiles())
        )
    with path.open("rb") as file:
        return check_board(file.read(_LARGEST + 1), board)


def describe_board(checked: str) -> str:
    """Its profile's name, its panel and bus, and any button that the game would miss."""
    wiring = Wiring(checked)
    name = next((name for name in profiles() if load_board(name) == checked), "your own")
    missing = [button for button in BUTTONS[:5] if getattr(wiring, button) == NO_PIN]
    lacks = f", with no button for {', '.join(missing)}" if missing else ""
    return f"{name}, an {wiring.panel.upper()} on {wiring.describe_bus()}{lacks}"


def write_settings(settings: dict[str, str]) -> str:
    return "".join(f"{name} = {settings[name]}\n" for name in NAMES if name in settings)


def read_settings(checked: str) -> dict[str, str]:
    return dict(line.split(" = ") for line in checked.splitlines())


def check_board(data: bytes, source: str) -> str:
    """The plain form of a board file. `source` names it in errors."""
    text = decode_text(data)
    if "\0" in text or len(data) > _LARGEST:
        raise UserError(f"{source} is not a board file: see docs/boards.md for an example")
    return _Checker(source, text).plain()


class _Checker:
    def __init__(self, source: str, text: str) -> None:
        self._source = source
        self._settings: dict[str, str] = {}
        self._lines: dict[str, int] = {}
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            if line := line.partition("#")[0].strip():
                self._read_line(number, line)

    def plain(self) -> str:
        settings = self._settings
        if "panel" not in settings:
            self._refuse("", "it names no panel: add `panel = ssd1306` or `panel = sh1106`")
        self._check_bus()
        self._check_range("column_offset", 0, 4 if settings["panel"] == "sh1106" else 0)
        users: dict[str, str] = {}
        for name, pin in settings.items():
            if name in _PIN_NAMES and users.setdefault(pin, name) != name:
                self._refuse(
                    name, f"GP{pin} is both {users[pin]} and {name}: give each its own pin"
                )
        return write_settings({**settings, "format": str(FORMAT)})

    def _read_line(self, number: int, line: str) -> None:
        name, equals, value = (part.strip() for part in line.lower().partition("="))
        value = value.strip("\"'")
        before = self._lines.get(name)
        self._lines[name] = number
        if not equals:
            self._refuse(name, f"cannot read {line[:30]!r}: write `name = value`, as in `a = 6`")
        if name not in NAMES:
            close = difflib.get_close_matches(name, NAMES, 1)
            cure = f"did you mean {close[0]}?" if close else f"choose from {', '.join(NAMES)}"
            self._refuse(name, f"there is no setting called {name[:30]!r}: {cure}")
        if before:
            self._refuse(name, f"{name} is also set on line {before}: remove one")
        self._settings[name] = self._read_value(name, value)

    def _read_value(self, name: str, value: str) -> str:
        if name in _CHOICES:
            value = {"true": "yes", "false": "no"}.get(value, value)
            if value not in _CHOICES[name]:
                self._refuse(name, f"{name} is {value!r}: write {' or '.join(_CHOICES[name])}")
            return value
        match = re.fullmatch(r"(?:gp(?:io)? ?)?([0-9]{1,9})", value)
        if not match:
            self._refuse(name, f"{name} is {value!r}: write a whole number, or remove the line")
        number = int(match[1])
        if name in _PIN_NAMES and number not in PINS:
            self._refuse(
                name,
                f"a Pico's header has no GP{number}: write the GP number (0 to 22, or 26 to 28), "
                "not the pin's place",
            )
        if name == "format" and number > FORMAT:
            self._refuse(name, f"it is in format {number}: update picoslope")
        return str(number)

    def _check_bus(self) -> None:
        i2c, spi = ([name for name in bus if name in self._settings] for bus in (_I2C, _SPI))
        if i2c and spi:
            self._refuse(spi[0], f"{i2c[0]} is for I2C and {spi[0]} is for SPI: remove one bus")
        needed = _SPI[:3] if spi else _I2C
        for name in needed:
            if name not in self._settings:
                self._refuse("", f"it has no {name}: I2C needs sda and scl, SPI sck, mosi and dc")
        first, second = needed[:2]
        pins = int(self._settings[first]), int(self._settings[second])
        pairs = spi_pairs() if spi else i2c_pairs()
        if pins not in pairs:
            partners = [other for one, other in pairs if one == pins[0]]
            if partners:
                cure = f"with {first} on GP{pins[0]}, use {_either(partners)}"
                self._refuse(second, f"GP{pins[1]} cannot be {second}: {cure}")
            legal = sorted({one for one, _ in pairs})
            self._refuse(first, f"GP{pins[0]} cannot be {first}: use {_either(legal)}")
        self._check_range("khz", *((100, 20_000) if spi else (50, 1000)))

    def _check_range(self, name: str, least: int, most: int) -> None:
        if not least <= int(self._settings.get(name, least)) <= most:
            allowed = f"from {least} to {most}" if least < most else str(least)
            self._refuse(name, f"{name} is {self._settings[name]}: here it must be {allowed}")

    def _refuse(self, name: str, reason: str) -> NoReturn:
        place = f", line {self._lines[name]}" if name in self._lines else ""
        raise UserError(f"{self._source}{place}: {reason}")


def _either(pins: list[int]) -> str:
    return "GP" + ", ".join(map(str, pins[:-1])) + f" or {pins[-1]}"
