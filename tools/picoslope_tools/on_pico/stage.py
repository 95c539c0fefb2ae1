"""Sets the installed game up for the benchmark's other programs. It leaves the saves alone."""

import binascii
import gc

from picoslope.board.pico import PicoBoard
from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.loop import Game
from picoslope.game.scene import ENDLESS, PLAY

if TYPE_CHECKING:
    from typing import Any

given: "dict[str, Any]" = {}  # by name: the keys, a save, a ghost, and perhaps a level


def fill(name: str, at: int, encoded: bytes) -> None:
    piece = binascii.a2b_base64(encoded)
    given[name][at : at + len(piece)] = piece


class Given:
    def names(self) -> "list[str]":
        return list(given)

    def read(self, name: str) -> bytes:
        return bytes(given[name])


class Bench(PicoBoard):
    def saves(self) -> "Any":  # noqa: ANN401
        return Given()

    def read(self, name: str, most: int = 0) -> bytes:
        return given[name] if name in given else PicoBoard.read(self, name, most)


def start(board: Bench, level: str, tour: "tuple[int, ...]" = ()) -> Game:
    """The game as it is when a level, or else Endless, has just been chosen."""
    game = Game(board)
    for scene in tour:
        game.go(scene, 0)
        game.update(0)
    game.scene.draw(game.frame)
    board.present(game.frame)
    while not board.display.poll():
        if board.display.fault:
            raise OSError("no display on " + board.wiring.describe_bus())
    game.level = level
    game.go(PLAY if level else ENDLESS)
    game.update(0)
    return game


def free_heap(level: str, tour: "tuple[int, ...]") -> "list[int]":
    """In a level and then in Endless, after a tour of the scenes: their names are never freed."""
    board = Bench()
    try:
        game = start(board, level, tour)
        given.clear()  # the game has its own copy of the ghost
        gc.collect()
        free = 0 if game.left_out else gc.mem_free()  # type: ignore[attr-defined]
        game.go(ENDLESS)
        game.update(0)
        gc.collect()
        return [free, gc.mem_free()]  # type: ignore[attr-defined]
    finally:
        board.close()
