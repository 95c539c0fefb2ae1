"""The game's DataFiles on a Pico: its own are in a pack, and the owner's levels are plain files."""

import io
import os
import struct

from picoslope.board.heap import collect_often
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import BinaryIO

ENTRY = "<IB"  # starts each entry of the pack: its length, and whether it is deflated
WINDOW_BITS = const(10)  # of deflate. A larger window would save 4% of the flash, and cost heap
_ENTRY_SIZE = const(5)
_PACKED = "/.ps-data/"  # where mount.py puts the pack
_PLAIN = "/picoslope/data/"
_OWN = "own"


class PackedFiles:
    def names(self, folder: str) -> list[str]:
        try:
            if folder == _OWN:
                collect_often()
                return os.listdir(_PLAIN + folder)
            return str(self.read(folder), "utf-8").split()
        except OSError:
            return []

    def read(self, name: str, most: int = 0) -> bytes:
        """Always by size: without one, `read` grows its buffer, which fragments the heap."""
        if name.startswith(_OWN + "/"):
            with open(_PLAIN + name, "rb") as file:
                return file.read(most or os.stat(_PLAIN + name)[6])
        with open(_PACKED + name, "rb") as file:
            size, deflated = struct.unpack(ENTRY, file.read(_ENTRY_SIZE))
            size = min(size, most or size)
            if not deflated:
                return file.read(size)
            import deflate  # here, since the host has none

            try:
                return deflate.DeflateIO(file, deflate.RAW, WINDOW_BITS).read(size)  # type: ignore[no-any-return]
            except EOFError:
                raise ValueError("it is cut short")

    def open_level(self, name: str) -> "BinaryIO":
        collect_often()
        if name.startswith(_OWN + "/"):
            if self.read(name, 6)[4:] in (b"\x01\x00", b"\x02\x00", b"\x03\x00"):  # an older format
                from picoslope.board.old_levels import convert_file

                convert_file(_PLAIN + name)
            return open(_PLAIN + name, "rb")
        file = open(_PACKED + name, "rb")  # noqa: SIM115
        deflated = file.read(_ENTRY_SIZE)[-1]
        return io.BytesIO(self.read(name)) if deflated else file
