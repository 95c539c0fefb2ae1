"""What a level must keep to on the Pico, and what it costs there."""

from collections.abc import Sequence

import numpy as np

from picoslope.board.panel.spans import SPAN_SIZE, find_spans
from picoslope.engine import CHECKPOINT, GOAL, Level, LevelError
from picoslope.engine.terrain.base import LAYER_0
from picoslope.engine.terrain.tiles import TileMap
from picoslope.game.rules.attempt import touches_hazard
from picoslope.game.rules.marks import foot_of, middle_of
from picoslope.gfx.frame import FRAME_SIZE, HEIGHT, WIDTH
from picoslope.gfx.scenery import Scenery
from picoslope_sim.emulator.bus_speed import bytes_a_tick
from picoslope_tools.levels.compile.encoding import PICO_BYTES, too_detailed
from picoslope_tools.levels.drawing import MAX_MARKS
from picoslope_tools.levels.loading import Loaded
from picoslope_tools.levels.planes import terrain_pixels
from picoslope_tools.levels.read.formats import SKETCH
from picoslope_tools.levels.trials import body_in

HOW_TO_START = "put a green dot, or an object of class start, above the ground"
BUS_BYTES = bytes_a_tick(400)  # at the usual speed, in kHz

_SPAN_BYTES = 8
_OTHER_BYTES = 130  # the character, the clock, the rolling strip and the set-up
_FASTEST = 8  # px in a frame
_SCROLLS = ((_FASTEST, 0), (6, 6), (6, -6))
_VIEWS = 32


def require_start(loaded: Loaded) -> tuple[int, int]:
    """The level's start, having checked that a body can be put there."""
    level = Level(loaded.data)
    try:
        body_in(level).place(*level.start)
    except LevelError:
        if loaded.drawing and (ground := loaded.drawing.choices.get("ground")):
            raise loaded.refuse(f"it has nowhere to start. Its ground: {ground}") from None
        raise loaded.refuse(
            f"it has nowhere to start: draw dark ground, and {HOW_TO_START}"
        ) from None
    except ValueError as error:
        raise loaded.refuse(f"at its start, {error}: move the start to above the ground") from None
    return level.start


def require_playable(loaded: Loaded) -> None:
    """Raises UserError unless the Pico can hold the level, and a body can be put in it."""
    level = Level(loaded.data)
    if len(loaded.data) > PICO_BYTES:
        raise loaded.refuse(too_detailed(len(loaded.data)))
    if len(level.marks) > MAX_MARKS:
        raise loaded.refuse(f"it has {len(level.marks)} marks: the most is {MAX_MARKS}")
    places = [("start", require_start(loaded))]
    places += [
        ("checkpoint", (middle_of(mark), foot_of(mark)))
        for mark in level.marks
        if mark[0] == CHECKPOINT
    ]
    body = body_in(level)
    for name, (x, y) in places:
        try:
            body.place(x, y)
        except ValueError as error:
            raise loaded.refuse(f"at a {name}, {error}: move it to above the ground") from None
        if touches_hazard(level.terrain, body.x, body.y, body.x, body.y):
            raise loaded.refuse(f"the {name} at {x},{y} is on a hazard: move one of them")


def goal_notes(loaded: Loaded) -> list[str]:
    level = Level(loaded.data)
    goals = [mark for mark in level.marks if mark[0] == GOAL]
    if not goals:
        return [no_goal(loaded)]
    solid = terrain_pixels(level.terrain, LAYER_0)
    return [
        f"the goal at {left},{top} is inside the ground: move it up"
        for _, left, top, width, height in goals
        if solid[max(0, top - 1) : top + height, left : left + width].all()
    ]


def no_goal(loaded: Loaded) -> str:
    if loaded.path.suffix.lower() == SKETCH:
        return "it has no goal: put one on the ground"
    cure = "an object named exit" if loaded.is_artwork else "a red mark, or an object of class goal"
    return f"it has no goal: add {cure}"


def worst_bus_load(data: bytes, path: Sequence[complex] = ()) -> tuple[int, tuple[int, int]]:
    """The most bytes that a frame takes at 8 px a tick, and the place on the ground where it does.

    The views with the most outline in them are drawn, scrolled and compared as on the Pico, at both
    sizes. Where a run's `path` goes through one, it scrolls only as quickly as that run does.
    """
    terrain = Level(data).terrain
    worst = _worst_view(terrain, path, 1)
    if isinstance(terrain.half, TileMap):
        load, (x, y) = _worst_view(terrain.half, [it / 2 for it in path], 0.5)
        worst = max(worst, (load, (2 * x, 2 * y)))
    return worst


def _worst_view(
    terrain: TileMap, path: Sequence[complex], scale: float
) -> tuple[int, tuple[int, int]]:
    solid, picture = terrain_pixels(terrain, LAYER_0), terrain_pixels(terrain)
    ys, xs = np.nonzero(solid[1:, ::8] > solid[:-1, ::8])
    ys, xs = np.append(ys, 0), np.append(8 * xs, 0)
    lefts = np.clip(xs - WIDTH // 2, 0, max(0, terrain.right - WIDTH))
    tops = np.minimum(ys - 40, terrain.height - HEIGHT)

    edges = (picture != np.roll(picture, 1, axis=0)) | (picture != np.roll(picture, 1, axis=1))
    busy = [
        np.count_nonzero(edges[max(0, top) : top + HEIGHT, left : left + WIDTH])
        for left, top in zip(lefts, tops, strict=True)
    ]
    scenery, spans = Scenery(), bytearray(SPAN_SIZE * FRAME_SIZE)
    first, frame = bytearray(FRAME_SIZE), bytearray(FRAME_SIZE)
    places, speeds = np.array(path[1:]), abs(np.diff(path))
    loads = []
    for view in np.argsort(busy)[-_VIEWS:]:
        left, top = int(lefts[view]), int(tops[view])
        scenery.draw(first, terrain, left, top)
        near = speeds[abs(places - complex(xs[view], ys[view])) < WIDTH // 2]
        share = min(scale, near.max() / _FASTEST) if len(near) else scale
        for across, down in np.ceil(np.multiply(_SCROLLS, share)).astype(int).tolist():
            to_left = (
                left + across if left + across + WIDTH <= terrain.right else max(0, left - across)
            )
            scenery.draw(frame, terrain, to_left, min(top + down, terrain.height - HEIGHT))
            count = find_spans(frame, bytearray(first), spans, _SPAN_BYTES)
            load = sum(spans[2 : SPAN_SIZE * count : SPAN_SIZE]) + _SPAN_BYTES * count
            loads.append((load + _OTHER_BYTES, (int(xs[view]), int(ys[view]))))
    return max(loads)
