"""Reads custom properties, whichever type their author chose for them in Tiled."""

import math
from collections.abc import Mapping

from picoslope_tools.errors import UserError

Properties = Mapping[str, object]


def flag(given: Properties, name: str, place: str) -> bool:
    word = str(given.get(name, False)).strip().lower()
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise UserError(f'{place} has {name} set to "{word}": make it a bool property')
    return word in ("true", "yes", "1")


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


def whole(
    given: Properties, name: str, place: str, usual: int, limits: tuple[int, int], unit: str
) -> int:
    return round(number(given, name, place, usual, limits, unit))
