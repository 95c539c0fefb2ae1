# picoslope's main.py. `picoslope flash` knows it by this first line, and may replace it.
from picoslope.board.boot import boot
from picoslope.board.pico import PicoBoard


def play(board: PicoBoard) -> None:
    from picoslope.game.app import Game, run  # here, so that a damaged file is reported too

    run(Game(board), board)


boot(play, __name__ != "__main__")  # a handheld's own menu imports this file, under another name
