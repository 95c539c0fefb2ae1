"""What a Pico is, and what it runs."""

from typing import NamedTuple

from picoslope_tools.device.finding import INSTALL
from picoslope_tools.device.remote import Remote
from picoslope_tools.errors import UserError
from picoslope_tools.mpy import ARM, OLDEST, RISC_V, VERSIONS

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

    @property
    def chip(self) -> str:
        return "RP2350" if "RP2350" in self.machine else "RP2040"


def ask_python(remote: Remote) -> Python:
    """Raises UserError unless it is MicroPython on a Pico."""
    remote.run("import sys")
    python, port = Python(*remote.value(_ASK)), remote.port
    if python.name != "micropython":
        name = "CircuitPython" if python.name == "circuitpython" else python.name
        raise UserError(f"{port} runs {name} {python.number}: copy your files off, then {INSTALL}")
    if python.platform != "rp2":
        raise UserError(f"{port} is not a Pico but {python.platform}: name the Pico with --port")
    return python


def ask_heap(remote: Remote) -> tuple[int, int]:
    """Its size in bytes, and what is left of it by the owner's boot.py."""
    remote.run("import gc; gc.collect()")
    free, used = remote.value("(gc.mem_free(), gc.mem_alloc())")
    return free + used, free + min(used, _MICROPYTHONS_OWN)


def choose_processor(python: Python, port: str) -> str:
    """mpy-cross's name for the code that this board can load. Raises UserError if none."""
    if python.version < OLDEST:
        raise UserError(
            f"MicroPython {python.number} on {port} is too old, as the game needs 1.23: {INSTALL}"
        )
    processor = _PROCESSORS.get(python.mpy >> 10 & 15)
    if python.mpy & 0x3FF != _MPY_FORMAT or not processor:
        raise UserError(
            f"MicroPython {python.number} on {port} cannot load code from this picoslope: "
            f"update picoslope, or install MicroPython {VERSIONS}"
        )
    return processor
