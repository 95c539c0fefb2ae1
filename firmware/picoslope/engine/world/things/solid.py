"""What every kind of moving ground does, unless it says otherwise.

Each kind knows its own shape and how it moves. What that does to bodies is in contacts/.
"""

from picoslope.engine.body import Body
from picoslope.engine.maths.fixed import divide
from picoslope.engine.world.things.awake import Awake
from picoslope.engine.world.things.rows import (
    MOVED_X,
    MOVED_Y,
    VX,
    VY,
)
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

PLAIN = b"\xff" * 8  # as a pattern to paint with: every pixel


class Solid:
    """Runs all the things of one kind. Each method is given the `at` of one: see rows.py.

    Some are given a body's Surroundings as `around`, and answer in its `x` and `y`.
    """

    def __init__(self, awake: Awake) -> None:
        self.awake = awake
        self.rows = awake.rows
        self.records = awake.records

    # How it treats a body.

    def carry(self, at: int, around: "Any", part: int, parts: int) -> int:  # noqa: ANN401
        """Where this part of the tick's move takes a rider. Returns how far it turns the rider."""
        around.x = around.body.x + (part_of(self.rows[at + MOVED_X], part, parts) << 8)
        around.y = around.body.y + (part_of(self.rows[at + MOVED_Y], part, parts) << 8)
        return 0

    def measure(self, at: int, around: "Any") -> None:  # noqa: ANN401
        """The velocity that it gives a rider."""
        around.x = self.rows[at + VX]
        around.y = self.rows[at + VY]

    def keep_up(self, at: int, around: "Any") -> None:  # noqa: ANN401
        """Its velocity may have changed. A rider's goes with it."""
        around.member.ground_vx = self.rows[at + VX]
        around.member.ground_vy = self.rows[at + VY]

    def let_through(self, at: int, body: Body, x: int, y: int) -> int:
        """A body to which it was open has come from (x, y). Returns the body's events."""
        return 0

    def take_blow(self, at: int, member: "Any") -> None:  # noqa: ANN401
        """A member's body has hit it, at the place that the body has just felt."""

    def bear(self, at: int, body: Body) -> int:
        """It holds a body up, in this tick. Returns the body's events."""
        return 0

    def back_off(self, at: int, turned: int) -> bool:
        """Its last turn has left a body no room. Returns whether it has taken that turn back."""
        return False

    if TYPE_CHECKING:

        def paint(
            self, out: bytearray, at: int, left: int, top: int,
            columns: int, across: int, down: int, pattern: bytes, zoom: int,
        ) -> int:  # fmt: skip
            """Add it to a picture, 64 px tall and so many `columns` wide, at a `zoom`.

            The picture's corner is the level's pixel (left, top). Its next byte to the right is
            `across` further on, and the next below is `down`. `pattern` is a tile to paint with.
            """


def part_of(move: int, part: int, parts: int) -> int:
    """What one of so many parts, from 1, has of a move."""
    if parts == 1:
        return move
    return divide(move * part, parts) - divide(move * (part - 1), parts)
