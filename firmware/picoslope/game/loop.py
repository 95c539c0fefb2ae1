"""The loop. It stands alone, so that someone else's game need not load ours."""

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.game.app import Game
    from picoslope.game.board import Board
    from picoslope.game.own_game import OwnGame


def run(game: "Game | OwnGame", board: "Board") -> None:
    """Play until the board says to stop. A slow frame costs pictures, never ticks of physics."""
    while True:
        ticks = board.wait()
        if ticks == 0:
            return
        for _ in range(ticks):
            game.update(board.buttons())
        game.scene.draw(game.frame)
        board.present(game.frame)
