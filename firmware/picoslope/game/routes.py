"""A *scene* is one screen of the game, and a *route* is where it goes next.

A route has all that the next scene must know. Scenes never import each other to move on:
scene_table.py turns a route into a scene.
"""

from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import BinaryIO

    from picoslope.engine.terrain.level import Level
    from picoslope.engine.tuning import Tuning

# The items of the main menu.
CAMPAIGN = const(0)
MY_LEVELS = const(1)
ENDLESS = const(2)
LAB = const(3)
SETTINGS = const(4)


class Route:
    """The game remembers the last `level` and the last `seed` that a route has carried."""

    level: "str | None" = None  # a name, as storage/catalogue.py describes
    seed: "int | None" = None  # of Endless


class ToTitle(Route):
    def __init__(self, demo_turn: int = 0) -> None:
        self.demo_turn = demo_turn  # counts the demos, so that each world has its turn


class ToDemo(Route):
    def __init__(self, turn: int) -> None:
        self.turn = turn


class ToMenu(Route):
    def __init__(
        self, item: int = CAMPAIGN, level: "str | None" = None, seed: "int | None" = None
    ) -> None:
        self.item = item  # the one to point at
        self.level = level
        self.seed = seed


class ToLevelMenu(Route):
    """The campaign's menu or the list of the owner's levels, whichever has this level in it."""

    level: str

    def __init__(self, level: str) -> None:
        self.level = level


class ToLevel(Route):
    """In a run of a whole world, `world_clock` is the ticks that it has taken so far."""

    level: str

    def __init__(self, level: str, world_clock: "int | None" = None) -> None:
        self.level = level
        self.world_clock = world_clock


class ToPlay(Route):
    """Where ToLevel and ToDemo lead, once the level has been opened."""

    ghost: "tuple[BinaryIO, int] | None" = None  # a file that is at its path, and that path's size
    demo: "tuple[int, bytes] | None" = None  # its turn, and the buttons of each tick
    world_clock: "int | None" = None

    def __init__(self, name: str, opened: "Level", tuning: "Tuning") -> None:
        self.name = name
        self.opened = opened
        self.tuning = tuning  # made now, so that its table has gone before the level's code comes
        # These are by the index of a mark.
        self.posts: dict[int, bytes] = {}  # the picture of each sign that shows a button
        self.splits: dict[int, int] = {}  # the tick at which the ghost reaches each checkpoint


class Unplayable(Route):
    """Back to the menu, from a level that could not be loaded."""

    level: str

    def __init__(self, level: str, error: Exception) -> None:
        self.level = level
        self.error = error


class ToResults(Route):
    level: str

    def __init__(
        self,
        level: str,
        ticks: int,
        gems: int,
        path: bytes,
        pressing: bool,
        world_clock: "int | None" = None,
    ) -> None:
        self.level = level
        self.ticks = ticks
        self.gems = gems
        self.path = path  # of the run, for its ghost
        self.pressing = pressing  # whether A or B has been down since the flag
        self.world_clock = world_clock


class ToEnding(Route):
    pass


class ToEndlessMenu(Route):
    def __init__(self, score: "int | None" = None, best: int = 0) -> None:
        self.score = score  # of the run that has just ended, if one has
        self.best = best  # on its seed, before that run


class ToEndless(Route):
    seed: int

    def __init__(self, seed: int) -> None:
        self.seed = seed


class ToLab(Route):
    pass


class ToSettings(Route):
    pass


class Dismiss(Route):
    """From a notice, back to the scene behind it."""


class Scene:
    def update(self, buttons: int, pressed: int) -> "Route | None":
        """Advance one tick. Returns where to go next, or None to stay.

        `pressed` is the buttons that were up in the tick before.
        """
        raise NotImplementedError

    def draw(self, frame: bytearray) -> None:
        """Draw all of the frame. It must change nothing else, because frames can be skipped."""
        raise NotImplementedError

    def keep(self) -> "Route | None":
        """The game may be about to end. Save what the player has won, or say which scene will."""
        return None
