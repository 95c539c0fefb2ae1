"""From what the user calls a level, a built-in name or a file, to a level that the engine reads."""

import difflib
from dataclasses import dataclass, field
from pathlib import Path

from picoslope.engine import Level, LevelError
from picoslope.engine.terrain.sections import MAGIC
from picoslope_sim.encoding.work import finish
from picoslope_sim.sketch.compiler import compile_sketch
from picoslope_sim.sketch.model import SketchError
from picoslope_sim.sketch.text import read_sketch
from picoslope_tools.errors import UserError, naming, warn
from picoslope_tools.levels.compile.compiler import compile_for_play
from picoslope_tools.levels.compile.converting import converted
from picoslope_tools.levels.drawing import Drawing, Note
from picoslope_tools.levels.medals import medals_for
from picoslope_tools.levels.read.formats import SKETCH, read_drawing
from picoslope_tools.sources import built_in_levels
from picoslope_tools.text import read_small_text

_LONGEST_FILE = 16 << 20  # bytes; far more than the compiler writes


class Refusal(UserError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.reason = reason


@dataclass
class Loaded:
    path: Path
    data: bytes
    notes: list[str] = field(default_factory=list)  # what its maker should know
    sources: list[Path] = field(default_factory=list)  # the other files that it is made from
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
            warn(f"{self.path}: {note}")

    def refuse(self, reason: str) -> Refusal:
        """With the note that may be the real cause."""
        causes = [note for note in self.notes if isinstance(note, Note) and note.is_clue]
        return Refusal(self.path, reason + "".join(f". Also, {it}" for it in causes[:1]))


def compile_level(name: str | Path) -> bytes:
    return load_level(name).data


def load_level(name: str | Path, invert: bool = False) -> Loaded:
    """A built-in level, a picture, a map, a sketch, or a file that is compiled already."""
    path = Path(name)
    try:
        path = _locate(name)
        with path.open("rb") as file:
            data = file.read(len(MAGIC))
            if data == MAGIC or path.suffix.lower() == ".lvl":
                data = converted(data + file.read(_LONGEST_FILE))
                Level(data)
                return Loaded(path, data)
        if path.suffix.lower() == SKETCH:
            sketch = read_sketch(read_small_text(path))
            return Loaded(path, finish(compile_sketch(sketch, lambda it: medals_for(it, path))))
    except SketchError as error:
        raise Refusal(path, str(error)) from None
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except LevelError as error:
        raise UserError(f"cannot read {path}: {error}. Build it again from its source") from None

    drawing = read_drawing(path, invert)
    with naming(path):
        data, drawing = compile_for_play(drawing, path)
    return Loaded(path, data, drawing.notes, drawing.sources, drawing)


def level_path(name: str | Path) -> Path:
    """A file comes before a built-in level of its name."""
    return Path(name) if Path(name).is_file() else built_in_levels().get(str(name), Path(name))


def _locate(name: str | Path) -> Path:
    path, built_in = level_path(name), built_in_levels()
    if (path / "game.py").is_file():
        raise UserError(f"{path} is a game: give a level in it, or play it with --game {path}")
    if path.is_dir():
        raise UserError(f"{path} is a folder: give a level in it, or use --levels {path}")
    if path.exists():
        return path
    close = difflib.get_close_matches(str(name), built_in, 1) or list(built_in)
    raise UserError(
        f"there is no level called {name}: give a picture, a map, a sketch, "
        f"or a name that `picoslope check` lists, such as {close[0]}"
    )
