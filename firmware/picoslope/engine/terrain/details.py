"""What a level holds for a game of your own: its objects, its signs' text and its look.

`Level` loads this module only when it is asked for one of them.
"""

import json

from picoslope.engine.terrain.level_file import read_signs, split_sections
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import Any

LOOKS = ("meadow", "works", "snow", "sky", "machines")
_SIGN = const(5)  # the kind of mark, as in level.py, which imports this module
_LOOK_AT = const(12)  # in the card


class LevelObject:
    """An object whose class, `kind`, means nothing to the engine. Its box is in pixels."""

    def __init__(self, fields: "list[Any]") -> None:
        self.kind, self.name, self.id, self.left, self.top, self.width, self.height = fields[:7]
        self.properties = fields[7]
        self.points = [(x, y) for x, y in fields[8]]


class Sign:
    def __init__(self, mark: tuple[int, ...], text: str) -> None:
        _, self.left, self.top, self.width, self.height = mark
        self.text = text


def read_detail(name: str, data: bytes, marks: list[tuple[int, ...]]) -> object:
    """The value of the level's attribute with this name."""
    if name == "objects":
        return _read_objects(data)
    return _read_signs(data, marks) if name == "signs" else _read_look(data)


def _read_objects(data: bytes) -> list[LevelObject]:
    section = split_sections(memoryview(data)).get(b"OBJS", b"[]")
    return [LevelObject(fields) for fields in json.loads(bytes(section))]


def _read_signs(data: bytes, marks: list[tuple[int, ...]]) -> list[Sign]:
    signs = [at for at, mark in enumerate(marks) if mark[0] == _SIGN]
    words = read_signs(data, signs)
    return [Sign(marks[at], str(bytes(words.get(at, b"")), "utf-8")) for at in signs]


def _read_look(data: bytes) -> str:
    card = split_sections(memoryview(data)).get(b"CARD", b"")
    look = card[_LOOK_AT] if len(card) > _LOOK_AT else 0
    return LOOKS[look if look < len(LOOKS) else 0]
