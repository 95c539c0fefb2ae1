"""Reads and extends the table of names in an .mpy file. firmware's game/names.py says why.

Such a file starts with four bytes, the number of its names, the number of its constants, and then
the names. MicroPython's own names are given by a number, and the rest by their letters.
"""

import io
from collections.abc import Iterable

_HEADER_SIZE = 4


def names_in(module: bytes) -> list[bytes]:
    """Those that are not MicroPython's own."""
    return _read_table(module)[2]


def with_names(module: bytes, names: Iterable[bytes]) -> bytes:
    """The same module, which now also has these names."""
    count, constants, known, start, end = _read_table(module)
    more = sorted(set(names) - set(known))
    return b"".join(
        [module[:_HEADER_SIZE], _number(count + len(more)), _number(constants), module[start:end]]
        + [_number(len(name) << 1) + name + b"\0" for name in more]
        + [module[end:]]
    )


def _read_table(module: bytes) -> tuple[int, int, list[bytes], int, int]:
    """The two counts, the names, and where the table starts and ends."""
    file = io.BytesIO(module)
    file.seek(_HEADER_SIZE)
    count, constants = _read_number(file), _read_number(file)
    start = file.tell()
    names = []
    for _ in range(count):
        size, is_own = divmod(_read_number(file), 2)
        if not is_own:
            names.append(file.read(size + 1)[:-1])
    return count, constants, names, start, file.tell()


def _read_number(file: io.BytesIO) -> int:
    """Seven bits to a byte, highest first. The top bit says that more follow."""
    value = 0
    while (byte := file.read(1)[0]) & 128:
        value = (value | byte & 127) << 7
    return value | byte


def _number(value: int) -> bytes:
    digits = [value & 127]
    while value := value >> 7:
        digits.insert(0, value & 127 | 128)
    return bytes(digits)
