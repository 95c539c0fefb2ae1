"""`picoslope flash`: builds for the Pico that is attached, and installs."""

import sys

from picoslope.board.wiring import PATH as BOARD_FILE
from picoslope_tools.boards import describe_board, load_board
from picoslope_tools.build.installation import Extras, build_game
from picoslope_tools.device.entry import MAIN, START_LINE, choose_entry, settle
from picoslope_tools.device.files import Files
from picoslope_tools.device.install import Update
from picoslope_tools.device.remote import Remote, connect
from picoslope_tools.device.survey import ask_heap, ask_python, choose_processor


def flash(port: str | None, board: str | None, extras: Extras, keep_main: bool | None) -> None:
    named = None if board is None else load_board(board)
    with connect(port) as remote:
        entry = install(remote, named, extras, keep_main)
    if entry == MAIN:
        print("Done. The game is starting.")
    else:
        print(f"Done. To start the game, have your main.py run this line: {START_LINE}")


def install(
    remote: Remote, board: str | None, extras: Extras | None = None, keep_main: bool | None = None
) -> str:
    """`board` is a checked board file. With none, the Pico keeps the one that it has.

    Returns the name of the file that starts the game.
    """
    extras = extras or Extras()
    python = ask_python(remote)
    processor = choose_processor(python, remote.port)
    extras.require_heap(ask_heap(remote), f"the {python.model} on {remote.port}")
    game = extras.add_to(build_game(processor), processor)
    files = Files(remote)
    settle(files)
    board = board or files.board() or load_board(None)
    print(
        f"{python.model} with MicroPython {python.number} on {remote.port}. "
        f"Board: {describe_board(board)}"
    )

    entry = choose_entry(files, keep_main)
    update = Update(files, {BOARD_FILE: board.encode(), **game}, entry)
    update.apply(_show_progress)
    print(
        f"{len(update.changed)} of {len(game) + 1} files copied and verified, "
        f"{len(update.removed)} removed."
    )
    if update.restored:
        print(f"{update.restored} is main.py again.")
    if update.backup:
        print(
            f"The Pico had a {entry} that is not picoslope's. It is kept there as {update.backup}."
        )
        if entry == MAIN:
            print("To start from that file again, flash with --keep-main.")
    for path in update.hiding:
        print(f"The Pico's {path} is not picoslope's, and will run in place of the game's own.")
    return entry


def _show_progress(done: int, total: int, path: str) -> None:
    line = f"{100 * done // total:3}% {path}"
    if sys.stdout.isatty():
        print(f"\r{line[:70]:70}", end="\n" if done == total else "", flush=True)
    else:
        print(line, flush=True)
