"""Build, and install on a Pico through mpremote."""

import shlex
from pathlib import Path

import click

from picoslope_tools.boards import load_board
from picoslope_tools.build.installation import Extras
from picoslope_tools.commands import options
from picoslope_tools.device.flashing import install
from picoslope_tools.device.remote import connect


@click.command(help=__doc__)
@options.port
@options.kept_board
@options.keep_main
@options.extras
def command(
    port: str | None,
    board: str | None,
    keep_main: bool | None,
    levels: Path | None,
    game: Path | None,
    invert: bool,
) -> None:
    extras = Extras.read(levels, invert, game)
    wiring = None if board is None else load_board(board)
    named = {"--board": board, "--levels": levels, "--game": game}
    flags = {"--invert": invert, "--keep-main": keep_main, "--no-keep-main": keep_main is False}
    words = [word for name, it in named.items() if it for word in (name, str(it))]
    words += [name for name, is_given in flags.items() if is_given]
    with connect(port) as remote:
        install(remote, wiring, extras, keep_main, shlex.join(words))
