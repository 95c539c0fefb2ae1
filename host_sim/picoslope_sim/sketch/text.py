"""A sketch as the text of a .sketch file."""

from picoslope.engine.buttons import LETTERS
from picoslope.engine.terrain.level import LOOKS
from picoslope_sim.sketch.model import (
    KIND_NAMED,
    KINDS,
    LONGEST_RUN,
    MATERIALS,
    Item,
    Sketch,
    SketchError,
    checked,
    is_a_letter,
    require_at_most,
)

HEADING = "picoslope sketch"
VERSION = 1
LONGEST_TEXT = 1 << 18  # letters
_LONGEST_NUMBER = 9  # digits


def write_sketch(sketch: Sketch) -> str:
    lines = [f"{HEADING} {VERSION}", "name " + sketch.name, "look " + sketch.look]
    for item in sketch.items:
        words = [item.kind, item.material] if item.material else [item.kind]
        words += [f"{x},{y}" for x, y in item.points]
        lines.append(" ".join(words + [str(item.size)] if item.size else words))
    if sketch.run:
        lines.append("run " + write_run(sketch.run))
    return "\n".join(lines + ["end\n"])


def read_sketch(text: str) -> Sketch:
    """Raises SketchError."""
    require_at_most(len(text), LONGEST_TEXT, "letters")
    rows = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"))
    lines = [(at + 1, line) for at, row in rows if (line := _trimmed(row)) and line[0] != "#"]
    _check_heading(lines[0][1] if lines else "")
    ends = [at for at, (_, line) in enumerate(lines) if _is_the_end(line)]
    if not ends:
        raise SketchError('it is cut short, for its last line is not "end"')
    if ends[0] < len(lines) - 1:
        raise SketchError(f'line {lines[ends[0] + 1][0]} comes after "end": move it up')
    sketch = Sketch("untitled", LOOKS[0], [])
    for number, line in lines[1:-1]:
        try:
            _take(sketch, line)
        except SketchError as error:
            raise SketchError(f"line {number}: {error}")
    return checked(sketch)


def write_run(run: bytes) -> str:
    """As a script of button presses."""
    words = []
    begun = 0
    for tick, buttons in enumerate(run):
        if tick + 1 == len(run) or run[tick + 1] != buttons:
            letters = "".join([it for bit, it in enumerate(LETTERS) if buttons >> bit & 1])
            words.append(f"{letters or '.'}*{tick + 1 - begun}")
            begun = tick + 1
    return " ".join(words)


def read_run(script: str) -> bytes:
    run = bytearray()
    for word in script.upper().split():
        letters, star, count = word.partition("*")
        if not letters or not (letters == "." or all(it in LETTERS for it in letters)):
            raise SketchError(f"cannot read {_quoted(word)}: write buttons and ticks, as in RD*60")
        ticks = _number(count) if star else 1
        require_at_most(len(run) + abs(ticks), LONGEST_RUN, "ticks in its run")
        run.extend(
            bytes([sum(1 << bit for bit, it in enumerate(LETTERS) if it in letters)]) * ticks
        )
    return bytes(run)


def _trimmed(line: str) -> str:
    """The two runtimes differ on what else is a space, so this and `_words` choose."""
    return line.replace("\u00a0", " ").replace("\t", " ").strip(" ")


def _words(line: str) -> list[str]:
    words = [it for it in line.split("#")[0].lower().split(" ") if it]
    return " ".join(words).replace(" ,", ",").replace(", ", ",").split(" ")


def _is_the_end(line: str) -> bool:
    return line.split("#")[0].rstrip(" ").lower() == "end"


def _check_heading(line: str) -> None:
    heading, _, version = " ".join(_words(line)).rpartition(" ")
    if heading == HEADING and _is_a_number(version) and int(version) > VERSION:
        raise SketchError(f"it is in format {version}, which needs a newer picoslope")
    if (heading, version) != (HEADING, str(VERSION)):
        raise SketchError(f'it is not a sketch, whose first line is "{HEADING} {VERSION}"')


def _take(sketch: Sketch, line: str) -> None:
    words = _words(line)
    first = words.pop(0)
    if first == "name":
        sketch.name = line[4:].strip(" ")
    elif first == "look":
        sketch.look = " ".join(words)
    elif first == "run":
        sketch.run = read_run(" ".join(words))
    elif first in KIND_NAMED:
        sketch.items.append(_item(first, words))
    else:
        known = ", ".join([kind.name for kind in KINDS])
        raise SketchError(f"a line cannot start with {_quoted(first)}: give name, look, {known}")


def _item(kind: str, words: list[str]) -> Item:
    item = Item(kind, [], "plain" if KIND_NAMED[kind].materials else "")
    if words and words[0].replace("-", "_") in MATERIALS:
        item.material = words.pop(0).replace("-", "_")
    if KIND_NAMED[kind].sizes[1]:
        if not words or "," in words[-1]:
            raise SketchError(f"a {kind} needs a size, as its last number")
        item.size = _number(words.pop())
    for word in words or [""]:
        x, _, y = word.partition(",")
        if not (_is_a_number(x) and _is_a_number(y)):
            materials = ", ".join(KIND_NAMED[kind].materials)
            raise SketchError(
                f"cannot read {_quoted(word)}: give a point in whole pixels, such as 120,48"
                + (f", or first one of {materials}" if materials and not item.points else "")
            )
        item.points.append((int(x), int(y)))
    return item


def _quoted(word: str) -> str:
    """For a message, which must not pass a stranger's control codes to a terminal."""
    return '"' + "".join([it if is_a_letter(it) else "?" for it in word[:30]]) + '"'


def _number(word: str) -> int:
    if not _is_a_number(word):
        raise SketchError(f"cannot read {_quoted(word)}: give a whole number")
    return int(word)


def _is_a_number(word: str) -> bool:
    digits = word[1:] if word.startswith("-") else word
    return 0 < len(digits) <= _LONGEST_NUMBER and not digits.strip("0123456789")
