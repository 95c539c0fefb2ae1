"""From what the user calls a level, a built-in name or a file, to a level that the engine reads."""

import difflib
import sys
from dataclasses import dataclass, field
from pathlib import Path

from picoslope.engine import Level, LevelError
from picoslope.engine.terrain.level import START
from picoslope.engine.terrain.level_file import MAGIC
from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels.check.proofs import award_medals
from picoslope_tools.levels.compile.encoding import (
    MAX_BYTES,
    PICO_BYTES,
    compile_drawing,
    pack_objects,
)
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.read.pictures import read_picture
from picoslope_tools.levels.starts import body_in, leftmost_start, settle_marks
from picoslope_tools.sources import built_in_levels

MAPS = (".tmx", ".tmj", ".json")
NO_START = "it has no start, so one is chosen"
HOW_TO_START = "put a green dot, or an object of class start, above the ground"
_FOR_A_START = 16  # bytes, in case one has been chosen since the level was measured
_LEAST_ROOM = 8 * 1024  # bytes, for the objects of a map of artwork
_NOT_QUITE_MAPS = (".tsx", ".tsj", ".tx", ".tj", ".ldtk", ".ldtkl")  # the reader says what they are


@dataclass
class Loaded:
    path: Path
    data: bytes
    notes: list[str] = field(default_factory=list)  # what its maker should know
    sources: list[Path] = field(default_factory=list)  # the other files that it is made from
    start_is_guessed: bool = False
    drawing: Drawing | None = None  # that it was compiled from

    @property
    def is_artwork(self) -> bool:
        return self.drawing is not None and self.drawing.is_artwork

    @property
    def choices(self) -> list[str]:
        """For a map, a line each on what was taken for the ground, the start and the scale."""
        choices = self.drawing.choices if self.drawing else {}
        return [f"{topic}: {choice}" for topic, choice in choices.items() if choice]

    def print_notes(self, with_choices: bool = True) -> None:
        choices = self.choices if with_choices and self.is_artwork else []
        for note in choices + self.notes:
            print(f"picoslope: {self.path}: {note}", file=sys.stderr)

    def refuse(self, reason: str) -> UserError:
        """With the note that may be the real cause."""
        signs = ("inverted", "colour code", "hidden", "left out", "did you mean")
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
    with naming(path):
        data = compile_drawing(drawing, limit)
        marks = list(drawing.marks)
        has_start = any(mark.kind == START for mark in marks)
        if drawing.is_artwork:
            settle_marks(drawing, Level(data))
        elif not has_start and (start := leftmost_start(drawing, Level(data))):
            drawing.marks = [start, *marks]
            if drawing.choices:
                drawing.choices["start"] = ""
                drawing.notes.append(
                    f"{NO_START} at {start.left},{start.top}: to move it, "
                    "add an object of class start"
                )
        if _drop_objects_to_fit(drawing, len(data)) or drawing.marks != marks:
            data = compile_drawing(drawing)
    data = award_medals(data, path)
    is_guessed = not has_start and drawing.marks != marks
    return Loaded(path, data, drawing.notes, drawing.sources, is_guessed, drawing)


def read_drawing(path: Path, invert: bool = False) -> Drawing:
    if path.suffix.lower() in (*MAPS, *_NOT_QUITE_MAPS):
        from picoslope_tools.levels.read.tiled.reader import read_map  # its library is slow to load

        return read_map(path, invert)
    return read_picture(path, invert)


def _drop_objects_to_fit(drawing: Drawing, size: int) -> bool:
    """The author's own objects are no reason to refuse a level. Returns whether any went."""
    count, taken = len(drawing.objects), len(pack_objects(drawing.objects))
    room = PICO_BYTES - (size - taken) - _FOR_A_START
    if drawing.is_artwork:  # they may well be of no use to anyone, so leave room for a Pico W
        room = min(room, max(_LEAST_ROOM, room - PICO_BYTES // 2))
    while taken > room > 0 and drawing.objects:
        taken -= len(pack_objects([drawing.objects.pop()])) - 1  # its brackets, for a comma
    if len(drawing.objects) < count:
        drawing.notes.append(
            f"level.objects has only the first {len(drawing.objects)} of its objects, so that the "
            "level fits on a Pico"
        )
    return len(drawing.objects) < count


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
