"""From what the user calls a level, a built-in name or a file, to a level that the engine reads."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from picoslope.engine import WALK, Body, Level, LevelError
from picoslope.engine.level import MAGIC, START
from picoslope_tools.errors import UserError
from picoslope_tools.levels.compiler import compile_drawing
from picoslope_tools.levels.drawing import Drawing, Mark
from picoslope_tools.levels.png import read_picture
from picoslope_tools.sources import built_in_levels

_START_TRIES = 400


def compile_level(name: str | Path) -> bytes:
    """The compiled form of a built-in level, a picture, or a file that is compiled already."""
    path = _locate(name)
    try:
        with path.open("rb") as file:
            data = file.read(len(MAGIC))
            if data == MAGIC or path.suffix.lower() == ".lvl":
                data += file.read()
                Level(data)
                return data
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except LevelError as error:
        raise UserError(f"cannot read {path}: {error}. Build it again from its source") from None

    drawing = read_picture(path)
    try:
        data = compile_drawing(drawing)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    if all(mark.kind != START for mark in drawing.marks):
        start = _find_start(drawing, Level(data))
        if start:
            data = compile_drawing(replace(drawing, marks=[start, *drawing.marks]))
    return data


def require_start(name: str | Path, level: Level) -> tuple[int, int]:
    """The level's start, having checked that a body can be put there."""
    try:
        Body(level.terrain).place(*level.start)
    except LevelError:
        raise UserError(
            f"{name} has nowhere to start: draw dark ground, with a green dot above it"
        ) from None
    except ValueError as error:
        raise UserError(f"{name}: {error}: move the green start mark to above the ground") from None
    return level.start


def _locate(name: str | Path) -> Path:
    built_in = built_in_levels()
    path = Path(name)
    try:
        if str(name) in built_in and not path.is_file():
            return built_in[str(name)]
        if path.exists():
            return path
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    raise UserError(
        f"there is no level called {name}: give a PNG file, or one of: {', '.join(built_in)}"
    )


def _find_start(drawing: Drawing, level: Level) -> Mark | None:
    """For a picture with no start mark: the leftmost ground that a body can stand on."""
    solid = drawing.ground if drawing.one_way is None else drawing.ground | drawing.one_way
    tops = solid[1:] & ~solid[:-1]
    body = Body(level.terrain)
    fallback = None
    width = solid.shape[1]
    places = (
        (x, int(y)) for x in range(min(8, width // 2), width, 8) for y in np.flatnonzero(tops[:, x])
    )
    for _, (x, y) in zip(range(_START_TRIES), places, strict=False):
        try:
            body.place(x, y)
        except ValueError:
            continue
        if body.state == WALK:
            return Mark(START, x, y, 1, 1)
        fallback = fallback or Mark(START, x, y, 1, 1)
    return fallback
