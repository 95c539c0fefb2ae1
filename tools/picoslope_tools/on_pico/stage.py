"""Sets the installed game up for the benchmark's other programs."""

import binascii
import gc

from picoslope.board.heap import collect_often
from picoslope.board.pico import PicoBoard
from picoslope.engine.level import Level
from picoslope.game.loop import Game
from picoslope.game.play import Play


def fill(buffer: bytearray, at: int, encoded: bytes) -> None:
    piece = binascii.a2b_base64(encoded)
    buffer[at : at + len(piece)] = piece


def start(board: PicoBoard, level: bytes) -> "tuple[Game, Play]":
    """The game as it is when A has just been pressed on the title."""
    collect_often()
    game = Game(board)
    game.scene.draw(game.frame)
    board.present(game.frame)
    while not board.display.poll():
        if board.display.fault:
            raise OSError("no display on " + board.wiring.describe_bus())
    game.scene = play = Play(game, Level(level))
    return game, play


def free_heap(level: bytes) -> int:
    board = PicoBoard()
    try:
        kept = start(board, level)
        gc.collect()
        free: int = gc.mem_free()  # type: ignore[attr-defined]
        del kept
        return free
    finally:
        board.close()
