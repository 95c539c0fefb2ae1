"""Mounts the game's two packs. The build installs this module as `picoslope/__init__.mpy`.

littlefs gives nearly every file whole blocks of 4 KB, so the game's modules would take four times
their length as separate files. A pack holds many files in one: docs/architecture.md has its layout.
Once the packs are mounted, `import` and `open` find what is in them.
"""

import binascii
import errno
import gc
import struct

CODE = "/.ps"  # short, since MicroPython keeps the path of every module that it has imported
DATA = "/.ps-data"


class Pack:
    """As much of a read-only file system as `import` needs.

    For the heap budget's sake it knows each path only by its checksum.
    """

    def __init__(self, file: str) -> None:
        self._file = file
        self._opened = 0
        with open(file, "rb") as pack:
            self._keys = pack.read(4 * struct.unpack("<I", pack.read(4))[0])

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        self._find(path)
        kind = 0x8000 if "." in path else 0x4000  # a file or a folder
        return (kind, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: str, mode: str) -> object:
        """The pack itself, at the start of the entry. The reader must know where to stop."""
        # Importing from a pack makes garbage, which would scatter the modules over the heap and
        # leave no room for a level. The game sets a threshold, but another program may not.
        self._opened += 1
        if self._opened % 8 == 0 and gc.threshold() < 0:  # type: ignore[attr-defined]
            gc.collect()
        at = self._find(path)
        pack = open(self._file, "rb")  # noqa: SIM115
        pack.seek(4 + len(self._keys) + at)
        pack.seek(struct.unpack("<I", pack.read(4))[0])
        return pack

    def _find(self, path: str) -> int:
        at = self._keys.find(struct.pack("<I", binascii.crc32(path.encode())))
        if at < 0:
            raise OSError(errno.ENOENT)
        return at


def mount(file: str, place: str) -> None:
    import vfs

    try:
        vfs.mount(Pack(file), place)
    except OSError as error:
        if error.args[0] != errno.EPERM:  # an earlier import has mounted it
            raise


if __name__ == "picoslope":
    mount("picoslope/code.pack", CODE)
    mount("picoslope/data.pack", DATA)
    __path__ = CODE  # where the package's modules are looked for
