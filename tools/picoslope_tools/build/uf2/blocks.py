"""Reads and writes the UF2 format, as far as a Pico's boot ROM takes it."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass, replace

from picoslope_tools.errors import UserError

RP2040 = 0xE48BFF56
RP2350_ARM = 0xE48BFF59
RP2350_RISC_V = 0xE48BFF5A
FLASH = range(0x1000_0000, 0x1100_0000)  # the addresses at which either chip shows its flash
PAGE = 256  # bytes of flash in each block
SECTOR = 4096  # the least that can be erased

# Two magic numbers, flags, address, bytes of data, number, count, family, data and a magic number.
_BLOCK = struct.Struct("<8I476sI")
_START = (0x0A324655, 0x9E5D5157)
_END = 0x0AB16F30
_NOT_FOR_FLASH = 0x0001
_HAS_FAMILY = 0x2000
_ABSOLUTE = 0xE48BFF57  # the family of the block that works round erratum RP2350-E10
_ERASED = b"\xff" * PAGE
_CURE = "download MicroPython's .uf2 file for your board again"


@dataclass(frozen=True)
class Flash:
    """What a file puts in a chip's flash."""

    family: int
    pages: Mapping[int, bytes]  # by address
    preface: bytes = b""  # blocks that must come first, and are not counted with the rest

    def read(self, address: int, size: int) -> bytes:
        first = address - address % PAGE
        pages = (self.pages.get(at, _ERASED) for at in range(first, address + size, PAGE))
        return b"".join(pages)[address - first :][:size]

    def with_data(self, address: int, data: bytes) -> "Flash":
        """Both the address and the length are whole pages."""
        added = {address + at: data[at : at + PAGE] for at in range(0, len(data), PAGE)}
        return replace(self, pages={**self.pages, **added})


def read_uf2(data: bytes) -> Flash:
    if data[:8] != struct.pack("<2I", *_START):
        raise UserError(f"it is not a UF2 file: {_CURE}")
    if len(data) % _BLOCK.size:
        raise UserError(f"it is cut short or damaged: {_CURE}")
    preface = b""
    pages: dict[int, bytes] = {}
    families, counts = set(), set()
    for fields in _BLOCK.iter_unpack(data):
        *start, flags, address, size, _, count, family, payload, end = fields
        if (*start, end) != (*_START, _END):
            raise UserError(f"it is damaged: {_CURE}")
        if flags & _NOT_FOR_FLASH:
            continue
        if family == _ABSOLUTE and not pages:
            preface += _BLOCK.pack(*fields)
            continue
        if not flags & _HAS_FAMILY or family not in (RP2040, RP2350_ARM, RP2350_RISC_V):
            raise UserError("it is not for an RP2040 or an RP2350: give an image for a Pico")
        if size != PAGE or address % PAGE or address not in FLASH:
            raise UserError(f"it has a block that is not a page of a Pico's flash: {_CURE}")
        pages[address] = payload[:PAGE]
        families.add(family)
        counts.add(count)
    if len(families) > 1:
        raise UserError("it is for more than one chip: give the image for your own board")
    if counts != {len(pages)}:
        raise UserError(f"it is cut short, or is not a single image: {_CURE}")
    return Flash(families.pop(), pages, preface)


def write_uf2(flash: Flash) -> bytes:
    """Every sector that is touched is filled.

    An RP2040 decides when to erase a sector from a block's number, and not from its address. So a
    partly filled sector would spoil those after it: see erratum RP2040-E14.
    """
    sectors = sorted({address - address % SECTOR for address in flash.pages})
    addresses = [at for sector in sectors for at in range(sector, sector + SECTOR, PAGE)]
    return flash.preface + b"".join(
        _BLOCK.pack(
            *(*_START, _HAS_FAMILY, at, PAGE, number, len(addresses), flash.family),
            flash.read(at, PAGE),
            _END,
        )
        for number, at in enumerate(addresses)
    )
