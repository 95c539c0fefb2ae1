"""`picoslope flash`: builds for the Pico that is attached, and installs."""

import sys

from picoslope.board.wiring import PATH as BOARD_FILE
from picoslope_tools.boards import describe_board, load_board
from picoslope_tools.build import Extras, build_game
from picoslope_tools.device.install import Update, finish_update
from picoslope_tools.device.remote import Remote, connect
from picoslope_tools.device.survey import Files, ask_python, choose_processor


def flash(port: str | None, board: str | None, extras: Extras) -> None:
    named = None if board is None else load_board(board)
    with connect(port) as remote:
        install(remote, named, extras)
    print("Done. The game is starting.")


def install(remote: Remote, board: str | None, extras: Extras | None = None) -> None:
    """`board` is a checked board file. With none, the Pico keeps the one that it has."""
    python = ask_python(remote)
    processor = choose_processor(python, remote.port)
    game = (extras or Extras()).add_to(build_game(processor), processor)
    files = Files(remote)
    finish_update(remote, files)
    board = board or files.board() or load_board(None)
    print(f"MicroPython {python.number} on {remote.port}. Board: {describe_board(board)}")

    update = Update(remote, files, {BOARD_FILE: board.encode(), **game})
    update.apply(_show_progress)
    print(
        f"{len(update.changed)} of {len(game) + 1} files copied and verified, "
        f"{len(update.removed)} removed."
    )
    if update.backup:
        print(
            f"The Pico had a main.py that is not picoslope's. It is kept there as {update.backup}."
        )
    for path in update.hiding:
        print(f"The Pico's {path} is not picoslope's, and will run in place of the game's own.")


def _show_progress(done: int, total: int, path: str) -> None:
    line = f"{100 * done // total:3}% {path}"
    if sys.stdout.isatty():
        print(f"\r{line[:70]:70}", end="\n" if done == total else "", flush=True)
    else:
        print(line, flush=True)
