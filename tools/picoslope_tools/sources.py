"""Where the firmware's source files are, in a checkout or in an installed wheel."""

from pathlib import Path

import picoslope

PACKAGE = Path(picoslope.__file__).parent
_BUNDLED = Path(__file__).parent / "bundled"
FIRMWARE = _BUNDLED if _BUNDLED.is_dir() else PACKAGE.parent
MAIN = FIRMWARE / "main.py"
ART = FIRMWARE / "art"
TUNES = FIRMWARE / "tunes"
BOARDS = FIRMWARE / "boards"
LEVELS = FIRMWARE / "levels"
# For the type checker, and for `solve`.
HOST_ONLY = ("kit/board.py", "engine/snapshots.py", "engine/world/snapshots.py")


def worlds() -> dict[str, list[str]]:
    """The names of each world's levels, in the order of play. The last is its secret level."""
    lines = (LEVELS / "campaign.txt").read_text("utf-8").splitlines()
    rows = [line.split() for line in lines if line.strip() and not line.startswith("#")]
    return {world: levels for world, *levels in rows}


def built_in_levels() -> dict[str, Path]:
    """Each built-in level's source by name, in the order of play."""
    return {name: LEVELS / f"{name}.tmx" for names in worlds().values() for name in names}
