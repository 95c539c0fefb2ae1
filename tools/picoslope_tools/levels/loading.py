"""From what the user calls a level, a built-in name or a file, to a level that the engine reads."""

import difflib
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from picoslope.engine import WALK, Body, Level, LevelError, World
from picoslope.engine.terrain.level import START
from picoslope.engine.terrain.level_file import MAGIC
from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels.compiler import MAX_BYTES, compile_drawing
from picoslope_tools.levels.drawing import Drawing, Mark
from picoslope_tools.levels.png import read_picture
from picoslope_tools.levels.proofs import award_medals
from picoslope_tools.sources import built_in_levels

MAPS = (".tmx", ".tmj", ".json")
HOW_TO_START = "put a green dot, or an object of class start, above the ground"
_START_TRIES = 400


@dataclass
class Loaded:
    path: Path
    data: bytes
    notes: list[str] = field(default_factory=list)  # what its maker should know
    sources: list[Path] = field(default_factory=list)  # the other files that it is made from
    start_is_guessed: bool = False

    def print_notes(self) -> None:
        for note in self.notes:
            print(f"picoslope: {self.path}: {note}", file=sys.stderr)

    def refuse(self, reason: str) -> UserError:
        """With the note that may be the real cause."""
        signs = ("inverted", "hidden", "did you mean")
        causes = [note for note in self.notes if any(sign in note for sign in signs)]
        return UserError(f"{self.path}: {reason}" + "".join(f". Also, {it}" for it in causes[:1]))


def compile_level(name: str | Path) -> bytes:
    return load_level(name).data


def load_level(name: str | Path, invert: bool = False, limit: int = MAX_BYTES) -> Loaded:
    """A built-in level, a picture, a map, or a file that is compiled already.

    One that is sure to compile to more than `limit` bytes is refused early.
    """
    path = _locate(name)
    try:
        with path.open("rb") as file:
            data = file.read(len(MAGIC))
            if data == MAGIC or path.suffix.lower() == ".lvl":
                data += file.read(4 * MAX_BYTES)
                Level(data)
                return Loaded(path, data)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except LevelError as error:
        raise UserError(f"cannot read {path}: {error}. Build it again from its source") from None

    drawing = read_drawing(path, invert)
    start = None
    with naming(path):
        data = compile_drawing(drawing, limit)
        if all(mark.kind != START for mark in drawing.marks):
            start = _find_start(drawing, Level(data))
        if start:
            data = compile_drawing(replace(drawing, marks=[start, *drawing.marks]))
    data = award_medals(data, path)
    return Loaded(path, data, drawing.notes, drawing.sources, start is not None)


def read_drawing(path: Path, invert: bool = False) -> Drawing:
    if path.suffix.lower() in (*MAPS, ".tsx", ".tsj"):
        from picoslope_tools.levels.tiled.reader import read_map  # its library is slow to load

        return read_map(path, invert)
    return read_picture(path, invert)


def body_in(level: Level) -> Body:
    """One that can be placed on the level's moving ground too, as that is at the start."""
    return World(level).add(Body(level.terrain)).body


def require_start(loaded: Loaded) -> tuple[int, int]:
    """The level's start, having checked that a body can be put there."""
    level = Level(loaded.data)
    try:
        body_in(level).place(*level.start)
    except LevelError:
        raise loaded.refuse(
            f"it has nowhere to start: draw dark ground, and {HOW_TO_START}"
        ) from None
    except ValueError as error:
        raise loaded.refuse(f"at its start, {error}: move the start to above the ground") from None
    return level.start


def _locate(name: str | Path) -> Path:
    built_in = built_in_levels()
    path = Path(name)
    try:
        if str(name) in built_in and not path.is_file():
            return built_in[str(name)]
        if (path / "game.py").is_file():
            raise UserError(f"{path} is a game: give a level in it, or play it with --game {path}")
        if path.is_dir():
            raise UserError(f"{path} is a folder: give a level in it, or use --levels {path}")
        if path.exists():
            return path
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    close = difflib.get_close_matches(str(name), built_in, 1) or list(built_in)
    raise UserError(
        f"there is no level called {name}: give a picture, a map, "
        f"or a name that `picoslope check` lists, such as {close[0]}"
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
