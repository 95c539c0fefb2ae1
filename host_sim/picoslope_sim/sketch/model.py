"""What a sketch holds, and the limits that every reader keeps it to."""

from picoslope.engine.terrain.level import LOOKS
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    Point = tuple[int, int]

# A link gives each material, look and kind by its place here, so add new ones only at the end.
MATERIALS = ("plain", "ice", "spring", "boost", "thorns", "one_way")

LONGEST_NAME = 40  # letters
MOST_STROKES = 1000
MOST_POINTS = 8000
MOST_INK = 80_000  # px: the length of all the strokes
MOST_MARKS = 256
MOST_MOVING = 100
MOST_BOULDERS = 16  # a heap of them is slow, and no Pico has room for so many
WIDEST, TALLEST = 32768, 4096  # px
MOST_PIXELS = 32768 * 512
LONGEST_RUN = 3 * 60 * 60  # ticks
LONGEST_LIFT = 2000  # px

_UNDER = 40  # px of level below the lowest thing in it
_SMALLEST = 128, 64  # the screen

STROKE, MARK, MOVING = "strokes", "marks", "things that move"


class SketchError(Exception):
    """The message is for the level's maker. It follows the name of the file or the link."""


class Kind:
    """`points` and `sizes` are the least and the most. It needs `reach` px more to each side."""

    def __init__(
        self,
        name: str,
        group: str,
        points: tuple[int, int] = (1, 1),
        materials: tuple[str, ...] = (),
        sizes: tuple[int, int] = (0, 0),
        reach: int = 0,
    ) -> None:
        self.name, self.group, self.points = name, group, points
        self.materials, self.sizes, self.reach = materials, sizes, reach


KINDS = (
    Kind("hill", STROKE, (2, MOST_POINTS), MATERIALS[:-1]),
    Kind("line", STROKE, (2, MOST_POINTS), MATERIALS),
    Kind("paint", STROKE, (1, MOST_POINTS), MATERIALS, (2, 32)),
    Kind("erase", STROKE, (1, MOST_POINTS), (), (2, 32)),
    Kind("pit", STROKE, (2, 2)),
    Kind("loop", STROKE, (1, 1), ("plain", "boost"), (14, 64), 20),
    Kind("start", MARK, reach=5),
    Kind("goal", MARK, reach=5),
    Kind("checkpoint", MARK, reach=5),
    Kind("gem", MARK, reach=5),
    Kind("lift", MOVING, (2, 2), reach=16),
    Kind("seesaw", MOVING, sizes=(16, 64)),
    Kind("wheel", MOVING, sizes=(16, 96), reach=2),
    Kind("boulder", MOVING, reach=6),
    Kind("creature", MOVING, sizes=(8, 256), reach=5),
)
KIND_NAMED = {kind.name: kind for kind in KINDS}
_ADD_NOTHING = ("paint", "erase", "pit")  # so they need no room, and can be partly outside


