"""The loop. It stands alone, so that someone else's game need not load ours."""

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Protocol

    from picoslope.kit.board import Board

    class Picture(Protocol):
        def draw(self, frame: bytearray) -> None: ...

    class Playable(Protocol):
        """Our Game, or an OwnGame."""

        @property
        def frame(self) -> bytearray: ...

        @property
        def scene(self) -> Picture: ...

        def update(self, buttons: int) -> None: ...


def run(game: "Playable", board: "Board") -> None:
    """Play until the board says to stop. A slow frame costs pictures, never ticks of physics."""
    while True:
        ticks = board.wait()
        if ticks == 0:
            return
        for _ in range(ticks):
            game.update(board.buttons())
        game.scene.draw(game.frame)
        board.present(game.frame)
