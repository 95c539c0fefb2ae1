"""The littlefs file system in a Pico's flash. The place and size here are a plain Pico's."""

from collections.abc import Mapping

from littlefs import LittleFS, LittleFSError, UserContext

START = 0xA0000
BLOCK_SIZE = 4096
BLOCK_COUNT = 352
END = START + BLOCK_SIZE * BLOCK_COUNT
_ROOT_BLOCKS = 2


class FlashFull(Exception):
    pass


def _mount(context: UserContext) -> LittleFS:
    """A blank one is formatted first."""
    blocks = len(context.buffer) // BLOCK_SIZE
    return LittleFS(context, block_size=BLOCK_SIZE, block_count=blocks, prog_size=256)


def pack(files: Mapping[str, bytes], blocks: int = BLOCK_COUNT, spare: int = 0) -> bytes:
    """Raises FlashFull, with the name of a file, unless `spare` blocks are left after them all."""
    if blocks < _ROOT_BLOCKS + spare:
        raise FlashFull(next(iter(files)))
    context = UserContext(blocks * BLOCK_SIZE)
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
    if spare and system.used_block_count + spare > blocks:
        raise FlashFull(name)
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
