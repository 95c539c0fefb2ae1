"""Shows that every level plays in a small heap, after every other scene has been loaded.

The host first takes up the rest of the heap.
"""

import gc

from picoslope.board.wiring import PATH
from picoslope.engine.buttons import RIGHT
from picoslope.game import routes
from picoslope.game.app import Game
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from picoslope_tools.device.on_pico.setup import Bench

_TICKS = 3  # of each scene. Play allocates nothing, so more would show no more


def _free_in(game: Game, route: routes.Route) -> int:
    game.go(route)
    for _ in range(_TICKS):
        game.update(RIGHT)
        game.scene.draw(game.frame)
    gc.collect()
    return gc.mem_free()  # type: ignore[attr-defined, no-any-return]


def _is_racing(game: Game) -> bool:
    play: Any = game.scene  # here, so that the caller's frame never holds it
    return type(play).__name__ == "Play" and play.ghost.visible


def free_heap(levels: "list[str]", free: "list[int]") -> "list[int]":
    """Fill in, and return, the bytes that are `free` in each of these levels and then in Endless.

    The figure is 0 if a level or its ghost did not load.
    """
    board = Bench()
    try:
        game = Game(board)
        for route in (
            routes.ToDemo(0),
            routes.ToMenu(),
            routes.ToSettings(),
            routes.ToLab(),
            routes.ToEnding(),
            routes.ToEndlessMenu(),
            routes.ToEndless(1),
            routes.ToLevelMenu("own/level"),
            routes.ToLevelMenu(levels[0]),
            routes.ToResults(levels[0], 65535, 0, b"", False),  # too slow to be saved
        ):
            _free_in(game, route)
        with open(PATH):  # the ghost that is given is in RAM, but a real one is an open file
            for number in range(len(levels)):
                free[number] = _free_in(game, routes.ToLevel(levels[number])) * _is_racing(game)
        free[-1] = _free_in(game, routes.ToEndless(1))
        return free
    finally:
        board.close()
