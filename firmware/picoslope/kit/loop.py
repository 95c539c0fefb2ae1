"""The loop, and the buttons that it gives to a game."""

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


class Pad:
    """The buttons, as a scene sees them."""

    def __init__(self) -> None:
        self.held = 0  # the buttons that are down, less any that are being ignored
        self.pressed = 0  # those that were up in the tick before
        self._down = 0
        self._ignored = 0

    def update(self, down: int) -> None:
        self.pressed = down & ~self._down
        self._down = down
        self._ignored &= down
        self.held = down & ~self._ignored

    def ignore(self, buttons: int) -> None:
        """Leave these out until they are let go: the A that ends a pause must not also jump."""
        self._ignored |= buttons
