"""Collects a map's start, goals, checkpoints, gems and signs."""

import numpy as np

from picoslope.engine.terrain.level import GEM, SIGN, START
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import MAX_MARKS, Drawing, Mark
from picoslope_tools.levels.read.canvas import TOO_MANY_MARKS, lift
from picoslope_tools.levels.shapes import Points, Size


class Marks:
    """A spare mark was found by its usual name. It is left out if the level has no room for it."""

    def __init__(self, size: Size, notes: list[str]) -> None:
        self.certain: list[Mark] = []
        self.signs: list[tuple[Mark, str]] = []  # each with its words
        self._spares: list[Mark] = []
        self._size = size
        self._notes = notes

    def add(self, kind: int, points: Points, place: str, is_spare: bool) -> None:
        if is_spare:
            self._spares.append(self._box(kind, points, place))
        else:
            self._require_room()
            self.certain.append(self._box(kind, points, place))

    def add_sign(self, points: Points, words: str, place: str) -> None:
        self._require_room()
        self.signs.append((self._box(SIGN, points, place), words))

    def add_spares(self, drawing: Drawing) -> None:
        """Gems are the first to go. Room is left for a start, in case one has to be chosen."""
        spares = list(dict.fromkeys(self._spares))
        starts = [mark for mark in (*drawing.marks, *spares) if mark.kind == START]
        others = sorted((it for it in spares if it.kind != START), key=lambda it: it.kind == GEM)
        taken = sum(mark.kind != START for mark in drawing.marks) + len(self.signs) + 1
        room = max(0, MAX_MARKS - taken)
        if len(others) > room:
            self._notes.append(
                f"{len(others) - room} of its gems and other marks are left out, as a level can "
                f"have {MAX_MARKS}"
            )
        added = others[:room] + [mark for mark in starts[:1] if mark not in drawing.marks]
        drawing.marks = sorted([*drawing.marks, *(lift(mark, drawing.ground) for mark in added)])

    def _require_room(self) -> None:
        if len(self.certain) + len(self.signs) == MAX_MARKS:
            raise UserError(TOO_MANY_MARKS)

    def _box(self, kind: int, points: Points, place: str) -> Mark:
        """A point marks the pixel above it, so that one snapped to the ground is in the air."""
        left, top = np.floor(points.min(axis=0) + 1e-6)
        right, bottom = np.ceil(points.max(axis=0) - 1e-6)
        right, top = max(right, left + 1), min(top, bottom - 1)
        left, top = max(0, left), max(0, top)
        right, bottom = min(right, self._size[0]), min(max(bottom, bottom == 0), self._size[1])
        if left >= right or top >= bottom:
            raise UserError(f"{place} is outside the map: move it, or resize the map")
        return Mark(kind, *map(int, (left, top, right - left, bottom - top)))
