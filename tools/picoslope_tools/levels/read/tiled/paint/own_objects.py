"""Collects the objects whose classes are the author's own. Their game gives them a meaning."""

import math
from collections import Counter
from pathlib import Path

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import Note, OwnObject, clue
from picoslope_tools.levels.read.properties import Properties
from picoslope_tools.levels.read.tiled.interpret.classes import IGNORE, did_you_mean
from picoslope_tools.levels.read.tiled.interpret.pieces import Meaning, Piece, listed
from picoslope_tools.levels.read.tiled.parse.library import NESTED
from picoslope_tools.levels.shapes import Points

_MOST = 2048


class OwnObjects:
    """With `in_brief`, one note tells of them all, as a map made for another game has many."""

    def __init__(self, notes: list[str], in_brief: bool) -> None:
        self.found: list[OwnObject] = []
        self._notes = notes
        self._in_brief = in_brief
        self._nested: set[str] = set()  # the names of the properties that are left out
        self._counts: Counter[Meaning] = Counter()
        self._first_places: dict[Meaning, str] = {}

    def add(self, piece: Piece, points: Points) -> None:
        thing, place, given, meaning = piece.part, piece.place, piece.properties, piece.meaning
        self._counts[meaning] += 1
        self._first_places.setdefault(meaning, place)
        if len(self.found) == _MOST:
            return
        if isinstance(thing, tiled_object.Text):
            given = {"text": thing.text, **given}
        pixels = np.floor(points + 0.5).astype(int)
        (left, top), (width, height) = pixels.min(axis=0).tolist(), np.ptp(pixels, axis=0).tolist()
        has_points = isinstance(thing, tiled_object.Polygon | tiled_object.Polyline)
        name, number = (thing.name, thing.id) if isinstance(thing, TiledObject) else ("", 0)
        kept, corners = self._keep(given, place), pixels.tolist() if has_points else []
        box = left, top, width, height
        self.found.append(OwnObject(meaning.kind, name, number, *box, kept, corners))

    def add_notes(self) -> None:
        if self._in_brief and self._counts:
            kinds = listed([f'{count} "{it.kind}"' for it, count in self._counts.items()])
            self._notes.append(
                f"these objects are not ground, and are only in level.objects: {kinds}"
            )
        for meaning, count in () if self._in_brief else self._counts.items():
            class_, kind = meaning
            others = f" (as do {count - 1} more)" if count > 1 else ""
            note = f'{self._first_places[meaning]} has the class "{kind}"{others}, so it is '
            question = did_you_mean(kind) if class_ == IGNORE else ""
            if class_ == IGNORE:
                note += "not ground, and is only kept in level.objects" + ": " * bool(question)
            else:
                note += f"taken for a {class_}, and is also kept in level.objects"
            self._notes.append(Note(note + question, is_clue=bool(question), class_=kind))
        if (total := self._counts.total()) > _MOST:
            self._notes.append(f"level.objects has only the first {_MOST} of its {total} objects")

    def _keep(self, given: Properties, place: str) -> dict[str, object]:
        """With no floats, which a game cannot use without allocating."""
        kept: dict[str, object] = {}
        for name, value in sorted(given.items()):
            if value == NESTED:
                if name not in self._nested:
                    self._nested.add(name)
                    note = f'{place} has a class as its property "{name}", which is left out'
                    self._notes.append(clue(note))
            elif isinstance(value, float):
                if not math.isfinite(value * 256):
                    raise UserError(f"{place} has {name} set to {value}: give a number")
                kept[name] = round(value * 256)
            elif isinstance(value, Path):
                kept[name] = value.as_posix() if value.name else ""
            else:
                kept[name] = value
        return kept
