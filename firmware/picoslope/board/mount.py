"""Mounts the game's two packs. The build installs this module as `picoslope/__init__.mpy`.

littlefs gives nearly every file whole blocks of 4 KB, so the game's modules would take four times
their length as separate files. A pack holds many files in one: docs/architecture.md has its layout.
"""

import binascii
import errno
import gc
import struct

if __name__ != "picoslope":  # on a Pico, only the compiler needs to know this name
    from picoslope.runtime import micropython

CODE = "/.ps"  # short, since MicroPython keeps the path of every module that it has imported
DATA = "/.ps-data"
_FILE_BYTES = 16 * 1024  # of free heap, for each file that may be opened between collections


class Pack:
    """As much of a read-only file system as `import` needs.

    It knows each path only by its checksum, so to a tool that lists files it is an empty folder.
    """

    def __init__(self, file: str) -> None:
        self._file = file
        self._until_collection = 0  # files
        with open(file, "rb") as pack:
            self._keys = pack.read(4 * struct.unpack("<I", pack.read(4))[0])

    @micropython.native
    def stat(self, path: str) -> tuple[int, ...]:
        """`import` takes any exception from here for a missing file, and so would lose a Ctrl-C.

        Machine code is never interrupted by one, which waits for the next line of bytecode.
        """
        if struct.pack("<I", binascii.crc32(path.encode())) not in self._keys and path != "/":
            raise OSError(errno.ENOENT)
        kind = 0x8000 if "." in path else 0x4000  # a file or a folder
        return (kind, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: str, mode: str = "rb") -> object:
        """The pack itself, at the start of the entry. The reader must know where to stop."""
        # Importing makes garbage, and what is kept gets scattered among it. Unless that is
        # collected often, the heap ends in pieces that are too small to use. Collecting is slow, so
        # it is done the more often the less room there is.
        self._until_collection -= 1
        if self._until_collection <= 0:
            gc.collect()
            self._until_collection = gc.mem_free() // _FILE_BYTES  # type: ignore[attr-defined]
        at = self._keys.find(struct.pack("<I", binascii.crc32(path.encode())))
        if at < 0:
            raise OSError(errno.ENOENT)
        pack = open(self._file, "rb")  # noqa: SIM115
        pack.seek(4 + len(self._keys) + at)
        pack.seek(struct.unpack("<I", pack.read(4))[0])
        return pack

    def ilistdir(self, path: str) -> object:
        return iter(())

    def statvfs(self, path: str) -> tuple[int, ...]:
        return (1, 1, 0, 0, 0, 0, 0, 0, 0, 255)

    def mount(self, *options: bool) -> None:
        pass

    umount = mount


def mount(file: str, place: str) -> None:
    import vfs  # here, since the host has none

    try:
        vfs.mount(Pack(file), place)
    except OSError as error:
        if error.args[0] != errno.EPERM:  # an earlier import has mounted it
            raise


if __name__ == "picoslope":
    mount("picoslope/code.pack", CODE)
    mount("picoslope/data.pack", DATA)
    __path__ = CODE  # where the package's modules are looked for
