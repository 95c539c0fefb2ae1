"""Wind: a box in which each body's step has a steady pull added to its own."""

from picoslope.engine.maths.fixed import clamp, divide
from picoslope.engine.moves.motion import pull_by
from picoslope.engine.terrain.things import NUMBERS_AT, STRONGEST_WIND, WIND
from picoslope.engine.world.contacts.member import Member, take_step
from picoslope.engine.world.things.awake import Awake
from picoslope.engine.world.things.rows import (
    BOTTOM,
    BOX_HEIGHT,
    BOX_WIDTH,
    FLAGS,
    KIND,
    OWN,
    PRESENT,
    RIGHT,
    ROW,
)
from picoslope.runtime import const, micropython, ptr8, ptr32

_STREAK = const(4)  # px long
_SPACING = const(32)  # px between streaks, across


class Wind:
    """Its first two own columns are its pull, as its record has them."""

    def __init__(self, awake: Awake) -> None:
        self.awake = awake
        self.rows = awake.rows

    def wake(self, at: int) -> None:
        self.rows[at + FLAGS] = PRESENT
        self.rows[at + OWN] = self.awake.field(at, NUMBERS_AT)
        self.rows[at + OWN + 1] = self.awake.field(at, NUMBERS_AT + 2)

    def take_steps(self, member: "Member | None") -> None:
        """Each body's, in whatever wind there is where it starts. Winds add up."""
        while member is not None:
            body = member.body
            x = body.pull_x
            y = body.pull_y
            wind = self._sum_at(body.x, body.y)
            pull_by(body, x + (wind >> 10) - STRONGEST_WIND, y + (wind & 1023) - STRONGEST_WIND)
            take_step(member)
            pull_by(body, x, y)
            member = member.next

    @micropython.viper
    def _sum_at(self, x: int, y: int) -> int:
        """The pull across, times 1,024, plus the pull down. Each is as a record has it."""
        rows = ptr32(self.rows)
        calm = int(STRONGEST_WIND)
        across = down = calm
        at = 0
        end = int(self.awake.end)
        while at < end:
            if (
                rows[at + int(KIND)] == int(WIND)
                and 0 < (rows[at + int(RIGHT)] << 8) - x < rows[at + int(BOX_WIDTH)] << 8
                and 0 < (rows[at + int(BOTTOM)] << 8) - y < rows[at + int(BOX_HEIGHT)] << 8
            ):
                across += rows[at + int(OWN)] - calm
                down += rows[at + int(OWN) + 1] - calm
            at += int(ROW)
        return int(clamp(across, 0, 2 * calm)) << 10 | int(clamp(down, 0, 2 * calm))

    @micropython.viper
    def paint(
        self,
        out: ptr8,
        at: int,
        left: int,
        top: int,
        columns: int,
        across: int,
        down: int,
        pattern: ptr8,
        zoom: int,
    ) -> int:
        """Show it as streaks that drift with it. It is painted only on a frame."""
        rows = ptr32(self.rows)
        pull_x = rows[at + int(OWN)] - int(STRONGEST_WIND)
        pull_y = rows[at + int(OWN) + 1] - int(STRONGEST_WIND)
        longer = pull_x if pull_x > 0 else 0 - pull_x
        if pull_y > longer or 0 - pull_y > longer:
            longer = pull_y if pull_y > 0 else 0 - pull_y
        way_x = int(divide(pull_x << 8, longer)) if longer else 0
        way_y = int(divide(pull_y << 8, longer)) if longer else 0
        right = (rows[at + int(RIGHT)] - left) * zoom >> 5
        bottom = (rows[at + int(BOTTOM)] - top) * zoom >> 5
        width = rows[at + int(BOX_WIDTH)] * zoom >> 5
        height = rows[at + int(BOX_HEIGHT)] * zoom >> 5
        left = left * zoom >> 5
        top = top * zoom >> 5
        gone = (int(self.awake.tick) & 8191) * (1 if longer < 32 else 2)  # px
        for streak in range(16):  # four rows of four, each shifted from the one above
            for length in range(gone, gone + _STREAK):
                x = (streak * _SPACING + (streak >> 2) * 11 + (way_x * length >> 8) - left) & 127
                y = ((streak >> 2) * 16 + (streak & 1) * 7 + (way_y * length >> 8) - top) & 63
                if 0 < right - x <= width and 0 < bottom - y <= height:
                    out[x * across + (y >> 3) * down] |= 1 << (y & 7)
        return 0
