"""`picoslope emulate`: the built firmware on an emulated Pico."""

import contextlib
import itertools
import sys
import time
from argparse import Namespace
from pathlib import Path

from picoslope.board.wiring import Wiring
from picoslope_sim.desktop.window import Window, has_display
from picoslope_sim.emulator.flash_memory import FlashFull
from picoslope_sim.emulator.pico import EmulatedPico
from picoslope_sim.emulator.serial_port import SerialPort
from picoslope_tools.boards import load_board
from picoslope_tools.build.installation import Extras, build
from picoslope_tools.errors import UserError
from picoslope_tools.output_kinds import RECORDING
from picoslope_tools.outputs import claim
from picoslope_tools.running import recording, until_stopped
from picoslope_tools.script import parse_script

EMULATED_GIF = Path("build") / "emulated.gif"
_SHORT_DEMO = ".*60 A*4 .*20 A*4 .*40 R*90 RA*20 R*30"
_TITLE = "picoslope on an emulated Pico"
_TICK = 1 / 60
_BOOT_SECONDS = 10
_CRASH = b"Traceback (most"


def emulate(options: Namespace) -> bool:
    """Returns whether the game ran without a crash."""
    script, record, serve = options.keys, options.record, options.serve
    if options.blank and serve is None:
        raise UserError("--blank needs --serve, or nothing could be put on the Pico")
    windowed = not (script is not None and record) and has_display()
    if not windowed and serve is None and (script is None or record is None):
        script = script or parse_script(_SHORT_DEMO)
        record = record or EMULATED_GIF
    claim(options, record, RECORDING)
    pico = _make_pico(options, Extras.read(options.levels, options.invert, options.game))
    if (script, record) != (options.keys, options.record):
        print("There is no display, so playing into a picture instead.")

    printed = b""  # the end of it
    crashed = False
    with contextlib.ExitStack() as stack:
        recorder = stack.enter_context(recording(record, script))
        stack.enter_context(until_stopped())
        if port := _open_port(pico, serve):
            stack.callback(port.close)
        print("Booting. Emulation is slower than a real Pico.", flush=True)
        if not port:
            try:
                pico.run_until(lambda: pico.panel.on, _BOOT_SECONDS)
            except TimeoutError as error:
                raise UserError(f"the firmware did not light the panel: {error}") from None
        window = stack.enter_context(contextlib.closing(Window(_TITLE))) if windowed else None
        while port and script is not None and not pico.panel.on:  # it may be flashed meanwhile
            _run_tick(pico, port)
        for buttons in itertools.repeat(0) if script is None else script:
            began = time.monotonic()
            if window and not window.poll():
                break
            pico.hold(window.buttons() if window and script is None else buttons)
            printed = printed[-len(_CRASH) :] + _run_tick(pico, port)
            crashed |= _CRASH in printed
            recorder(frame := pico.panel.frame())
            if window:
                window.show(frame)
            time.sleep(max(0, began + _TICK - time.monotonic()))  # an idle Pico would race ahead
    return serve is not None or not crashed


def _make_pico(options: Namespace, extras: Extras) -> EmulatedPico:
    files = {} if options.blank else build(options.board, extras)
    try:
        return EmulatedPico(files, Wiring(load_board(options.board)), False, options.micropython)
    except FlashFull as error:
        if not extras.levels or not error.args[0].endswith(".lvl"):
            raise UserError(
                f"{options.game} is too large for a Pico's flash: give it fewer levels or less data"
            ) from None
        raise UserError(
            f"{options.levels} has more levels than a Pico's flash holds, and there is no room "
            f"from {Path(error.args[0]).stem} on: give --levels fewer"
        ) from None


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
