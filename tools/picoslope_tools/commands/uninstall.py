"""Remove the game from a Pico, and put back its own main.py."""

import click

from picoslope_tools.commands import options
from picoslope_tools.device.remote import connect
from picoslope_tools.device.uninstalling import remove_game


@click.command(help=__doc__)
@options.port
@options.flag("--all", "everything", help="erase the saves, your levels and the board file too")
def command(port: str | None, everything: bool) -> None:
    with connect(port) as remote:
        remove_game(remote, everything)
