"""Collects the objects whose classes are the author's own. Their game gives them a meaning."""

import math
from collections import Counter
from pathlib import Path

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import OwnObject
from picoslope_tools.levels.properties import Properties
from picoslope_tools.levels.shapes import Points
from picoslope_tools.levels.tiled import objects
from picoslope_tools.levels.tiled.classes import did_you_mean
from picoslope_tools.levels.tiled.document import NESTED

_MOST = 2048


class OwnObjects:
    def __init__(self, notes: list[str]) -> None:
        self.found: list[OwnObject] = []
        self._notes = notes
        self._first_places: dict[str, str] = {}  # of each class

    def add_object(
        self, class_: str, thing: TiledObject, offset: objects.Offset, given: Properties, place: str
    ) -> None:
        if isinstance(thing, tiled_object.Text):
            given = {"text": thing.text, **given}
            points = objects.place_points(thing, objects.box(*thing.size), offset, place)
        else:
            points = objects.outline(thing, offset, place)
        self.add_box(class_, points, given, place, thing)

    def add_box(
        self, class_: str, points: Points, given: Properties, place: str, thing: TiledObject | None
    ) -> None:
        """`thing` is None for a tile of a tile layer."""
        if len(self.found) == _MOST:
            raise UserError(f'it has more than {_MOST} objects such as "{class_}": remove some')
        self._first_places.setdefault(class_, place)
        pixels = np.floor(points + 0.5).astype(int)
        (left, top), (width, height) = pixels.min(axis=0).tolist(), np.ptp(pixels, axis=0).tolist()
        has_points = isinstance(thing, tiled_object.Polygon | tiled_object.Polyline)
        name, number = (thing.name, thing.id) if thing else ("", 0)
        kept, corners = self._keep(given, place), pixels.tolist() if has_points else []
        self.found.append(OwnObject(class_, name, number, left, top, width, height, kept, corners))

    def add_notes(self) -> None:
        for class_, count in Counter(each.kind for each in self.found).items():
            others = f" (as do {count - 1} more)" if count > 1 else ""
            question = did_you_mean(class_)
            self._notes.append(
                f'{self._first_places[class_]} has the class "{class_}"{others}, so it is not '
                f"ground, and is only kept in level.objects{': ' if question else ''}{question}"
            )

    def _keep(self, given: Properties, place: str) -> dict[str, object]:
        """With no floats, which a game cannot use without allocating."""
        kept: dict[str, object] = {}
        for name, value in sorted(given.items()):
            if value == NESTED:
                self._notes.append(
                    f'{place} has a class as its property "{name}", which is left out'
                )
            elif isinstance(value, float):
                if not math.isfinite(value * 256):
                    raise UserError(f"{place} has {name} set to {value}: give a number")
                kept[name] = round(value * 256)
            elif isinstance(value, Path):
                kept[name] = value.as_posix() if value.name else ""
            else:
                kept[name] = value
        return kept
