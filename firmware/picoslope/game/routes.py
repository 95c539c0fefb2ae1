"""Where a scene can go next. Its `update` returns one of these, with all that the next must know.

Scenes never import each other to move on: scene_table.py turns a route into a scene.
"""

from picoslope.runtime import const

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
    level: str

    def __init__(self, level: str) -> None:
        self.level = level


class ToResults(Route):
    level: str

    def __init__(self, level: str, ticks: int, gems: int, path: bytes, pressing: bool) -> None:
        self.level = level
        self.ticks = ticks
        self.gems = gems
        self.path = path  # of the run, for its ghost
        self.pressing = pressing  # whether A or B has been down since the flag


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
