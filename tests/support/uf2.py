"""UF2 files, made and read from their specification, without picoslope's own code."""

import struct

from picoslope_sim.emulator.flash_memory import unpack

RP2040, ABSOLUTE, RP2350_ARM, RP2350_RISC_V = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59, 0xE48BFF5A
XIP = 0x1000_0000
PICO = (0x100A_0000, 1408 * 1024)
PICO_W = (0x1012_C000, 848 * 1024)


def block(address, data, number, count, family, flags=0x2000):
    header = struct.pack("<6I", flags, address, len(data), number, count, family)
    return b"UF2\nWQ]\x9e" + header + data.ljust(476, b"\0") + b"\x30\x6f\xb1\x0a"


def stand_in_image(place=PICO, board="pico", version="v1.28.0", family=RP2040, owner=b"MP"):
    """It has MicroPython's binary info, and no program. It ends part of the way into a sector."""
    flash = bytearray(range(256)) * 19
    struct.pack_into("<5I", flash, 0x1D4, 0x7188EBF2, XIP + 0x1000, XIP + 0x100C, 0, 0xE71AA390)
    struct.pack_into("<3I", flash, 0x1000, XIP + 0x400, XIP + 0x4FC, XIP + 0x600)
    struct.pack_into("<H2s2I", flash, 0x400, 6, b"RP", 0x11A9BC3A, XIP + 0x700)
    struct.pack_into("<H2s3I", flash, 0x4FC, 7, owner, XIP + 0x720, *place)
    struct.pack_into("<H2s2I", flash, 0x600, 6, b"RP", 0xB63CFFBB, XIP + 0x740)
    struct.pack_into("32s32s32s", flash, 0x700, version.encode(), b"MicroPython", board.encode())
    return b"".join(
        block(XIP + 256 * at, flash[256 * at :][:256], at, 19, family) for at in range(19)
    )


def pages_of(data, family=RP2040):
    """By address, having checked all that the specification and a Pico's boot ROM ask of a file."""
    assert len(data) % 512 == 0
    pages = {}
    for number in range(count := len(data) // 512):
        whole = data[512 * number : 512 * (number + 1)]
        address = int.from_bytes(whole[12:16], "little")
        assert whole == block(address, whole[32:288], number, count, family)
        assert address % 256 == 0 and XIP <= address < XIP + (16 << 20)
        assert address > max(list(pages)[-1:], default=0)
        pages[address] = whole[32:288]
    return pages


def copy_to(flash, data):
    """As an RP2040's boot ROM writes it, with the fault of erratum RP2040-E14.

    It takes each 16 blocks for one sector, and erases only at the first of them. Writing can only
    clear bits.
    """
    for number, (address, page) in enumerate(pages_of(data).items()):
        at = address - XIP
        if number % 16 == 0:
            flash[at - at % 4096 : at - at % 4096 + 4096] = b"\xff" * 4096
        flash[at : at + 256] = (
            int.from_bytes(flash[at : at + 256], "big") & int.from_bytes(page, "big")
        ).to_bytes(256, "big")


def files_in_uf2(data, place=PICO, family=RP2040):
    pages = pages_of(data, family)
    return unpack(b"".join(pages[at] for at in range(place[0], sum(place), 256)))
