"""Collects a map's start, goals, checkpoints, gems and signs."""

import unicodedata

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope.engine.terrain.level import GEM, SIGN, START
from picoslope.gfx.frame import WIDTH
from picoslope.gfx.sprites import Font
from picoslope_tools.art import font_glyphs, posts
from picoslope_tools.errors import UserError
from picoslope_tools.levels.drawing import MAX_MARKS, Drawing, Mark, clue
from picoslope_tools.levels.read.canvas import TOO_MANY_MARKS, lift
from picoslope_tools.levels.shapes import Points, Size

# What Unicode does not take apart: some letters, curly quotes and dashes.
_PLAIN = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH"}
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u2013\u2014", "-")
)


class Marks:
    """A spare mark was found by its usual name. It is left out if the level has no room for it."""

    def __init__(self, size: Size, notes: list[str]) -> None:
        self.certain: list[Mark] = []
        self.signs: list[tuple[Mark, str]] = []  # each with its words
        self._spares: list[Mark] = []
        self._size = size
        self._notes = notes

    def add(self, kind: int, points: Points, place: str, is_spare: bool) -> None:
        if not is_spare:
            self._require_room()
        (self._spares if is_spare else self.certain).append(self._box(kind, points, place))

    def add_sign(self, points: Points, thing: TiledObject, place: str) -> None:
        words = _sign_words(thing, place)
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
            note = f"{len(others) - room} of its gems and other marks are left out, as a level can"
            self._notes.append(clue(f"{note} have {MAX_MARKS}"))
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


def _sign_words(thing: TiledObject, place: str) -> str:
    """In capitals and without accents, on one line of the handheld's screen."""
    letters = unicodedata.normalize("NFKD", (thing.name or "").upper()).translate(_PLAIN)
    words = " ".join("".join(it for it in letters if not unicodedata.combining(it)).split())
    if not isinstance(thing, tiled_object.Rectangle) or not all(thing.size):
        raise UserError(f"{place} is a sign, so it must be a rectangle")
    if not words:
        raise UserError(f"{place} is a sign with no words: put them in its Name")
    if words.startswith("["):
        if words not in posts():
            raise UserError(f"{place} shows no button: call it one of {', '.join(posts())}")
        return words
    if unknown := set(words) - {" ", *font_glyphs()}:
        raise UserError(
            f"{place} has {min(unknown)!r}, which the font lacks: keep to A-Z, 0-9 and .,:!?-+/()'"
        )
    if Font(font_glyphs()).width(words.encode()) > WIDTH:
        raise UserError(f"{place} is too long for the screen: keep it to about 24 letters")
    return words
