"""Moving ground as a game sees it, and drives it. docs/world.md describes `Ground`."""

import io
import struct

from picoslope.engine.maths.fixed import clamp, divide, isqrt, shrink
from picoslope.engine.maths.trig import FINE, HALF, RADIAN, TURN, coarse
from picoslope.engine.terrain.thing_records import STOP, THING
from picoslope.engine.terrain.things import (
    CORNER_UNIT,
    FASTEST,
    GROUNDS,
    LONGEST_RADIUS,
    MOST_CORNERS,
    MOVER,
    SHORTEST_TURN,
    TURNING,
)
from picoslope.engine.world.for_games.checking import require
from picoslope.engine.world.things.awake import ASLEEP, Awake
from picoslope.engine.world.things.rows import (
    ANGLE,
    BOTTOM,
    BOX_HEIGHT,
    BOX_WIDTH,
    BUSY,
    DISTANCE,
    FLAGS,
    FOLLOWS,
    KEPT,
    KIND,
    MOVED_X,
    MOVED_Y,
    PRESENT,
    RIGHT,
    VX,
    VY,
)
from picoslope.engine.world.things.shapes import is_in_the_way
from picoslope.runtime import TYPE_CHECKING, abs, len, max, min

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_FASTEST = FASTEST * 256
_FINER = FINE << 8  # a row's SPIN, for each binary degree a tick
_NAMES = ("", "mover", "crumbling", "breakable", "seesaw", "", "", "turning")


