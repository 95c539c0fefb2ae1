"""Talks to a Pico by running mpremote, and turns its failures into advice."""

import subprocess
import sys

from serial.tools import list_ports

from picoslope_tools.errors import UserError

RASPBERRY_PI = 0x2E8A  # USB vendor
MICROPYTHON = 0x0005  # USB product
_PATIENCE = 900  # seconds; an emulated Pico takes about a minute


def find_port() -> str:
    """The one attached Pico. mpremote's own `auto` would take any USB serial device."""
    ports = [
        str(port.device)
        for port in list_ports.comports()
        if (port.vid, port.pid) == (RASPBERRY_PI, MICROPYTHON)
    ]
    if not ports:
        raise UserError(
            "no Pico found: plug it in with a USB data cable, or name it with --port.\n"
            "A new Pico needs MicroPython first: see the README."
        )
    if len(ports) > 1:
        raise UserError(f"there are Picos on {' and '.join(sorted(ports))}: choose one with --port")
    return ports[0]


def mpremote(port: str, *commands: list[str]) -> str:
    """Run mpremote commands over one connection, and return what they print."""
    arguments = [sys.executable, "-m", "mpremote", "connect", port]
    for command in commands:
        arguments += [*command, "+"]
    try:
        result = subprocess.run(
            arguments[:-1],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE,
        )
    except subprocess.TimeoutExpired:
        raise UserError(f"{port} stopped answering: plug the Pico in again and retry") from None
    if result.returncode:
        raise UserError(_explain(port, result.stdout + result.stderr))
    return result.stdout


def _explain(port: str, output: str) -> str:
    if "failed to access" in output or "no device" in output:
        return (
            f"cannot open {port}: check that the Pico is plugged in, that no other program has it "
            "open, and that you may use serial ports"
        )
    if "could not enter raw repl" in output:
        return f"{port} does not answer as MicroPython: see the README for how to install it"
    if "No space left" in output or "ENOSPC" in output or "OSError: 28" in output:
        return f"the flash of the Pico on {port} is full: delete some files and try again"
    last_line = output.strip().splitlines()[-1] if output.strip() else "no reason given"
    return f"mpremote failed on {port} ({last_line}): plug the Pico in again and retry"
