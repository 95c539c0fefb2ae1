"""When a ghost reaches each checkpoint. It is read from the ghost's path, so any ghost will do."""

from picoslope.engine.maths.boxes import next_in
from picoslope.engine.terrain.level import CHECKPOINT, Level
from picoslope.game.rules.ghost import Ghost
from picoslope.game.rules.marks import Marks, Reach
from picoslope.runtime import TYPE_CHECKING, abs, const, len, max

if TYPE_CHECKING:
    from typing import BinaryIO

_STEP = const(4)  # ticks, from one place of a path to the next
_LEAP = const(80 * 256)  # a step that is longer than this is a return to a checkpoint


def splits_of(level: Level, file: "BinaryIO", size: int) -> dict[int, int]:
    """The tick of each, by the index of its mark. The file is at the path, and is left there."""
    places = [at for at, mark in enumerate(level.marks) if mark[0] == CHECKPOINT]
    marks = Marks([level.marks[at] for at in places], Reach(level.terrain))
    start = file.tell()
    ghost = Ghost(file, size)
    splits: dict[int, int] = {}
    tick = 0
    while ghost.visible and len(splits) < len(places):
        x, y = ghost.x << 6, ghost.y << 6
        ghost.skip()
        tick += _STEP
        left, top = x - _LEAP >> 8, y - _LEAP >> 8
        if next_in(marks.boxes, 0, len(places), left, top, x + _LEAP >> 8, y + _LEAP >> 8) < 0:
            continue  # none is near, and this is much quicker than to ask `marks`
        across, down = (ghost.x << 6) - x, (ghost.y << 6) - y
        if 0 < max(abs(across), abs(down)) < _LEAP and marks.touch(x, y, x + across, y + down):
            reached = places[marks.checkpoint]
            ticks = _ticks_to_touch(marks, x, y, across // _STEP, down // _STEP)
            splits[reached] = splits.get(reached, tick - _STEP + ticks)
    file.seek(start)
    return splits


def _ticks_to_touch(marks: Marks, x: int, y: int, vx: int, vy: int) -> int:
    """The checkpoint that has just been touched, in a step from (x, y)."""
    checkpoint = marks.checkpoint
    for ticks in range(1, _STEP + 1):
        marks.checkpoint = -1
        if marks.touch(x, y, x + vx * ticks, y + vy * ticks):
            break
    marks.checkpoint = checkpoint
    return ticks
