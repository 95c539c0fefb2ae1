"""Check a handheld's wiring, or work it out."""

from pathlib import Path

import click

from picoslope_tools import outputs
from picoslope_tools.commands import options
from picoslope_tools.device.doctor.checks import doctor


@click.command(help=__doc__)
@options.port
@options.kept_board
@options.flag("--search", help="ask for each button, even if the panel is found")
@click.option("--out", metavar="FILE", type=Path, help="a new board file (default: my-board.txt)")
@options.force
def command(
    port: str | None, board: str | None, search: bool, out: Path | None, guard: outputs.Guard
) -> bool:
    guard.claim(out, outputs.BOARD)
    return doctor(port, board, search, out)
