"""`picoslope emulate`: the built firmware on an emulated Pico."""

import itertools
import sys
import time
from pathlib import Path

from picoslope.board.wiring import Wiring
from picoslope_sim import pictures
from picoslope_sim.pico.emulator import EmulatedPico
from picoslope_sim.pico.serial_port import SerialPort
from picoslope_sim.window import Window, has_display
from picoslope_tools.boards import load_board
from picoslope_tools.build import Extras, build
from picoslope_tools.errors import UserError
from picoslope_tools.play import check_recording
from picoslope_tools.script import parse_script

EMULATED_GIF = Path("build") / "emulated.gif"
_SHORT_DEMO = ".*60 A*4 .*20 A*4 .*40 R*90 RA*20 R*30"
_TICK = 1 / 60
_BOOT_SECONDS = 10


def emulate(
    board: str | None,
    extras: Extras,
    script: bytes | None,
    record: Path | None,
    serve: int | None,
    blank: bool,
) -> bool:
    """Returns whether the game ran without a crash."""
    if blank and serve is None:
        raise UserError("--blank needs --serve, or nothing could be put on the Pico")
    pico = EmulatedPico({} if blank else build(board, extras), Wiring(load_board(board)))
    windowed = not (script is not None and record) and has_display()
    if not windowed and serve is None and (script is None or record is None):
        print("There is no display, so playing into a picture instead.")
        script = script or parse_script(_SHORT_DEMO)
        record = record or EMULATED_GIF
    check_recording(record)
    port = _open_port(pico, serve)

    print("Booting. Emulation is slower than a real Pico.", flush=True)
    if not port:
        try:
            pico.run_until(lambda: pico.panel.on, _BOOT_SECONDS)
        except TimeoutError as error:
            raise UserError(f"the firmware did not light the panel: {error}") from None
    window = Window("picoslope on an emulated Pico") if windowed else None
    frames = []
    printed = bytearray()
    try:
        while port and script is not None and not pico.panel.on:  # it may be flashed meanwhile
            _run_tick(pico, port)
        for buttons in itertools.repeat(0) if script is None else script:
            began = time.monotonic()
            if window and not window.poll():
                break
            pico.hold(window.buttons() if window and script is None else buttons)
            printed += _run_tick(pico, port)
            if record:
                frames.append(pico.panel.frame())
            if window:
                window.show(pico.panel.frame())
            time.sleep(max(0, began + _TICK - time.monotonic()))  # an idle Pico would race ahead
    except KeyboardInterrupt:
        pass
    finally:
        if window:
            window.close()
        if port:
            port.close()
    if record and frames:
        pictures.save(frames, record)
        print(f"Wrote {record}")
    return port is not None or b"Traceback (most" not in printed


def _open_port(pico: EmulatedPico, number: int | None) -> SerialPort | None:
    if number is None:
        return None
    try:
        port = SerialPort(pico, number)
    except (OSError, OverflowError) as error:
        raise UserError(f"cannot serve on port {number} ({error}): choose another") from None
    print(f"The Pico's port is {port.name}. Ctrl-C stops it.", flush=True)
    return port


def _run_tick(pico: EmulatedPico, port: SerialPort | None) -> bytes:
    """One tick, in slices so that mpremote is answered promptly. Echoes what the Pico prints."""
    whole = b""
    for _ in range(8):
        pico.run(_TICK / 8)
        printed = port.pump() if port else pico.console.take()
        if printed:
            sys.stdout.write(printed.decode(errors="replace"))
            sys.stdout.flush()
            whole += printed
    return whole
