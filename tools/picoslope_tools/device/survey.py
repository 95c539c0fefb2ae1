"""What a Pico runs, and what it holds."""

import base64
from typing import NamedTuple

from picoslope.board.wiring import PATH as BOARD_FILE
from picoslope_tools import on_pico
from picoslope_tools.boards import check_board
from picoslope_tools.build import ARM, LISTING
from picoslope_tools.device.finding import INSTALL
from picoslope_tools.device.remote import Remote
from picoslope_tools.errors import UserError

OLDEST = (1, 23)
HASHING_SECONDS = 30  # for a whole flash
_MPY_FORMAT = 6 | 3 << 8  # the low 10 bits of sys.implementation._mpy
_PROCESSORS = {**dict.fromkeys(range(4, 9), ARM), 11: "rv32imc"}  # by its next 4 bits

_ASK = """(
    sys.implementation.name, tuple(sys.implementation.version)[:3], sys.platform,
    getattr(sys.implementation, '_mpy', 0), getattr(sys.implementation, '_machine', ''),
)"""


class Python(NamedTuple):
    name: str
    version: tuple[int, ...]
    platform: str
    mpy: int
    machine: str

    @property
    def number(self) -> str:
        return ".".join(map(str, self.version))


def ask_python(remote: Remote) -> Python:
    remote.run("import sys")
    return Python(*remote.value(_ASK))


def choose_processor(python: Python, port: str) -> str:
    """mpy-cross's name for the code that this board can load. Raises UserError if none."""
    if python.name != "micropython":
        name = "CircuitPython" if python.name == "circuitpython" else python.name
        raise UserError(f"{port} runs {name} {python.number}: copy your files off, then {INSTALL}")
    if python.platform != "rp2":
        raise UserError(f"{port} is not a Pico but {python.platform}: name the Pico with --port")
    if python.version < OLDEST:
        raise UserError(
            f"MicroPython {python.number} on {port} is too old, as the game needs 1.23: {INSTALL}"
        )
    processor = _PROCESSORS.get(python.mpy >> 10 & 15)
    if python.mpy & 0x3FF != _MPY_FORMAT or not processor:
        raise UserError(
            f"MicroPython {python.number} on {port} cannot load code from this picoslope: "
            "update picoslope, or install MicroPython 1.23 to 1.29"
        )
    return processor


class Files:
    """The files of a Pico, by their paths from its root."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        remote.run(on_pico.source("files"))

    def hashes(self, *paths: str) -> dict[str, str]:
        """The SHA-256 of these files, and of all in these folders. A missing one is left out."""
        found: dict[str, str] = self._remote.value(f"hashes({paths!r})", HASHING_SECONDS)
        return found

    def read(self, path: str) -> bytes | None:
        """The start of a file, which is the whole of any that picoslope reads."""
        encoded = self._remote.value(f"read({path!r})")
        return None if encoded is None else base64.b64decode(encoded)

    def board(self) -> str | None:
        """The board file that the Pico keeps, checked."""
        kept = self.read(BOARD_FILE)
        try:
            return None if kept is None else check_board(kept, f"the Pico's {BOARD_FILE}")
        except UserError as error:
            raise UserError(f"{error}\nOr name another with --board.") from None

    def listing(self) -> dict[str, str]:
        """The hash of each file that the last picoslope installed."""
        lines = (self.read(LISTING) or b"").decode(errors="replace").splitlines()
        return {
            path: hashed for hashed, _, path in (line.partition("  ") for line in lines) if path
        }
