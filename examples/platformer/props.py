"""The things that stand still and wait to be touched: coins, jewels, flags and signs."""

from art import Art

from picoslope.engine import CHECKPOINT, GEM, GOAL, SIGN, Level
from picoslope.gfx import WIDTH

COIN_WORTH = 5
STRIP = 64  # px
OVERHANG = 8  # px: no sprite reaches further than this from the middle of its mark


class Prop:
    """`value` is a gem's worth or a sign's text. Each attribute costs memory, so there are few."""

    def __init__(self, mark: tuple[int, ...], animation, value=None) -> None:
        self.mark = mark  # kind, left, top, width and height
        self.animation, self.value, self.taken = animation, value, False

    def shows_from(self, strip_left: int) -> bool:
        _, left, _, width, _ = self.mark
        return -width - OVERHANG < left - strip_left < STRIP + WIDTH + OVERHANG


def read_props(level: Level, art: Art) -> list[list[Prop]]:
    """Lists them for each strip that the camera can be in, so those out of sight cost no time."""
    looks = {GEM: art.coin, CHECKPOINT: art.lowered_flag, GOAL: art.goal}
    props = [Prop(mark, looks[mark[0]], COIN_WORTH) for mark in level.marks if mark[0] in looks]
    for sign in level.signs:
        mark = SIGN, sign.left, sign.top, sign.width, sign.height
        props.append(Prop(mark, art.sign, sign.text.encode()))  # drawing a str would allocate
    for it in level.objects:
        if it.kind == "jewel":  # a Class of our own in Tiled, with a custom property
            mark = GEM, it.left, it.top, it.width, it.height
            props.append(Prop(mark, art.jewel, it.properties["worth"]))
    last = max(it.mark[1] for it in props)  # where the rightmost prop begins
    return [[it for it in props if it.shows_from(left)] for left in range(0, last + 1, STRIP)]
