"""Finds the one attached Pico, or says why there is none."""

import glob
import string
import sys
from pathlib import Path

from serial.tools import list_ports

from picoslope_tools.errors import UserError

INSTALL = "put MicroPython's .uf2 file on it, as docs/handheld.md describes"

_RASPBERRY_PI = 0x2E8A  # USB vendors
_ADAFRUIT = 0x239A
_MICROPYTHON = 0x0005  # USB products
_CIRCUITPYTHON = 0x000B
_BOOTSEL = (0x0003, 0x000F)  # an RP2040, an RP2350

USB_DEVICES = "/sys/bus/usb/devices/*"
DRIVES = (
    [f"{letter}:/" for letter in string.ascii_uppercase[2:]]
    if sys.platform == "win32"
    else ["/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*"]
)


def find_port(port: str | None) -> str:
    """The device or URL for a port as mpremote spells it. Its `auto` would take any device."""
    if port and port.startswith("id:"):
        for each in list_ports.comports():
            if each.serial_number == port[3:]:
                return str(each.device)
        raise UserError(f"no device has the serial number {port[3:]}: see `mpremote connect list`")
    if port and port != "auto":
        return port.removeprefix("port:")

    attached = {str(each.device): (each.vid, each.pid) for each in list_ports.comports()}
    picos = sorted(name for name, kind in attached.items() if kind == (_RASPBERRY_PI, _MICROPYTHON))
    if len(picos) > 1:
        raise UserError(f"there are Picos on {' and '.join(picos)}: choose one with --port")
    if picos:
        return picos[0]
    if _in_bootsel():
        raise UserError(
            f"the Pico is in BOOTSEL mode: if it is new, {INSTALL}.\n"
            "Otherwise plug it in again without holding the BOOTSEL button."
        )
    for name, kind in attached.items():
        if kind[0] == _ADAFRUIT or kind == (_RASPBERRY_PI, _CIRCUITPYTHON):
            raise UserError(
                f"the board on {name} seems to run CircuitPython: copy your files off, then "
                + INSTALL
            )
    raise UserError(
        "no Pico found: plug it in with a USB data cable, or name it with --port.\n"
        "A new Pico needs MicroPython first: see docs/handheld.md."
    )


def _in_bootsel() -> bool:
    """In that mode it is a drive and not a port. Linux lists it even if it is not mounted."""
    drives = [Path(drive) for pattern in DRIVES for drive in glob.glob(pattern)]
    if any("Raspberry Pi RP2" in _read(drive / "INFO_UF2.TXT") for drive in drives):
        return True
    kinds = {f"{_RASPBERRY_PI:04x}{product:04x}" for product in _BOOTSEL}
    return any(
        _read(device / "idVendor") + _read(device / "idProduct") in kinds
        for device in map(Path, glob.glob(USB_DEVICES))
    )


def _read(path: Path) -> str:
    try:
        return path.read_text("ascii", "replace").strip()
    except OSError:
        return ""