class Item:
    """A stroke or a thing. Only some kinds have a material, or a size."""

    def __init__(self, kind: str, points: "list[Point]", material: str = "", size: int = 0) -> None:
        self.kind, self.points, self.material, self.size = kind, points, material, size

    def __str__(self) -> str:
        return f"the {self.kind} at {self.points[0][0]},{self.points[0][1]}"

    def box(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of what the level must have room for."""
        xs, ys = [x for x, _ in self.points], [y for _, y in self.points]
        across = KIND_NAMED[self.kind].reach
        if self.kind in ("loop", "seesaw", "wheel"):
            across += self.size
        up = {"loop": 2 * self.size + 4, "wheel": across, "boulder": 6, "creature": 8}
        down = across if self.kind == "wheel" else 0
        return min(xs) - across, min(ys) - up.get(self.kind, 0), max(xs) + across, max(ys) + down


class Sketch:
    """Its items are in the order of drawing. `run` is the buttons of each tick, if it has a run."""

    def __init__(self, name: str, look: str, items: list[Item], run: bytes = b"") -> None:
        self.name, self.look, self.items, self.run = name, look, items, run

    def boxes(self) -> list[tuple[int, int, int, int]]:
        """Those of the items that add something to the level."""
        return [it.box() for it in self.items if it.kind not in _ADD_NOTHING]

    def size(self) -> tuple[int, int]:
        boxes = self.boxes()
        width = max([_SMALLEST[0]] + [box[2] for box in boxes])
        return width, max([_SMALLEST[1]] + [box[3] + _UNDER for box in boxes])


def checked(sketch: Sketch) -> Sketch:
    """Raises SketchError at the first thing that is out of bounds."""
    if not 0 < len(sketch.name) <= LONGEST_NAME or not all(map(is_a_letter, sketch.name)):
        raise SketchError(f"its name must be 1 to {LONGEST_NAME} letters, on one line")
    if sketch.look not in LOOKS:
        raise SketchError(f"its look must be one of {', '.join(LOOKS)}")
    items = sketch.items
    for group, most in ((STROKE, MOST_STROKES), (MARK, MOST_MARKS), (MOVING, MOST_MOVING)):
        require_at_most(sum(KIND_NAMED[it.kind].group == group for it in items), most, group)
    require_at_most(sum(it.kind == "boulder" for it in items), MOST_BOULDERS, "boulders")
    require_at_most(sum(len(it.points) for it in items), MOST_POINTS, "points")
    require_at_most(len(sketch.run), LONGEST_RUN, "ticks in its run")
    for item in items:
        _check_item(item)
    require_at_most(sum(map(_length, items)), MOST_INK, "px of strokes")
    if len(starts := [it for it in items if it.kind == "start"]) > 1:
        raise SketchError(f"it has both {starts[0]} and {starts[1]}: keep one")
    width, height = sketch.size()
    if width > WIDEST or height > TALLEST or width * height > MOST_PIXELS:
        raise SketchError(
            f"it is {width}×{height} px, and the most is {WIDEST} across, {TALLEST} down "
            + "and 16 megapixels in all"
        )
    return sketch


def require_at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise SketchError(f"it has more than {most} {what}, which is the most that a sketch can")


def is_a_letter(letter: str) -> bool:
    """Not a control code, a space that the reader would change, or half of a letter."""
    code = ord(letter)
    is_control = code < 0x20 or 0x7F <= code <= 0xA0 or code in (0x2028, 0x2029)
    return not (is_control or 0xD800 <= code < 0xE000)


def _check_item(item: Item) -> None:
    kind, points = KIND_NAMED[item.kind], item.points
    fewest, most = kind.points
    if not fewest <= len(points) <= most:
        count = f"{fewest} or more" if most > fewest else str(fewest)
        raise SketchError(f"{item} has {len(points)} points: give it {count}")
    if item.material not in (kind.materials or ("",)):
        raise SketchError(f"{item} cannot be made of {item.material}")
    if not kind.sizes[0] <= item.size <= kind.sizes[1]:
        cure = f"make it {kind.sizes[0]} to {kind.sizes[1]}" if kind.sizes[1] else "leave that out"
        raise SketchError(f"{item} has a size of {item.size}: {cure}")
    left, top, right, bottom = item.box()
    if max(-left, right) > WIDEST or max(-top, bottom) > TALLEST:
        raise SketchError(f"{item} is too far out: keep within {WIDEST} px across, {TALLEST} down")
    if min(left, top) < 0 and item.kind not in _ADD_NOTHING:
        raise SketchError(f"{item} is over the left or top edge: move it right or down")
    if item.kind == "lift" and _length(item) > LONGEST_LIFT:
        raise SketchError(f"{item} goes over {LONGEST_LIFT} px: bring its ends nearer")
    xs = [x for x, _ in points]
    if item.kind in ("hill", "pit") and (xs != sorted(xs) or xs[0] == xs[-1]):
        raise SketchError(f"{item} must go from left to right")


def _length(item: Item) -> int:
    """The longer of across and down is near enough, for each step."""
    if item.kind == "loop":
        return 8 * item.size
    steps = zip(item.points, item.points[1:])
    return sum(max(abs(x1 - x0), abs(y1 - y0)) for (x0, y0), (x1, y1) in steps)
