"""What a level holds for a game of your own: its objects, and its signs' text."""

import json

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, BinaryIO


class LevelObject:
    """An object whose class, `kind`, means nothing to the engine. Its box is in pixels."""

    def __init__(self, fields: "list[Any]") -> None:
        self.kind, self.name, self.id, self.left, self.top, self.width, self.height = fields[:7]
        self.properties = fields[7]
        self.points = [(x, y) for x, y in fields[8]]


class Sign:
    def __init__(self, mark: tuple[int, ...], words: bytes) -> None:
        _, self.left, self.top, self.width, self.height = mark
        self.text = str(words, "utf-8")


def read_objects(file: "BinaryIO", place: tuple[int, int]) -> list[LevelObject]:
    """`place` is the start and the length of their section."""
    file.seek(place[0])
    return [LevelObject(fields) for fields in json.loads(file.read(place[1]) or b"[]")]
