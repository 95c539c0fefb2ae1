"""A level: its terrain, and the marks on it. level_file.py checks its file."""

import io

from picoslope.engine.terrain.pages import Room
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from picoslope.engine.terrain.details import LevelObject, Sign

START = const(1)  # kinds of mark
GOAL = const(2)
GEM = const(3)
CHECKPOINT = const(4)
SIGN = const(5)

LOOKS = ("meadow", "works", "snow", "sky", "machines")  # each has its scenery, and a tune
_LOOK_AT = const(12)  # in the card


class LevelError(ValueError):
    """The bytes are not a level that this version can play. The message says why."""


class Level:
    """A `name`, a `terrain`, and `marks`: boxes of (kind, left, top, width, height) in pixels.

    `data` is the level's bytes, or an open file that is at their start. The terrain reads it for
    as long as it is in use, into `room`. `things` is a `Things`, or None, and `words` is
    each sign's, by the index of its mark.
    """

    objects: "list[LevelObject]"
    signs: "list[Sign]"

    def __init__(self, data: "bytes | BinaryIO", room: "Room | None" = None) -> None:
        from picoslope.engine.terrain import level_file  # here, so that a Pico can drop its code

        file: Any = data if hasattr(data, "readinto") else io.BytesIO(data)  # type: ignore[arg-type]
        try:
            sections = level_file.open_sections(file)
            self.terrain = level_file.read_terrain(sections, room)
            self.marks = level_file.read_marks(sections)
            self.name = level_file.read_name(sections)
            self.things = level_file.read_things(sections)
        except ValueError as error:
            raise LevelError(error.args[0])
        signs = [at for at, mark in enumerate(self.marks) if mark[0] == SIGN]
        self.words = dict(zip(signs, sections.read(b"SIGN").split(b"\n") + [b""] * len(signs)))
        self._objects = sections.file, sections.places.get(b"OBJS", (0, 0))
        card = sections.read(b"CARD")
        look = card[_LOOK_AT] if len(card) > _LOOK_AT else 0
        self.look = LOOKS[look if look < len(LOOKS) else 0]

    def __getattr__(self, name: str) -> object:
        """`objects` and `signs` are read when first asked for. Our game needs neither."""
        if name not in ("objects", "signs"):
            raise AttributeError(name)
        from picoslope.engine.terrain.details import Sign, read_objects

        if name == "objects":
            self.objects = read_objects(*self._objects)
        else:
            self.signs = [Sign(self.marks[at], self.words[at]) for at in sorted(self.words)]
        return getattr(self, name)

    @property
    def start(self) -> tuple[int, int]:
        """The pixel from which a body is lowered onto the ground. Raises LevelError if none."""
        for kind, left, top, width, height in self.marks:
            if kind == START:
                return left + width // 2, top + height // 2
        raise LevelError("it has no start")
