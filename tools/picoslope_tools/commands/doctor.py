"""Check a handheld's wiring, or work it out."""

from pathlib import Path

import click

from picoslope_tools.commands import options
from picoslope_tools.device.doctor.checks import doctor
from picoslope_tools.outputs import kinds
from picoslope_tools.outputs.guard import Guard


@click.command(help=__doc__)
@options.port
@options.kept_board
@options.flag("--search", help="ask for each button, even if the panel is found")
@click.option("--out", metavar="FILE", type=Path, help="a new board file (default: my-board.txt)")
@options.force
def command(
    port: str | None, board: str | None, search: bool, out: Path | None, guard: Guard
) -> bool:
    guard.claim(out, kinds.BOARD)
    return doctor(port, board, search, out)
