"""Run the built firmware on an emulated Pico."""

from pathlib import Path

import click

from picoslope.board.wiring import Wiring
from picoslope_sim.desktop.window import has_display
from picoslope_sim.emulator.flash_memory import FlashFull
from picoslope_sim.emulator.image import KNOWN, USUAL, download_image
from picoslope_tools import outputs
from picoslope_tools.boards import load_board
from picoslope_tools.build.installation import Extras, build
from picoslope_tools.commands import options
from picoslope_tools.errors import UserError
from picoslope_tools.script import parse_script

EMULATED_GIF = Path("build") / "emulated.gif"
_SHORT_DEMO = ".*60 A*4 .*20 A*4 .*40 R*90 RA*20 R*30"


@click.command(help=__doc__)
@options.keys()
@options.record
@options.board
@options.number("--serve", metavar="NUMBER", help="give mpremote a port on 127.0.0.1 (0: any)")
@options.flag("--blank", help="start with only MicroPython")
@click.option("--micropython", type=click.Choice(KNOWN), help=f"the version (default: {USUAL})")
@options.flag("--download", help="fetch and check the MicroPython image, then stop")
@options.extras
@options.force
def command(
    keys: bytes | None,
    record: Path | None,
    board: str | None,
    serve: int | None,
    blank: bool,
    micropython: str | None,
    download: bool,
    added: options.Added,
    guard: outputs.Guard,
) -> bool:
    if download:
        print(f"The MicroPython image is at {download_image(micropython)}")
        return True
    # These need the emulator's packages, which --download and --help do without.
    from picoslope_sim.emulator.pico import EmulatedPico
    from picoslope_tools.playing.emulated import play_on

    if blank and serve is None:
        raise UserError("--blank needs --serve, or nothing could be put on the Pico")
    windowed = not (keys is not None and record) and has_display()
    is_unseen = not windowed and serve is None and (keys is None or record is None)
    if is_unseen:
        keys, record = keys or parse_script(_SHORT_DEMO), record or EMULATED_GIF
    guard.claim(record, outputs.RECORDING)
    extras = Extras.read(*added)
    files = {} if blank else build(board, extras)
    try:
        pico = EmulatedPico(files, Wiring(load_board(board)), False, micropython)
    except FlashFull as error:
        if not extras.levels or not error.args[0].endswith(".lvl"):
            raise UserError(
                f"{added.game} is too large for a Pico's flash: give it fewer levels or less data"
            ) from None
        raise UserError(
            f"{added.levels} has more levels than a Pico's flash holds, and there is no room "
            f"from {Path(error.args[0]).stem} on: give --levels fewer"
        ) from None
    if is_unseen:
        print("There is no display, so playing into a picture instead.")
    crashed = play_on(pico, keys, record, serve, windowed)
    return serve is not None or not crashed
