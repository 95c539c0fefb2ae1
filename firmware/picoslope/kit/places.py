"""Where the build puts a game's own files, among the data that the board reads."""

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.kit.board import DataFiles

NAME = "game/name"  # of the game, for its save
LEVELS = "game/levels"
SPRITES = "game/sprites"
DATA = "game/data"


def key_of(name: str) -> str:
    """So that `Big Cave`, `big_cave` and `big-cave` are one level or sheet, on every runtime."""
    key = str(name.encode().lower(), "utf-8")
    return key.replace(" ", "-").replace("_", "-").replace("/", "-")


def name_of_game(files: "DataFiles") -> str:
    try:
        return str(files.read(NAME), "ascii")
    except OSError:  # the game was started by a program of its maker's, and not by a build
        return "game"
