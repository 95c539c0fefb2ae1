"""Starts a game, and leaves the Pico quiet and its REPL free however the game ends."""

import io
import sys

import machine
import micropython

from picoslope import runtime
from picoslope.board.pico import PicoBoard
from picoslope.engine.buttons import LEFT, A
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

CRASH_PATH = "/picoslope/crash.txt"
_CTRL_C = 3


def boot(play: "Callable[[PicoBoard], None]", from_menu: bool = False) -> None:
    """`from_menu` is whether the handheld's own menu has started the game.

    This never returns to that menu, which could not use the panel and the pins as they are left.
    To quit, the game raises SystemExit, and a reset starts the menu afresh.
    """
    runtime.sparing = True
    board = None
    message = "Stopped.\n\nReset to play."
    try:
        try:
            board = PicoBoard()
            board.can_quit = from_menu
            if board.stuck_buttons() & (LEFT | A) == LEFT | A:
                print("picoslope: Left and A are held, so the game was not started")
                message = "Game skipped:\nLeft and A\nare held.\n\nReset to play."
            else:
                play(board)
        finally:
            micropython.kbd_intr(-1)  # a second Ctrl-C must not leave DMA running
            if board:
                board.close()
            micropython.kbd_intr(_CTRL_C)
    except KeyboardInterrupt:
        pass
    except SystemExit:
        if from_menu:
            machine.reset()
        raise
    except Exception as error:
        _keep_traceback(error)
        message = f"Game crashed:\n{type(error).__name__}\n\nReset to play.\nFor the cause:\n"
        message += "picoslope doctor"
    runtime.sparing = False
    for package in ("picoslope.engine", "picoslope.gfx"):  # so that the REPL gets all their names
        sys.modules.pop(package, None)
    if board:
        from picoslope.board.last_words import show_last_words  # not in play, to spare the heap

        show_last_words(board.wiring, message)
    if from_menu:
        raise KeyboardInterrupt


def _keep_traceback(error: Exception) -> None:
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    print(text.getvalue(), end="")
    try:
        with open(CRASH_PATH, "w") as file:
            file.write(text.getvalue())
    except OSError:  # the flash is full: the console and the panel still say what happened
        pass
