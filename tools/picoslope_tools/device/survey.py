"""What a Pico is, and what it runs."""

from typing import NamedTuple

from picoslope_tools.device.finding import INSTALL
from picoslope_tools.device.remote import Remote
from picoslope_tools.errors import UserError
from picoslope_tools.mpy import ARM, RISC_V

OLDEST = (1, 23)
NEWEST = (1, 29)  # that is known to load our compiled code
_MICROPYTHONS_OWN = 4096  # bytes of the heap, in use before any program starts
_MPY_FORMAT = 6 | 3 << 8  # the low 10 bits of sys.implementation._mpy
_PROCESSORS = {**dict.fromkeys(range(4, 9), ARM), 11: RISC_V}  # by its next 4 bits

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

    @property
    def model(self) -> str:
        return self.machine.partition(" with ")[0] or "Pico"


def ask_python(remote: Remote) -> Python:
    remote.run("import sys")
    return Python(*remote.value(_ASK))


def ask_heap(remote: Remote) -> int:
    """Its size in bytes, less whatever the owner's boot.py keeps in it."""
    remote.run("import gc; gc.collect()")
    return int(remote.value("gc.mem_free()")) + _MICROPYTHONS_OWN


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
