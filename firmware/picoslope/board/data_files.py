"""The game's DataFiles on a Pico: its own are in a pack, and the owner's levels are plain files."""

import gc
import os
import struct

from picoslope.runtime import const

ENTRY = "<IB"  # starts each entry of the pack: its length, and whether it is deflated
WINDOW_BITS = const(10)  # of deflate. A larger window would save 4% of the flash, and cost heap
_ENTRY_SIZE = const(5)
_PACKED = "/.ps-data/"  # where mount.py puts the pack
_PLAIN = "picoslope/data/"
_OWN = "own"
_LARGE = const(4096)  # bytes


class PackedFiles:
    def names(self, folder: str) -> list[str]:
        try:
            if folder == _OWN:
                return os.listdir(_PLAIN + folder)
            return str(self.read(folder), "utf-8").split()
        except OSError:
            return []

    def read(self, name: str, most: int = 0) -> bytes:
        """Always by size: without one, `read` grows its buffer, which fragments the heap."""
        if name.startswith(_OWN + "/"):
            size = most or os.stat(_PLAIN + name)[6]
            if size > _LARGE:
                gc.collect()  # or the open file could land in the middle of the only room for it
            with open(_PLAIN + name, "rb") as file:
                return file.read(size)
        if name.startswith("levels/") and not most:
            gc.collect()
        with open(_PACKED + name, "rb") as file:
            size, deflated = struct.unpack(ENTRY, file.read(_ENTRY_SIZE))
            size = min(size, most or size)
            if not deflated:
                return file.read(size)
            import deflate

            try:
                return deflate.DeflateIO(file, deflate.RAW, WINDOW_BITS).read(size)  # type: ignore[no-any-return]
            except EOFError:
                raise ValueError("it is cut short")
