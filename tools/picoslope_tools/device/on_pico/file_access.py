"""The Pico's side of reading and writing its files. Paths are from its root.

A folder can hold more names than the heap has room for, so what is found is printed as it goes.
"""

import binascii
import errno
import gc
import hashlib
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_FOLDER = 0x4000
_NOT_A_FOLDER = 20  # an errno that MicroPython has no name for
_PIECE = 1024


def is_folder(path: str) -> bool:
    try:
        return bool(os.stat("/" + path)[0] & _FOLDER)
    except OSError:
        return False


def survey(path: str, left_out: str) -> None:
    """Print the SHA-256, size and path of a file, or of each in a folder."""
    if is_folder(path):
        if path != left_out:
            for entry in os.ilistdir("/" + path):  # type: ignore[attr-defined]
                survey(path + "/" + entry[0], left_out)
        return
    piece = bytearray(_PIECE)
    try:
        with open("/" + path, "rb") as file:
            digest = hashlib.sha256()
            while size := file.readinto(piece):
                digest.update(memoryview(piece)[:size])
            print(binascii.hexlify(digest.digest()).decode(), file.tell(), repr(path))
    except OSError:
        pass


def names(folder: str) -> None:
    if is_folder(folder):
        for entry in os.ilistdir("/" + folder):  # type: ignore[attr-defined]
            print(entry[0])


def walk(folder: str) -> None:
    """Print the path of each file and each empty folder. A folder's ends in a slash."""
    is_empty = bool(folder)
    for entry in os.ilistdir("/" + folder):  # type: ignore[attr-defined]
        is_empty = False
        if not entry[1] & _FOLDER:
            print(repr(folder + entry[0]))
        elif len(entry) > 3:  # or else it is another file system, such as an SD card
            walk(folder + entry[0] + "/")
    if is_empty:
        print(repr(folder))


def read(path: str, start: int, size: int) -> None:
    with open("/" + path, "rb") as file:
        file.seek(start)
        while piece := file.read(min(_PIECE, start + size - file.tell())):
            print(binascii.b2a_base64(piece).decode().strip())


def write(file: "BinaryIO", encoded: bytes) -> None:
    """`encoded` is in base 64, and compressed by zlib."""
    import deflate  # here, so that files can be read from a MicroPython that is too old to have it

    gc.collect()  # or what is kept gets scattered over the heap, and leaves no large piece
    packed = io.BytesIO(binascii.a2b_base64(encoded))
    file.write(deflate.DeflateIO(packed).read())


def copy(path: str, to: str) -> None:
    with open("/" + path, "rb") as source, open("/" + to, "wb") as file:
        while piece := source.read(_PIECE):
            file.write(piece)


def discard(path: str) -> None:
    """Remove a file, or a folder and all that is in it, if it is there."""
    while is_folder(path):
        for entry in os.ilistdir("/" + path):  # type: ignore[attr-defined]
            discard(path + "/" + entry[0])
            break  # the folder has changed, so list it afresh
        else:
            os.rmdir("/" + path)
    try:
        os.remove("/" + path)
    except OSError as error:
        if error.args[0] not in (errno.ENOENT, _NOT_A_FOLDER):
            raise
