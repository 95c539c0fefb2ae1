"""The littlefs file system in an emulated Pico's flash."""

from collections.abc import Mapping

from littlefs import LittleFS, LittleFSError, UserContext

START = 0xA0000
BLOCK_SIZE = 4096
BLOCK_COUNT = 352
END = START + BLOCK_SIZE * BLOCK_COUNT


class FlashFull(Exception):
    pass


def _mount(context: UserContext) -> LittleFS:
    return LittleFS(context, block_size=BLOCK_SIZE, block_count=BLOCK_COUNT, prog_size=256)


def pack(files: Mapping[str, bytes]) -> bytes:
    context = UserContext(END - START)
    system = _mount(context)
    for name, data in files.items():
        try:
            if "/" in name:
                system.makedirs(name.rpartition("/")[0], exist_ok=True)
            with system.open(name, "wb", buffering=0) as file:
                file.write(data)
        except LittleFSError as error:
            if error.code != LittleFSError.Error.LFS_ERR_NOSPC:
                raise
            raise FlashFull(name) from None
    system.unmount()
    return bytes(context.buffer)


def unpack(image: bytes) -> dict[str, bytes]:
    system = _mount(UserContext(buffer=bytearray(image)))
    files = {}
    for folder, _, names in system.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with system.open(path, "rb") as file:
                files[path] = file.read()
    system.unmount()
    return files
