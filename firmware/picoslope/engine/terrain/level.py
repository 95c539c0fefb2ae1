"""A level: its terrain, and the marks on it. level_file.py reads one from its bytes."""

# Loaded now, so that it stays when a Pico drops level_file.py.
import picoslope.engine.terrain.tiles  # noqa: F401
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from picoslope.engine.terrain.details import LevelObject, Sign

START = const(1)  # kinds of mark
GOAL = const(2)
GEM = const(3)
CHECKPOINT = const(4)
SIGN = const(5)


class LevelError(ValueError):
    """The bytes are not a level that this version can play. The message says why."""


class Level:
    """A `name`, a `terrain`, and `marks`: boxes of (kind, left, top, width, height) in pixels.

    `things` is the records of things.py. The terrain reads `data` in place, so a level takes little
    more memory than its file.
    """

    objects: "list[LevelObject]"
    signs: "list[Sign]"
    look: str

    def __init__(self, data: bytes) -> None:
        from picoslope.engine.terrain.level_file import read_level

        try:
            self.terrain, self.marks, self.name, self.things = read_level(data)
        except ValueError as error:
            raise LevelError(error.args[0])
        self._data = data

    def __getattr__(self, name: str) -> object:
        """`objects`, `signs` and `look` are read when first asked for. Our game needs none."""
        if name not in ("objects", "signs", "look"):
            raise AttributeError(name)
        from picoslope.engine.terrain.details import read_detail

        setattr(self, name, read_detail(name, self._data, self.marks))
        return getattr(self, name)

    @property
    def start(self) -> tuple[int, int]:
        """The pixel from which a body is lowered onto the ground. Raises LevelError if none."""
        for kind, left, top, width, height in self.marks:
            if kind == START:
                return left + width // 2, top + height // 2
        raise LevelError("it has no start")
