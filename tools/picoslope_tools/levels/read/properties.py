"""The custom properties of things, and their values, of whichever type they are in Tiled."""

import math
from collections.abc import Mapping

from picoslope_tools.errors import UserError

Properties = Mapping[str, object]
YES, NO = ("true", "yes", "1"), ("false", "no", "0")

PATH = "path"  # the class of a line to follow, and the property that names one
_TRAVEL = ("dx", "dy", PATH, "period", "speed", "wait", "phase")
# Each class of thing, and the properties that it has.
THINGS: Mapping[str, tuple[str, ...]] = {
    "mover": (*_TRAVEL, "one_way"),
    "seesaw": ("tilt",),
    "crumbling": ("delay", "back", "one_way"),
    "breakable": ("speed",),
    "boulder": ("radius", "trigger", "deadly"),
    "creature": (*_TRAVEL, "facing", "range"),
    "turning": ("period", "swing", "clockwise", "phase", "pivot_x", "pivot_y"),
    "wind_zone": ("pull_x", "pull_y"),
}


def flag(given: Properties, name: str, place: str) -> bool:
    word = str(given.get(name, False)).strip().lower()
    if word not in YES + NO:
        raise UserError(f'{place} has {name} set to "{word}": make it a bool property')
    return word in YES


def number(
    given: Properties, name: str, place: str, usual: float, limits: tuple[int, int], unit: str
) -> float:
    if name not in given:
        return usual
    try:
        value = float(str(given[name]))
    except ValueError:
        value = math.nan
    if not limits[0] <= value <= limits[1]:
        shown = str(given[name]).strip() or "nothing"
        raise UserError(f"{place} has a {name} of {shown}: give {limits[0]} to {limits[1]} {unit}")
    return value
