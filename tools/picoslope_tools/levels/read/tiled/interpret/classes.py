"""What a layer, an object or a tile is for, which its class says."""

import contextlib
import difflib
import re
from collections.abc import Iterable

from picoslope_tools.levels.drawing import clue
from picoslope_tools.levels.read.canvas import MARKS, Kind
from picoslope_tools.levels.read.properties import PATH, THINGS, Properties
from picoslope_tools.levels.read.tiled.parse import outlines

LOOP = "loop"
SIGN = "sign"
IGNORE = "ignore"
KINDS = {name.lower(): kind for name, kind in Kind.__members__.items()}
_BY_NAME = (*KINDS, LOOP, SIGN, IGNORE)  # ground that is only named "boulder" is still ground
CLASSES = (*_BY_NAME, *THINGS, PATH)
MARK_CLASSES = {name: MARKS[kind] for name, kind in KINDS.items() if kind in MARKS}
BOXED = (*MARK_CLASSES, "boulder", "creature", "wind_zone")  # only their boxes matter
_ALL_PROPERTIES = {*outlines.PROPERTIES}.union(*THINGS.values())
_DISTANCES = ("dx", "dy", "range", "trigger", "pivot_x", "pivot_y")  # measured on the map


def choose_class(given: str | None, name: str | None, otherwise: str) -> str:
    """Its class, or else its name if that is one. Before Tiled 1.9, a layer has only a name.

    A class that is not in CLASSES is the author's own, and keeps its spelling.
    """
    if given := (given or "").strip():
        return match(given, CLASSES) or given
    return match(name or "", _BY_NAME) or otherwise


def match(word: str, among: Iterable[str]) -> str | None:
    """In any case, with any spacing, and in the plural too."""
    if not word:
        return None
    plain = re.sub(r"[\s_-]", "", word.lower())
    return next(
        (it for it in among if it.replace("_", "") in (plain, plain.removesuffix("s"))), None
    )


def our_properties(properties: Properties, scale: float = 1) -> Properties:
    """With their names as we spell them, and their distances in the level's pixels."""
    ours = {
        match(name, _ALL_PROPERTIES) or name.strip().lower(): value
        for name, value in properties.items()
    }
    for name in _DISTANCES if scale != 1 else ():
        with contextlib.suppress(KeyError, ValueError):  # a bad one is reported where it is used
            ours[name] = float(str(ours[name])) * scale
    return ours


def did_you_mean(class_: str) -> str:
    """A question, if it looks like a slip for one of our classes."""
    close = difflib.get_close_matches(class_.lower(), CLASSES, 1, cutoff=0.7)
    return f"did you mean {close[0]}?" if close else ""


def left_out(place: str, class_: str) -> str:
    """The note for a layer whose class means nothing here."""
    cure = did_you_mean(class_) or "to make it solid, set its Class to ground"
    return clue(f'{place} has the unknown class "{class_}", so it is left out: {cure}')
