"""A run as a path: where the body was every fourth tick. docs/saves.md gives the bytes.

Following one takes no physics, so it is cheap, and stays true when the tuning changes.
"""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import clamp
from picoslope.runtime import TYPE_CHECKING, abs, const, len

if TYPE_CHECKING:
    from typing import Any

_WHOLE_PLACE = const(0)  # starts an entry that is a place in the level, not a step
_WHOLE_PLACE_SIZE = const(6)
_FARTHEST = const(70)  # px; the fastest body goes 64 in four ticks
_PIECE = const(128)  # bytes of a ghost's path that are in RAM: about four seconds


class Recorder:
    """Keeps as much of a run as fits in `room`."""

    def __init__(self, room: bytearray) -> None:
        self._path = room
        self._size = self._x = self._y = 0

    def path(self) -> bytes:
        """A view of the room, which lasts until the next run begins."""
        return memoryview(self._path)[: self._size]  # type: ignore[return-value]

    def note(self, body: Body, time: int, put_back: bool) -> None:
        """Call it at every fourth tick, from 0. `put_back` means that the body was put here."""
        path = self._path
        at = self._size if time else 0
        if at + _WHOLE_PLACE_SIZE > len(path):
            return
        x = (body.x + 128) >> 8
        y = (body.y + 128) >> 8
        if put_back or time == 0 or abs(x - self._x) > _FARTHEST:
            self._x = x
            self._y = y = clamp(y, 0, 65535)
            path[at] = _WHOLE_PLACE
            path[at + 1] = body.tucked
            path[at + 2] = x & 255
            path[at + 3] = x >> 8 & 255
            path[at + 4] = y & 255
            path[at + 5] = y >> 8
            self._size = at + _WHOLE_PLACE_SIZE
        else:
            down = clamp(y - self._y, -64, 63)  # what does not fit is made up by the next
            path[at] = x - self._x + 128
            path[at + 1] = (down + 64) << 1 | body.tucked
            self._x = x
            self._y += down
            self._size = at + 2


class Ghost:
    """Follows the path that a file is at. Any bytes at all are safe as one.

    `x` and `y` are in quarters of a pixel.
    """

    def __init__(self, file: "Any", size: int) -> None:  # noqa: ANN401
        self._file = file
        self._start = file.tell() if size else 0
        self._size = size
        self._piece = bytearray(_PIECE)
        self._piece_at = size  # where in the path that was read from
        self.restart()

    def restart(self) -> None:
        self.x = self.y = self._at = self._across = self._down = self.tucked = self._ticks = 0
        self.facing = 1
        self.visible = True
        self._read()
        self._ticks = 3
        self.advance()

    def advance(self) -> None:
        """Move on by one tick."""
        self.x += self._across
        self.y += self._down
        self._ticks = (self._ticks + 1) & 3
        if self._ticks == 0:
            self._read()

    def skip(self) -> None:
        """Move on by four ticks, from one place of its path to the next."""
        self.x += 4 * self._across
        self.y += 4 * self._down
        self._read()

    def _read(self) -> None:
        path = self._piece
        left = self._size - self._at
        at = self._at - self._piece_at
        if left and not 0 <= at <= _PIECE - _WHOLE_PLACE_SIZE:
            self._file.seek(self._start + self._at)
            self._file.readinto(path)
            self._piece_at = self._at
            at = 0
        self._across = self._down = 0
        if left < 2 or (path[at] == _WHOLE_PLACE and left < _WHOLE_PLACE_SIZE):
            self.visible = False
            return
        self.tucked = path[at + 1] & 1
        if path[at] == _WHOLE_PLACE:
            self.x = (path[at + 2] | path[at + 3] << 8) << 2
            self.y = (path[at + 4] | path[at + 5] << 8) << 2
            self._at += _WHOLE_PLACE_SIZE
        else:
            self._across = path[at] - 128
            self._down = (path[at + 1] >> 1) - 64
            if self._across:
                self.facing = 1 if self._across > 0 else -1
            self._at += 2
