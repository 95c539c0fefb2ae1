"""A Pico's flash and REPL on the host: real littlefs, under the flasher's real programs.

Every state that the flash passes through is kept, so that a test can cut the power at each.
"""

import ast
import builtins
import contextlib
import errno
import functools
import io
import types
import zlib
from unittest import mock

from littlefs import LittleFS, LittleFSError, UserContext

from picoslope_tools.device.remote import RemoteError

BLOCK = 4096
PICO = {"name": "micropython", "version": (1, 28, 0), "_mpy": 0x1306, "platform": "rp2"}
PICO_W = {"blocks": 212, "heap": 205_440, "_machine": "Raspberry Pi Pico W with RP2040"}


class Image(tuple):
    """The whole flash at some moment. It shares its unchanged blocks with the moment before."""

    def __bytes__(self):
        return b"".join(self)


class _Chip(UserContext):
    def __init__(self, image):
        super().__init__(buffer=bytearray(bytes(image)))
        self.history = None

    def prog(self, settings, block, *rest):
        return self._note(block, super().prog(settings, block, *rest))

    def erase(self, settings, block):
        return self._note(block, super().erase(settings, block))

    def _note(self, block, result):
        if self.history is not None:
            numbers = [block] if self.history else range(len(self.buffer) // BLOCK)
            blocks = dict(enumerate(self.history[-1] if self.history else ()))
            blocks |= {at: bytes(self.buffer[BLOCK * at : BLOCK * (at + 1)]) for at in numbers}
            self.history.append(Image(blocks.values()))
        return result


@contextlib.contextmanager
def _as_os_error():
    try:
        yield
    except LittleFSError as error:
        raise OSError(-error.code) from None
    except OSError as error:  # littlefs-python has put words in place of the number
        if isinstance(error.__cause__, LittleFSError):
            raise OSError(-error.__cause__.code) from None
        raise


class _File:
    def __init__(self, pico, path, mode):
        if path == pico.unreadable:
            raise OSError(errno.EIO)
        self._pico, self._text = pico, "b" not in mode
        self._file = pico.system.open(path, mode[0] + "b", buffering=0 if "w" in mode else 512)
        self.readinto, self.seek, self.tell = self._file.readinto, self._file.seek, self._file.tell

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @_as_os_error()
    def close(self):
        self._file.close()

    def read(self, size=-1):
        data = self._file.read(size)
        return data.decode() if self._text else data

    def readline(self, size=-1):
        data = self._file.readline(size)
        return data.decode() if self._text else data

    @_as_os_error()
    def write(self, data):
        self._file.write(self._pico.garble(data))


@functools.lru_cache(1024)
def _compiled(code):
    """A test that cuts the power at each write sends the same programs hundreds of times."""
    return compile(code, "<stdin>", "exec")


class HostPico:
    """Has the methods of a Remote that installing uses."""

    port = "COM7"
    unreadable = None  # a path

    def __init__(self, files=None, blocks=96, image=None, heap=245_696, held=4096, **python):
        self.chip = _Chip(image or b"\xff" * BLOCK * blocks)
        blocks = len(self.chip.buffer) // BLOCK
        self.system = system = LittleFS(
            self.chip, mount=False, block_size=BLOCK, block_count=blocks, prog_size=256
        )
        if not image:
            system.format()
        system.mount()
        for path, data in (files or {}).items():
            self.put(path, data)
        self.garble = bytes
        self.free_blocks = lambda: blocks - system.used_block_count
        python = PICO | python
        self._modules = {
            "sys": types.SimpleNamespace(
                platform=python["platform"], implementation=types.SimpleNamespace(**python)
            ),
            "gc": types.SimpleNamespace(
                collect=int, mem_free=lambda: heap - held, mem_alloc=lambda: held
            ),
            "deflate": types.SimpleNamespace(
                DeflateIO=lambda packed: io.BytesIO(zlib.decompress(packed.read()))
            ),
            "os": types.SimpleNamespace(
                listdir=_as_os_error()(system.listdir),
                ilistdir=_as_os_error()(self._ilistdir),
                mkdir=_as_os_error()(system.mkdir),
                rename=_as_os_error()(system.rename),
                remove=_as_os_error()(system.remove),
                rmdir=_as_os_error()(self._rmdir),
                stat=_as_os_error()(self._stat),
                statvfs=lambda _: (BLOCK, BLOCK, blocks, self.free_blocks()),
            ),
        }
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "open": _as_os_error()(lambda path, mode="r": _File(self, path, mode)),
            "exec": lambda code, names: exec(
                _compiled(code), names | {"__builtins__": self._builtins}
            ),
            "print": lambda *words: print(*words, file=self._printed),
        }
        self._names = {"__builtins__": self._builtins, "__name__": "__main__"}

    def _import(self, name, *rest):
        if name in ("framebuf", "machine", "time"):  # the emulated Pico shows what these would
            return mock.MagicMock()
        return self._modules.get(name) or __import__(name, *rest)

    def _is_folder(self, path):
        return self.system.stat(path).type == 2

    def _stat(self, path):
        kind = 0x4000 if self._is_folder(path) else 0x8000
        return (kind, 0, 0, 0, 0, 0, self.system.stat(path).size)

    def _ilistdir(self, path):
        entries = self.system.scandir(path)
        return [(it.name, 0x4000 if it.type == 2 else 0x8000, 0, it.size) for it in entries]

    def _rmdir(self, path):
        if not self._is_folder(path):
            raise OSError(errno.ENOTDIR)
        self.system.remove(path)

    def put(self, path, data):
        if "/" in path:
            self.system.makedirs(path.rpartition("/")[0], exist_ok=True)
        if not path.endswith("/"):
            with self.system.open(path, "wb") as file:
                file.write(data)

    def files(self):
        found = {}
        for folder, _, names in self.system.walk("/"):
            for name in names:
                with self.system.open(f"{folder}/{name}", "rb") as file:
                    found[f"{folder}/{name}".lstrip("/")] = file.read()
        return found

    def run(self, code, seconds=0):
        self._printed = io.StringIO()
        try:
            exec(_compiled(code), self._names)
        except OSError as error:
            raise RemoteError(self.port, f"OSError: {error.args[0]}") from error
        return self._printed.getvalue()

    def value(self, expression, seconds=0):
        return ast.literal_eval(self.run(f"print(repr({expression}))"))

    def boot(self):
        """Run main.py, as at power-on, and return what it prints."""
        return self.run(self.files().get("main.py", b"").decode())

    def start(self, path):
        """Import a file, as a menu would, and return what it prints."""
        with contextlib.suppress(KeyboardInterrupt):
            self.run(f"exec(open({path!r}).read(), {{'__name__': {path[:-3]!r}}})")
        return self._printed.getvalue()

    @contextlib.contextmanager
    def recording(self):
        """Gives a list that gets the whole flash after each erase and each write."""
        self.chip.history = history = []
        try:
            yield history
        finally:
            self.chip.history = None
