"""What a layer, an object or a tile is for, which its class says."""

import difflib
import re

from picoslope_tools.errors import UserError
from picoslope_tools.levels.canvas import Kind

LOOP = "loop"
SIGN = "sign"
IGNORE = "ignore"
KINDS = {name.lower(): kind for name, kind in Kind.__members__.items()}
CLASSES = (*KINDS, LOOP, SIGN, IGNORE)


def choose_class(place: str, given: str | None, name: str | None, otherwise: str) -> str:
    """Its class, or else its name if that is one. Before Tiled 1.9, a layer has only a name."""
    if not given:
        return _match(name or "") or otherwise
    if found := _match(given):
        return found
    close = difflib.get_close_matches(given.lower(), CLASSES, 1)
    cure = f"did you mean {close[0]}?" if close else f"choose from {', '.join(CLASSES)}"
    raise UserError(f'{place} has the class "{given}", which is not supported: {cure}')


def _match(word: str) -> str | None:
    """In any case, with any spacing, and in the plural too."""
    plain = re.sub(r"[\s_-]", "", word.lower())
    return next(
        (it for it in CLASSES if it.replace("_", "") in (plain, plain.removesuffix("s"))), None
    )
