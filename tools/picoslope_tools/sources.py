"""Where the firmware's source files are, in a checkout or in an installed wheel."""

from pathlib import Path

import picoslope

PACKAGE = Path(picoslope.__file__).parent
_BUNDLED = Path(__file__).parent / "bundled"
FIRMWARE = _BUNDLED if _BUNDLED.is_dir() else PACKAGE.parent
MAIN = FIRMWARE / "main.py"
ART = FIRMWARE / "art"
BOARDS = FIRMWARE / "boards"
LEVELS = FIRMWARE / "levels"


def built_in_levels() -> dict[str, Path]:
    """Each built-in level's source by name, in the order of play."""
    return {path.stem: path for path in sorted(LEVELS.glob("*.png"))}
