"""Chooses a start for a level that has none, or whose start is no use."""

import contextlib
import itertools
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from picoslope.engine import CHECKPOINT, GOAL, START, WALK, Body, Level
from picoslope.game.rules.attempt import touches_hazard
from picoslope.game.rules.marks import Marks, Reach, foot_of, middle_of
from picoslope_tools.errors import UserError
from picoslope_tools.levels import shapes, trials
from picoslope_tools.levels.angles import Ints
from picoslope_tools.levels.drawing import Drawing, Mark, Mask, Note, clue, union

_TRIES = 400
_BODY = 8  # px across
_GRID = 4  # px between the places that are considered
_STRIP = 48  # px at the left of a level, in which its lowest floor is preferred
_TO_CHANGE = "To change that, move it, or change its name or Class"
_TO_SET = "To change that, add an object named player"


def with_start(drawing: Drawing, level: Level) -> Drawing:
    """A copy whose marks work in `level`, which is the drawing compiled as it is."""
    drawing = replace(
        drawing, marks=[*drawing.marks], notes=[*drawing.notes], choices={**drawing.choices}
    )
    has_start = any(mark.kind == START for mark in drawing.marks)
    if drawing.is_artwork:
        _settle_marks(drawing, level)
    elif not has_start and (start := _leftmost_start(drawing, level)):
        drawing.marks.insert(0, start)
        drawing.start_is_guessed = True
        if drawing.choices:
            drawing.choices["start"] = ""
            words = f"it has no start, so one is chosen at {start.left},{start.top}: to move it, "
            drawing.notes.append(Note(f"{words}add an object of class start", class_="start"))
    return drawing


def _leftmost_start(drawing: Drawing, level: Level) -> Mark | None:
    """The leftmost ground that a body can stand on. A fingerprint depends on this choice."""
    solid = union(drawing.ground, drawing.one_way)
    tops = solid[1:] & ~solid[:-1]
    body = Body(level.terrain)
    fallback = None
    width = solid.shape[1]
    places = (
        (x, int(y)) for x in range(min(8, width // 2), width, 8) for y in np.flatnonzero(tops[:, x])
    )
    for x, y in itertools.islice(places, _TRIES):
        try:
            body.place(x, y)
        except ValueError:
            continue
        if body.state == WALK:
            return Mark(START, x, y, 1, 1)
        fallback = fallback or Mark(START, x, y, 1, 1)
    return fallback


def _settle_marks(drawing: Drawing, level: Level) -> None:
    """Make the marks of a map that was drawn for another game work in this one, and say how."""
    body = trials.body_in(level)

    def is_safe(x: int, y: int) -> bool:
        try:
            body.place(x, y)
        except ValueError:
            return False
        return not touches_hazard(level.terrain, body.x, body.y, body.x, body.y)

    def leave_out(marks: Iterable[Mark], what: str, why: str) -> None:
        for mark in list(marks):
            drawing.marks.remove(mark)
            drawing.notes.append(
                clue(f"the {what} at {mark.left},{mark.top} {why}, so it is left out")
            )

    def of_kind(kind: int) -> list[Mark]:
        return [mark for mark in drawing.marks if mark.kind == kind]

    def goals_at_body() -> list[Mark]:
        reach, way = Reach(level.terrain), (body.x, body.y, body.x, body.y)
        return [goal for goal in of_kind(GOAL) if Marks([goal], reach).touch(*way)]

    unsafe = (mark for mark in of_kind(CHECKPOINT) if not is_safe(middle_of(mark), foot_of(mark)))
    leave_out(unsafe, "checkpoint", "has no safe ground under it")
    given = next(((middle_of(mark), foot_of(mark)) for mark in of_kind(START)), None)
    if given and is_safe(*given):
        drawing.choices["start"] += f". {_TO_CHANGE}"
        leave_out(goals_at_body(), "goal", "touches the start")
        return
    for x, y in _places(drawing, given)[:_TRIES].tolist():
        if is_safe(x, y) and body.state == WALK and not goals_at_body():
            others = [mark for mark in drawing.marks if mark.kind != START]
            drawing.marks = sorted([Mark(START, x, y, 1, 1), *others])
            named = drawing.choices["start"]
            why = f"{named} has no safe ground under it" if named else "the map has none"
            cure = _TO_CHANGE if named else _TO_SET
            drawing.choices["start"] = f"chosen at {x},{y} in the level, as {why}. {cure}"
            return


def _places(drawing: Drawing, near: tuple[int, int] | None) -> Ints:
    """Rows of x and y, just above the ground and with room for a body, the best first."""
    solid = union(drawing.ground, drawing.layer_0)
    floors = union(solid, drawing.one_way)
    ys, xs = np.nonzero(floors[1:] & ~floors[:-1])
    ys, xs = ys[xs % _GRID == 0], xs[xs % _GRID == 0]
    blocked = np.pad(union(solid, drawing.hazards), ((_BODY, 0), (_BODY, _BODY)))
    blocked[:, : _BODY + 1] = blocked[:, -_BODY - 1 :] = True
    has_room = np.ones(len(xs), dtype=bool)
    for up, across in [(up, 0) for up in range(_BODY)] + [(4, -4), (4, 3)]:
        has_room &= ~blocked[ys + _BODY - up, xs + _BODY + across]
    xs, ys = xs[has_room], ys[has_room]
    under = np.pad(floors, ((0, _BODY), (_BODY, _BODY)))
    at_a_brink = ~np.logical_and.reduce(
        [under[ys + 1, x] | under[ys + _BODY, x] for x in (xs + _BODY - 5, xs + _BODY + 5)]
    )
    if near:
        order = np.argsort(np.hypot(xs - near[0], ys - near[1]) + _BODY * at_a_brink, kind="stable")
    else:
        is_main = _in_main_space(solid, drawing.marks, xs, ys)
        strip = (xs - xs[is_main].min(initial=solid.shape[1])) // _STRIP
        order = np.lexsort((xs, at_a_brink, -(ys // _BODY), strip, ~is_main))
    return np.stack([xs, ys], axis=1)[order]


def _in_main_space(solid: Mask, marks: list[Mark], xs: Ints, ys: Ints) -> Mask:
    """Which places are not on a roof or in a pocket.

    Those are in the open space that has the most marks, or else the most places.
    """
    air = np.pad(~solid[::_GRID, ::_GRID], ((1, 0), (0, 0)), constant_values=True)  # and the sky
    rows, columns = ys // _GRID + 1, xs // _GRID
    spaces = np.zeros(air.shape, dtype=np.int64)
    with contextlib.suppress(UserError):  # there are too many to tell apart
        for number, (mask, left, top) in enumerate(shapes.blobs(air), 1):
            spaces[top : top + mask.shape[0], left : left + mask.shape[1]][mask] = number
    found = spaces[rows, columns]
    scores = np.bincount(found, minlength=spaces.max() + 1)
    for mark in marks:
        space = spaces[
            (mark.top + mark.height // 2) // _GRID + 1, (mark.left + mark.width // 2) // _GRID
        ]
        scores[space] += len(found) * bool(space and scores[space])
    return np.asarray(found == scores.argmax())
