"""Sketches, written out or made up."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as some

from picoslope.engine.terrain.level import LOOKS
from picoslope_sim.encoding.work import finish
from picoslope_sim.sketch.compiler import compile_sketch
from picoslope_sim.sketch.model import KINDS, Item, Sketch
from picoslope_sim.sketch.text import read_sketch
from support.paths import FIXTURES, ROOT

ONE_OF_EACH = FIXTURES / "format-1.sketch"
EXAMPLES = ROOT / "examples/sketches"
FLAT = ("hill 0,100 300,100", "start 20,100", "goal 280,100")


def seeded(examples):
    unhurried = {"deadline": None, "suppress_health_check": list(HealthCheck)}
    return settings(derandomize=True, database=None, max_examples=examples, **unhurried)


def text_of(*lines):
    return "\n".join(["picoslope sketch 1", *lines, "end\n"])


def level_of(*lines):
    return finish(compile_sketch(read_sketch(text_of(*lines))))


def parts_of(sketch):
    return sketch.name, sketch.look, [vars(item) for item in sketch.items], sketch.run


@some.composite
def items(draw):
    kind = draw(some.sampled_from([it for it in KINDS if it.name != "start"]))
    point = some.tuples(some.integers(100, 400), some.integers(140, 220))
    fewest, most = kind.points
    across = {"unique_by": lambda it: it[0]} if kind.name in ("hill", "pit") else {}
    points = draw(some.lists(point, min_size=fewest, max_size=min(most, 6), **across))
    material = draw(some.sampled_from(kind.materials or [""]))
    size = draw(some.integers(*kind.sizes))
    return Item(kind.name, sorted(points) if across else points, material, size)


@some.composite
def sketches(draw):
    """Each is within the limits, and has a start."""
    letters = some.characters(categories=("L", "N", "P", "S", "M"))
    words = draw(some.lists(some.text(letters, min_size=1, max_size=12), min_size=1, max_size=3))
    presses = draw(some.lists(some.tuples(some.integers(0, 63), some.integers(1, 200)), max_size=9))
    base = [Item("hill", [(0, 150), (60, 150)], "plain"), Item("start", [(20, 150)])]
    return Sketch(
        " ".join(words),
        draw(some.sampled_from(LOOKS)),
        base + draw(some.lists(items(), max_size=10)),
        b"".join(bytes([buttons]) * ticks for buttons, ticks in presses),
    )