class Ground:
    """What it has still to do is kept in the units of its row's velocity."""

    def __init__(self, grounds: "Grounds", index: int, kind: int, name: str) -> None:
        self.name = name
        self.kind = _NAMES[kind]
        self.next: Ground | None = None  # the next of those that the game drives
        self._grounds = grounds
        self._awake = grounds.awake
        self._index = index
        self._is_outline = kind == TURNING
        self._can_be_driven = kind == TURNING or kind == MOVER
        self.release()

    def release(self) -> None:
        self._is_on = True
        self._speed = 0  # and while this is 0, its path still moves it
        self._go_x = self._go_y = 0
        self._spin = -1  # and while this is -1, its period still turns it
        self._turn = self._turn_left = 0  # its angle now, and how much further it is to go
        self._is_endless = False

    @property
    def x(self) -> int:
        return self._place(RIGHT, BOX_WIDTH)

    @property
    def y(self) -> int:
        return self._place(BOTTOM, BOX_HEIGHT)

    @property
    def angle(self) -> int:
        return coarse(self._awake.rows[self._awake.peek(self._index) + ANGLE])

    @property
    def on(self) -> bool:
        return self._awake.rows[self._awake.peek(self._index) + FLAGS] & PRESENT != 0

    def _place(self, edge: int, size: int) -> int:
        rows = self._awake.rows
        at = self._awake.peek(self._index)
        return rows[at + edge] - (rows[at + size] + 1 >> 1 if self._is_outline else rows[at + size])

    def move_to(self, x: int, y: int, speed: int = _FASTEST) -> None:
        require(speed, 1, _FASTEST, "speed")
        rows = self._awake.rows
        at = self._take_over()
        terrain = self._grounds.world.terrain
        left = self.x - rows[at + RIGHT]  # there, its box has just left the map
        top = self.y - rows[at + BOTTOM]
        require(x, left, left + terrain.right + rows[at + BOX_WIDTH], "x")
        require(y, top, top + terrain.height + rows[at + BOX_HEIGHT], "y")
        rows[at + FLAGS] = rows[at + FLAGS] & ~FOLLOWS
        self._speed = speed
        # It keeps the part of a pixel by which it is past its row's place.
        self._go_x += x - self.x - shrink(self._go_x, 8) << 8
        self._go_y += y - self.y - shrink(self._go_y, 8) << 8

    def turn_to(self, angle: int, speed: int = 256 * 256) -> None:
        require(angle, -(1 << 16), 1 << 16, "angle")
        require(speed, 1, 256 * 256, "speed")
        self._start_turning(speed)
        self._turn_left = _short_way((angle & 255) * _FINER - self._turn)
        self._is_endless = False

    def spin(self, speed: int) -> None:
        require(speed, -256 * 256, 256 * 256, "speed")
        self._start_turning(abs(speed))
        self._turn_left = self._spin if speed > 0 else -self._spin
        self._is_endless = True

    def switch(self, on: bool) -> None:
        self._take_over()
        self._is_on = bool(on)

    def _start_turning(self, speed: int) -> None:
        if not self._is_outline:
            raise ValueError("only ground of class turning, or from add_ground, can be turned")
        rows = self._awake.rows
        at = self._take_over()
        if self._spin < 0:
            rows[at + FLAGS] &= ~BUSY
            self._turn = _short_way(rows[at + ANGLE] << 8)
        fastest = _FASTEST * RADIAN // (rows[at + BOX_WIDTH] >> 1)
        self._spin = min(speed * FINE, fastest, (TURN << 8) // SHORTEST_TURN)

    def _take_over(self) -> int:
        """Returns its `at`."""
        if not self._can_be_driven:
            raise ValueError(f"ground of class {self.kind} cannot be moved, turned or switched")
        at = self._awake.wake(self._index)
        if not self._awake.rows[at + FLAGS] & KEPT:
            self._awake.rows[at + FLAGS] |= KEPT
            self.next = self._grounds.first
            self._grounds.first = self
        return at

    def advance(self) -> int:
        """Returns the most px that any of it has gone."""
        awake = self._awake
        rows = awake.rows
        at = awake.places[self._index]
        distance = rows[at + DISTANCE]
        if self._speed:
            distance += self._move(at)
        if self._spin >= 0:
            spin = clamp(self._turn_left, -self._spin, self._spin)
            self._turn_left -= 0 if self._is_endless else spin
            self._turn = _short_way(self._turn + spin)
            distance += awake.kinds[TURNING].turn_to(at, shrink(self._turn, 8), spin)
        if self._is_on != (rows[at + FLAGS] & PRESENT != 0) and not (
            self._is_on and is_in_the_way(awake.kinds[rows[at + KIND]], at)
        ):
            rows[at + FLAGS] ^= PRESENT
            distance = distance or 1
        rows[at + DISTANCE] = distance
        return distance

    def _move(self, at: int) -> int:
        """Its row goes by whole pixels, as a mover's does."""
        rows = self._awake.rows
        ticks = (max(abs(self._go_x), abs(self._go_y)) - 1) // self._speed + 1 or 1
        rows[at + VX] = vx = divide(self._go_x, ticks)
        rows[at + VY] = vy = divide(self._go_y, ticks)
        rows[at + MOVED_X] = across = shrink(self._go_x, 8) - shrink(self._go_x - vx, 8)
        rows[at + MOVED_Y] = down = shrink(self._go_y, 8) - shrink(self._go_y - vy, 8)
        rows[at + RIGHT] += across
        rows[at + BOTTOM] += down
        self._go_x -= vx
        self._go_y -= vy
        return max(abs(across), abs(down))


class Grounds:
    """`listed` has a Ground for each index that is one, and `first` starts the driven ones."""

    def __init__(self, world: "Any") -> None:  # noqa: ANN401
        self.world = world
        self.awake: Awake = world.awake
        self.first: Ground | None = None
        self.size = 0  # of the records of those that the game has made
        self._made: list[tuple[int, io.BytesIO, int, int, int]] = []
        self.listed = [
            Ground(self, index, thing.kind, thing.name) if GROUNDS & 1 << thing.kind else None
            for index, thing in enumerate(self.awake.things)
        ]

    def named(self, name: str) -> Ground:
        found = [it for it in self.listed if it is not None and name and it.name == name]
        if len(found) != 1:
            raise ValueError(f"the level has {len(found)} pieces of moving ground named {name}")
        return found[0]

    def add(self, corners: "Sequence[tuple[int, int]]", x: int, y: int) -> Ground:
        require(x, 0, self.world.terrain.right, "x")
        require(y, 0, self.world.terrain.height, "y")
        record = _record_of(corners)
        index = len(self.listed)
        ground = Ground(self, index, TURNING, "")
        self.listed.append(ground)
        self.size += len(record)
        self.awake.places.append(ASLEEP)
        self.awake.memory.append(0)
        self.world.make_room_for_all(self.size)
        self.world.load_kind(TURNING)
        self._made.append((index, io.BytesIO(record), len(record), x, y))
        self._set_out(self._made[-1])
        return ground

    def _set_out(self, made: "tuple[int, io.BytesIO, int, int, int]") -> None:
        index, file, size, x, y = made
        awake = self.awake
        awake.read(index, file, 0, size)
        awake.rows[awake.places[index] + RIGHT] += x - 1
        awake.rows[awake.places[index] + BOTTOM] += y - 1
        self.listed[index].switch(True)  # type: ignore[union-attr]

    def reset(self) -> None:
        while self.first is not None:
            self.first.release()
            self.first = self.first.next
        for made in self._made:
            self._set_out(made)

    def advance(self, first: object) -> None:
        ground = self.first
        while ground is not None:
            self.awake.furthest = max(self.awake.furthest, ground.advance())
            ground = ground.next


def _record_of(corners: "Sequence[tuple[int, int]]") -> bytes:
    """As a level would hold it, with its pivot at (1, 1)."""
    count = len(corners)
    require(count, 3, MOST_CORNERS, "the number of corners")
    radius = 1
    stops = b""
    for number, (x, y) in enumerate(corners):
        for part in (x, y):
            require(part, -LONGEST_RADIUS, LONGEST_RADIUS, "a corner's place")
        radius = max(radius, isqrt(max(x * x + y * y - 1, 0)) + 1)
        stops += struct.pack(STOP, (number + 1) % count, x * CORNER_UNIT, y * CORNER_UNIT)
    require(radius, 1, LONGEST_RADIUS, "a corner's distance from the pivot")
    x, y = corners[0]
    sides = zip(corners, corners[1:])  # noqa: RUF007
    if all((a[0] - x) * (b[1] - y) == (a[1] - y) * (b[0] - x) for a, b in sides):
        raise ValueError("the corners are all on one line, so they enclose no ground")
    head = struct.pack(THING, TURNING, 0, 0, 0, 2, 2, 0, 0, count + 1, 0)
    return head + struct.pack(STOP, 0, radius, 0) + stops


def _short_way(turn: int) -> int:
    return (turn + (HALF << 8) & (TURN << 8) - 1) - (HALF << 8)
