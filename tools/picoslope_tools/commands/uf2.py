"""Write MicroPython and the game as one file. On a Pico it replaces everything, saves too: use
flash to update one."""

from pathlib import Path

import click

from picoslope_sim.emulator.image import USUAL
from picoslope_tools.build.installation import Extras
from picoslope_tools.build.uf2.making import holds_only_a_build, make_uf2
from picoslope_tools.commands import options
from picoslope_tools.outputs import inputs, kinds
from picoslope_tools.outputs.guard import Guard

_UF2 = kinds.Kind(
    "is not a UF2 file as picoslope wrote it", lambda path: holds_only_a_build(kinds.contents(path))
)
_IMAGE = f"MicroPython's .uf2 file for your board (default: {USUAL}, for a plain Pico)"


@click.command(help=__doc__)
@click.option("--out", metavar="FILE.uf2", type=options.ending(".uf2"), required=True)
@options.board
@click.option("--micropython", metavar="IMAGE", help=_IMAGE)
@options.extras
@options.force
def command(
    out: Path,
    board: str | None,
    micropython: str | None,
    levels: Path | None,
    game: Path | None,
    invert: bool,
    force: bool,
) -> None:
    read = inputs.extras(levels, game), inputs.board(board), inputs.image(micropython)
    Guard(force, *read).claim(out, _UF2)
    make_uf2(out, micropython, board, Extras.read(levels, invert, game))
