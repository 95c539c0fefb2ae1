"""What a level holds besides ground: goals, gems, checkpoints, signs and hazards."""

from picoslope.engine.body import Body
from picoslope.engine.level import CHECKPOINT, GEM, GOAL, SIGN
from picoslope.engine.native import abs, const, len, max, micropython, min, ptr8
from picoslope.engine.terrain import Terrain
from picoslope.gfx.sprites import draw_sprite

_BOX = const(9)  # bytes: a kind (0 once taken), then 2 each for left, top, right and bottom
_TALL = const(48)  # a goal or a checkpoint counts this far above its foot, so a jump cannot miss it
_GEM_REACH = const(3)  # px from its middle
_RADIUS = const(4)
_CORE = const(2 * 256)  # only the middle of a body is hurt, so that a near miss is a miss
_STRIDE = const(10)  # a move is checked for hazards every 2¹⁰/256 = 4 px
_SPRITE_REACH = const(16)
_TOUCHABLE = (GOAL, GEM, CHECKPOINT, SIGN)


def standing_place(mark: tuple[int, ...]) -> tuple[int, int]:
    """The pixel from which a body is lowered onto the ground at a checkpoint."""
    _, left, top, width, height = mark
    return left + width // 2, top + height - 1


def touches_hazard(terrain: Terrain, x0: int, y0: int, x1: int, y1: int) -> bool:
    """Whether a body that goes from one place to another, in 1/256 px, meets one on the way."""
    if not terrain.has_hazards:
        return False
    # First in one box round the whole way, where there is nearly always none.
    across = _CORE if x1 > x0 else -_CORE
    if not terrain.hazard_in(
        x0 - across, min(y0, y1) - _CORE, x1 + across, max(y0, y1) + _RADIUS * 256
    ):
        return False
    steps = (max(abs(x1 - x0), abs(y1 - y0)) >> _STRIDE) + 1
    while steps:
        x0 += (x1 - x0) // steps
        y0 += (y1 - y0) // steps
        steps -= 1
        if terrain.hazard_in(x0 - _CORE, y0 - _CORE, x0 + _CORE, y0 + 2 * _CORE - 256):
            return True
    return False


@micropython.viper
def _next_in(
    boxes: ptr8, index: int, count: int, left: int, top: int, right: int, bottom: int
) -> int:
    """The first box from `index` on that overlaps this one and is not taken, or -1."""
    if bottom < 0:  # a box that reaches the top of the map goes on up
        bottom = 0
    while index < count:
        at = index * _BOX
        if (
            (boxes[at + 1] | boxes[at + 2] << 8) <= right
            and (boxes[at + 5] | boxes[at + 6] << 8) > left
            and (boxes[at + 3] | boxes[at + 4] << 8) <= bottom
            and (boxes[at + 7] | boxes[at + 8] << 8) > top
            and boxes[at] != 0
        ):
            return index
        index += 1
    return -1


class Things:
    """Each is known by its place among the level's marks."""

    def __init__(self, marks: list[tuple[int, ...]]) -> None:
        self.marks = marks
        self.boxes = boxes = bytearray(_BOX * len(marks))
        self.all_gems = 0
        for index, (kind, left, top, width, height) in enumerate(marks):
            edges = (left, top, left + width, top + height)
            if kind == GEM:
                self.all_gems += 1
                x, y = left + width // 2, top + height // 2
                edges = (x - _GEM_REACH, y - _GEM_REACH, x + _GEM_REACH, y + _GEM_REACH)
            elif kind != SIGN:
                edges = (left, min(top, top + height - _TALL), left + width, top + height)
            for at, edge in enumerate(edges):
                edge = max(0, min(edge, 65535))
                boxes[_BOX * index + 1 + 2 * at] = edge & 255
                boxes[_BOX * index + 2 + 2 * at] = edge >> 8
        self.reset()

    def reset(self) -> None:
        self.gems = 0
        self.checkpoint = -1  # the last one passed
        self.sign = -1  # the one that the body is at
        for index in range(len(self.marks)):
            kind = self.marks[index][0]
            self.boxes[_BOX * index] = kind if kind in _TOUCHABLE else 0

    def is_taken(self, index: int) -> bool:
        return self.boxes[_BOX * index] == 0

    def touch(self, body: Body, from_x: int, from_y: int) -> int:
        """Take what the body has just passed through. Returns the kind that matters most, or 0."""
        left = (min(from_x, body.x) >> 8) - _RADIUS
        right = (max(from_x, body.x) >> 8) + _RADIUS
        top = (min(from_y, body.y) >> 8) - _RADIUS
        bottom = (max(from_y, body.y) >> 8) + _RADIUS
        news = 0
        self.sign = index = -1
        while True:
            index = _next_in(self.boxes, index + 1, len(self.marks), left, top, right, bottom)
            if index < 0:
                return news
            kind = self.marks[index][0]
            if kind == SIGN:
                self.sign = index
            elif index != self.checkpoint:
                if kind == GEM:
                    self.boxes[_BOX * index] = 0
                    self.gems += 1
                elif kind == CHECKPOINT:
                    self.checkpoint = index
                if news != GOAL:
                    news = kind

    def draw(
        self, frame: bytearray, pictures: "dict[int, list[bytes]]", left: int, top: int, phase: int
    ) -> None:
        """There are two `pictures` of each kind. `phase`, 0 or 1, animates gems and flags."""
        index = -1
        while True:
            index = _next_in(
                self.boxes, index + 1, len(self.marks),
                left - _SPRITE_REACH, top - _SPRITE_REACH, left + 136, top + 72,
            )  # fmt: skip
            if index < 0:
                return
            kind, x, y, width, height = self.marks[index]
            x += width // 2 - left
            y -= top
            if kind == GEM:
                draw_sprite(frame, pictures[GEM][phase], x - 2, y + height // 2 - 3, 1)
            elif kind != SIGN:
                picture = pictures[kind][phase if kind == GOAL else index == self.checkpoint]
                draw_sprite(frame, picture, x, y + height - 16, 1)
