"""What a layer, an object or a tile is for, which its class says."""

import difflib
import re
from collections.abc import Iterable

from picoslope_tools.errors import UserError
from picoslope_tools.levels.canvas import Kind
from picoslope_tools.levels.things.sketch import PATH, PROPERTIES

LOOP = "loop"
SIGN = "sign"
IGNORE = "ignore"
KINDS = {name.lower(): kind for name, kind in Kind.__members__.items()}
_BY_NAME = (*KINDS, LOOP, SIGN, IGNORE)  # ground that is only named "boulder" is still ground
CLASSES = (*_BY_NAME, *PROPERTIES, PATH)


def choose_class(given: str | None, name: str | None, otherwise: str) -> str:
    """Its class, or else its name if that is one. Before Tiled 1.9, a layer has only a name.

    A class that is not in CLASSES is the author's own, and keeps its spelling.
    """
    if given := (given or "").strip():
        return match(given, CLASSES) or given
    return match(name or "", _BY_NAME) or otherwise


def match(word: str, among: Iterable[str]) -> str | None:
    """In any case, with any spacing, and in the plural too."""
    plain = re.sub(r"[\s_-]", "", word.lower())
    return next(
        (it for it in among if it.replace("_", "") in (plain, plain.removesuffix("s"))), None
    )


def did_you_mean(class_: str) -> str:
    """A question, if it looks like a slip for one of our classes."""
    close = difflib.get_close_matches(class_.lower(), CLASSES, 1, cutoff=0.7)
    return f"did you mean {close[0]}?" if close else ""


def unsupported(place: str, class_: str) -> UserError:
    cure = did_you_mean(class_) or f"choose from {', '.join(CLASSES)}"
    return UserError(f'{place} has the class "{class_}", which is not supported: {cure}')
