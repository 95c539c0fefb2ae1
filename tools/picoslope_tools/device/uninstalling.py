"""`picoslope uninstall`: takes the game off a Pico, and gives its owner's main.py back."""

from picoslope_tools.build.installation import LISTING
from picoslope_tools.device.entry import (
    MAIN,
    START_LINE,
    STARTER,
    backup_name,
    give_back_main,
    is_owners,
    owners_main,
    set_aside,
    settle,
    starts_the_game,
)
from picoslope_tools.device.interpreter import ask_python, choose_processor
from picoslope_tools.device.pico_files import CRASH, Files
from picoslope_tools.device.remote import Remote, connect
from picoslope_tools.device.update import STAGING


def uninstall(port: str | None, everything: bool) -> None:
    with connect(port) as remote:
        remove_game(remote, everything)


def remove_game(remote: Remote, everything: bool) -> None:
    """The entry goes first and the listing last, so that after a cut this can be run again."""
    choose_processor(ask_python(remote), remote.port)
    files = Files(remote)
    settle(files)
    files.discard(STAGING)
    entries = [entry for entry in (MAIN, STARTER) if starts_the_game(files, entry)]
    for entry in entries:
        if is_owners(files, entry):
            set_aside(files, entry, name := backup_name(files, entry))
            print(f"{entry} had been edited, so it is kept as {name}.")
    if MAIN in entries:
        give_back_main(files, backup := owners_main(files))
        if backup:
            print(f"{backup} is main.py again.")
    if STARTER in entries:
        files.remove(STARTER)
        print(f"If your main.py has the line `{START_LINE}`, take it out.")

    game = files.installed(files.survey("picoslope"))
    files.remove(*game, CRASH, LISTING)
    print(f"The game is removed from {remote.port}." if game or entries else "It has no game.")
    if files.is_folder("picoslope"):
        if everything:
            files.discard("picoslope")
            print("So are its saves, your own levels and the board file.")
        else:
            print("Any saves, own levels and board file are kept: --all removes them too.")
