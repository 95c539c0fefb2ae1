# picoslope's main.py. `picoslope flash` knows it by this first line, and may replace it.
import micropython

from picoslope.board.boot import boot
from picoslope.board.pico import PicoBoard


def play(board: PicoBoard) -> None:
    from picoslope.game.app import Game, run  # here, so that a damaged file is reported too

    game = Game(board)
    try:
        run(game, board)
    finally:
        micropython.kbd_intr(-1)  # a second Ctrl-C must not cost a score. `boot` allows it again
        game.keep()


boot(play, __name__ != "__main__")  # a handheld's own menu imports this file, under another name
