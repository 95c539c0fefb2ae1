"""A level as pixels, whatever kind of file it came from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from picoslope_tools.errors import UserError

Mask = NDArray[np.bool_]  # indexed [y, x]

MAX_PIXELS = 32768 * 512
# A map is scaled down to this if it can be. To change it would change such maps, and their records.
SCALED_PIXELS = 8192 * 512
MAX_SIDE = 65535
MAX_MARKS = 256
TOO_LARGE = f"a level is at most 16 megapixels (32768×512, 4096×4096) and {MAX_SIDE} px a side"


def fits(width: int, height: int, pixels: int = MAX_PIXELS) -> bool:
    return width * height <= pixels and max(width, height) <= MAX_SIDE


def check_size(width: int, height: int) -> None:
    if not fits(width, height):
        raise UserError(f"it is {width}×{height}, and {TOO_LARGE}")


def union(first: Mask, *others: Mask | None) -> Mask:
    for other in others:
        if other is not None:
            first = first | other
    return first


class Note(str):
    """Words for a level's maker, with what a program needs to know of them."""

    is_clue: bool  # it may be the real cause, if the level is refused
    class_: str | None  # of the objects that it is about, which a game may know better than we do

    def __new__(cls, words: str, is_clue: bool = False, class_: str | None = None) -> "Note":
        note = super().__new__(cls, words)
        note.is_clue, note.class_ = is_clue, class_
        return note


def clue(words: str) -> Note:
    return Note(words, is_clue=True)


class Mark(NamedTuple):
    kind: int
    left: int
    top: int
    width: int
    height: int


class OwnObject(NamedTuple):
    """For the author's own game. The compiled level has these fields, in this order."""

    kind: str
    name: str
    id: int
    left: int
    top: int
    width: int
    height: int
    properties: dict[str, object]
    points: list[list[int]]


@dataclass
class Drawing:
    """`ground` is solid on both layers. A mask that is None has no pixels."""

    name: str
    ground: Mask
    layer_0: Mask | None = None  # solid on one layer only
    layer_1: Mask | None = None
    gates: Mask | None = None
    one_way: Mask | None = None
    ice: Mask | None = None  # these three say what pixels of the ground are made of
    springs: Mask | None = None
    boosts: Mask | None = None
    hazards: Mask | None = None
    marks: list[Mark] = field(default_factory=list)
    signs: list[tuple[Mark, str]] = field(default_factory=list)  # each with its words
    medals: tuple[int, int, int] = (0, 0, 0)  # the ticks for gold, silver and bronze, if it has any
    start_is_guessed: bool = False
    look: int = 0  # its place in LOOKS
    things: bytes = b""  # the records of all that moves
    unnamed_things: bytes = b""  # the same without their names, which do not affect a run
    objects: list[OwnObject] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what its maker should know
    sources: list[Path] = field(default_factory=list)  # other files that it was read from
    # The rest are for a Tiled map.
    is_artwork: bool = False  # and so may have been drawn for another game
    choices: dict[str, str] = field(default_factory=dict)  # what was taken for the ground and so on
    artwork: Callable[[int], Image] | None = None  # draws the map's tiles, enlarged so many times
