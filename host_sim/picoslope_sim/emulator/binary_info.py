"""What an image says of itself, in the table that the Pico SDK calls its binary info."""

import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass

FLASH_START = 0x1000_0000  # the address at which a chip shows its flash
_SECTOR = 4096
# Between these two markers are the addresses of the table's start, its end, and one more.
_HEADER = re.compile(rb"\xf2\xeb\x88\x71(.{8}).{4}\x90\xa3\x1a\xe7", re.DOTALL)
_ENTRY = struct.Struct("<H2s3I")  # its kind, whose it is, and as many words as any here needs
_TEXT = (6, b"RP")  # the words are what it is about, and the text's address
_DRIVE = (7, b"MP")  # the words are the address of a name, and the drive's address and size
_VERSION = 0x11A9BC3A
_BOARD = 0xB63CFFBB
_LONGEST_TEXT = 64

Read = Callable[[int, int], bytes]  # what an image has at an address, for so many bytes


@dataclass
class BinaryInfo:
    """Whatever the image does not say is left empty."""

    version: str  # such as v1.28.0
    board: str  # such as pico_w
    file_system: range  # the addresses at which MicroPython looks for it


def read_binary_info(read: Read) -> BinaryInfo:
    texts = {}
    file_system = range(0)
    for kind, owner, first, second, third in _entries(read):
        if (kind, owner) == _TEXT:
            text = read(second, _LONGEST_TEXT).partition(b"\0")[0]
            texts[first] = text.decode("ascii", "ignore")
        elif (kind, owner) == _DRIVE and read(first, 12) == b"MicroPython\0":
            file_system = range(second, second + third)
    return BinaryInfo(texts.get(_VERSION, ""), texts.get(_BOARD, ""), file_system)


def _entries(read: Read) -> Iterator[tuple[int, bytes, int, int, int]]:
    if header := _HEADER.search(read(FLASH_START, _SECTOR)):
        start, end = struct.unpack("<2I", header[1])
        for at in range(start, min(end, start + _SECTOR), 4):
            address = int.from_bytes(read(at, 4), "little")
            yield _ENTRY.unpack(read(address, _ENTRY.size))
