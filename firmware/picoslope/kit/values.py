"""The lines of a game's save, and the rule by which two values of one name meet."""

import json

from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterable

# Which way a best gets better. For any other value, the later one wins.
HIGHEST = const(1)
LOWEST = const(-1)
LATEST = const(0)


def line_of(first: object, second: object) -> bytes:
    return json.dumps([first, second]).encode() + b"\n"


def beats(value: object, other: object, way: int) -> bool:
    """Whether a value is a better best than another. Any number is better than none."""
    return isinstance(value, int) and not (isinstance(other, int) and way * other >= way * value)


class Values:
    """A line is `[name, value]`, or `[way, name]` to mark a best. Raises ValueError or TypeError.

    Two tabs of a browser can each leave a line for one name, so a name may come twice.
    """

    def __init__(self, lines: "Iterable[bytes]" = ()) -> None:
        self.lines: dict[str, bytes] = {}  # by name
        self.ways: dict[str, int] = {}  # of the bests
        named = []
        for line in lines:
            first, second = json.loads(line)
            if isinstance(first, str):
                named.append((first, line))
            elif first in (HIGHEST, LOWEST):
                self.ways[second] = first
            else:
                raise ValueError(line)
        for name, line in named:
            self.offer(name, line, self.way(name))

    def get(self, name: str) -> object:
        return json.loads(self.lines[name])[1] if name in self.lines else None

    def way(self, name: str) -> int:
        return self.ways.get(name, LATEST)

    def offer(self, name: str, line: bytes, way: int) -> None:
        if way == LATEST or not beats(self.get(name), json.loads(line)[1], way):
            self.lines[name] = line
        self.ways.pop(name, None)
        if way != LATEST:
            self.ways[name] = way

    def all_lines(self) -> list[bytes]:
        marks = [line_of(way, name) for name, way in self.ways.items()]
        return sorted(marks + list(self.lines.values()))
