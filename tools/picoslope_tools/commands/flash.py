"""Build, and install on a Pico through mpremote."""

from pathlib import Path

import click

from picoslope_tools.build.installation import Extras
from picoslope_tools.commands import options
from picoslope_tools.device.flashing import flash


@click.command(help=__doc__)
@options.port
@options.kept_board
@click.option(
    "--keep-main/--no-keep-main",
    default=None,
    help="leave main.py to the handheld's own menu (default: as the last flash did)",
)
@options.extras
def command(
    port: str | None,
    board: str | None,
    keep_main: bool | None,
    levels: Path | None,
    game: Path | None,
    invert: bool,
) -> None:
    flash(port, board, Extras.read(levels, invert, game), keep_main)
