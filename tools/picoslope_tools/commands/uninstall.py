"""Remove the game from a Pico, and put back its own main.py."""

import click

from picoslope_tools.build.installation import LISTING
from picoslope_tools.commands import options
from picoslope_tools.device import entries, interpreter, update
from picoslope_tools.device.entries import MAIN, START_LINE, STARTER
from picoslope_tools.device.pico_files import CRASH, Files
from picoslope_tools.device.remote import Remote, connect


@click.command(help=__doc__)
@options.port
@options.flag("--all", "everything", help="erase the saves, your levels and the board file too")
def command(port: str | None, everything: bool) -> None:
    with connect(port) as remote:
        remove_game(remote, everything)


def remove_game(remote: Remote, everything: bool) -> None:
    """The entry goes first and the listing last, so that after a cut this can be run again."""
    interpreter.choose_processor(interpreter.ask_python(remote), remote.port)
    files = Files(remote)
    entries.settle(files)
    files.discard(update.STAGING)
    ours = [entry for entry in (MAIN, STARTER) if entries.starts_the_game(files, entry)]
    for entry in ours:
        if entries.is_owners(files, entry):
            entries.set_aside(files, entry, name := entries.backup_name(files, entry))
            print(f"{entry} had been edited, so it is kept as {name}.")
    if MAIN in ours:
        entries.give_back_main(files, backup := entries.owners_main(files))
        if backup:
            print(f"{backup} is main.py again.")
    if STARTER in ours:
        files.remove(STARTER)
        print(f"If your main.py has the line `{START_LINE}`, take it out.")

    game = files.installed(files.survey("picoslope"))
    files.remove(*game, CRASH, LISTING)
    print(f"The game is removed from {remote.port}." if game or ours else "It has no game.")
    if files.is_folder("picoslope"):
        if everything:
            files.discard("picoslope")
            print("So are its saves, your own levels and the board file.")
        else:
            print("Any saves, own levels and board file are kept: --all removes them too.")
