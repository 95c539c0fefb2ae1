"""Sets the installed game up for the benchmark's other programs. It leaves the saves alone."""

import io

from picoslope.board.heap import collect_often
from picoslope.board.pico import PicoBoard
from picoslope.game.app import Game
from picoslope.game.routes import ToEndless, ToLevel
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from picoslope_tools.device.on_pico.given import given


class Given:
    """The saves that the game is shown. It can only read them.

    The file `ghost` goes by all of the names in another.
    """

    def names(self) -> "list[str]":
        return list(given) + str(given.get("names of the ghost", b""), "ascii").split()

    def has(self, name: str) -> bool:
        return name in given

    def open(self, name: str) -> io.BytesIO:
        return io.BytesIO(given[name if name in given else "ghost"])


class Bench(PicoBoard):
    def saves(self) -> "Any":  # noqa: ANN401
        return Given()

    def names(self, folder: str) -> "list[str]":
        """The owner's levels are left out, but for one name, so that their menu can be opened."""
        return ["level.lvl"] if folder == "own" else PicoBoard.names(self, folder)

    def read(self, name: str, most: int = 0) -> bytes:
        return given[name] if name in given else PicoBoard.read(self, name, most)

    def open_level(self, name: str) -> "Any":  # noqa: ANN401
        collect_often()
        return io.BytesIO(given[name]) if name in given else PicoBoard.open_level(self, name)


def start(board: Bench, level: str) -> Game:
    """The game as it is when a level, or else Endless, has just been chosen."""
    game = Game(board)
    game.scene.draw(game.frame)
    board.present(game.frame)
    while not board.display.poll():
        if board.display.fault:
            raise OSError("no display on " + board.wiring.describe_bus())
    game.go(ToLevel(level) if level else ToEndless(1))
    if game.shared.troubles.left_out:  # the level is sound, so there was no room for it
        raise MemoryError
    return game
