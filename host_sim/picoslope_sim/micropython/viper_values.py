"""Viper's integers and pointers, for the code that viper.py has rewritten.

Integers wrap at 32 bits, and pointers cut short what is stored through them. Here a pointer also
checks its bounds, since on a Pico a stray store damages whatever it lands on. The page runs this
too, so it keeps to MicroPython.
"""

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

WIDTHS = {"ptr": 1, "ptr8": 1, "ptr16": 2, "ptr32": 4}  # bytes
_SPACING = 1 << 20  # between the addresses that buffers are given
_REMEMBERED = 256  # buffers whose addresses have been asked for


def _signed(value: int) -> int:
    if -0x3FFFFFFF <= value <= 0x3FFFFFFF:  # MicroPython allocates for the numbers below
        return value
    return (value + 0x80000000 & 0xFFFFFFFF) - 0x80000000


class Pointer:
    """`view` is all of the buffer, as bytes."""

    def __init__(self, buffer: object, view: memoryview, offset: int, width: int) -> None:
        self.buffer, self.offset = buffer, offset
        self._view, self._width = view, width

    def __getitem__(self, index: int) -> int:
        at = self._place(index)
        if self._width == 1:
            return self._view[at]
        return _signed(int.from_bytes(self._view[at : at + self._width], "little"))

    def __setitem__(self, index: int, value: int) -> None:
        at = self._place(index)
        for byte in range(self._width):
            self._view[at + byte] = value >> 8 * byte & 255

    def _place(self, index: int) -> int:
        at = self.offset + index * self._width
        if not 0 <= at <= len(self._view) - self._width:
            raise IndexError(
                f"viper's index {index} is outside its buffer of {len(self._view)} bytes, "
                + "which a Pico would not notice"
            )
        return at


class Viper:
    """What rewritten code calls. It makes up an address for a pointer that is cast to a number."""

    def __init__(self, as_bytes: "Callable[[Any], memoryview]") -> None:
        self._as_bytes = as_bytes
        self._placed: dict[int, object] = {}  # by address
        self._count = 0

    def signed(self, result: object) -> object:
        return _signed(result) if type(result) is int else result

    def unsigned(self, result: object) -> object:
        return result & 0xFFFFFFFF if type(result) is int else result

    def cast(self, kind: str, value: "Any") -> object:  # noqa: ANN401
        if kind in WIDTHS:
            buffer, offset = self._target(value)
            return Pointer(buffer, self._as_bytes(buffer), offset, WIDTHS[kind])
        if kind == "bool":
            return bool(value)
        if isinstance(value, float):
            raise TypeError("viper cannot turn a float into an int")
        if not (value is None or isinstance(value, (bool, int))):
            value = self._address(*self._target(value))
        number = int(value or 0)
        return _signed(number) if kind == "int" else number & 0xFFFFFFFF

    def _target(self, value: object) -> tuple[object, int]:
        """The buffer that a value points into, and how far into it."""
        if isinstance(value, Pointer):
            return value.buffer, value.offset
        if not isinstance(value, int):
            return value.encode() if isinstance(value, str) else value, 0
        for address, buffer in self._placed.items():
            if -_SPACING // 2 < value - address < _SPACING // 2:
                return buffer, value - address
        raise ValueError(f"{value:#x} is not in any buffer, and the simulator has no registers")

    def _address(self, buffer: object, offset: int) -> int:
        for address, known in self._placed.items():
            if known is buffer:
                return address + offset
        address = 0x20000000 + self._count % _REMEMBERED * _SPACING
        self._count += 1
        self._placed[address] = buffer
        return address + offset
