# picoslope's main.py. `picoslope flash` knows it by this first line, and may replace it.
from picoslope.board.pico import PicoBoard
from picoslope.game.loop import Game, run

board = PicoBoard()
if not board.safe_boot():
    run(Game(board), board)
