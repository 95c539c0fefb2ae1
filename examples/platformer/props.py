"""The things that stand still and wait to be touched: coins, flags and signs."""

from art import Art
from picoslope.engine import CHECKPOINT, GOAL, SIGN, Level
from picoslope.gfx import WIDTH

COIN = -1  # a kind of our own, beside the engine's kinds of mark
STRIP = 32  # px


class Prop:
    """Its sprite stands at (x, bottom), which is the middle of the bottom of its box."""

    def __init__(self, kind: int, animation, left: int, top: int, width: int, height: int) -> None:
        self.kind, self.animation = kind, animation
        self.left, self.top, self.right, self.bottom = left, top, left + width, top + height
        self.x = left + width // 2
        self.taken, self.worth, self.text = False, 0, b""


def read_props(level: Level, art: Art) -> list[list[Prop]]:
    """Lists them by where the camera is, in strips, so that those out of sight cost no time."""
    props = []
    for kind, *box in level.marks:
        if kind in (CHECKPOINT, GOAL):
            props.append(Prop(kind, art.goal if kind == GOAL else art.lowered_flag, *box))
    for it in level.signs:
        props.append(Prop(SIGN, art.sign, it.left, it.top, it.width, it.height))
        props[-1].text = it.text.encode()  # drawing a str would allocate memory
    for coin in level.objects:
        if coin.kind == "coin":  # its Class in Tiled, where `worth` is a custom property
            worth = coin.properties.get("worth", 5)
            animation = art.jewel if worth > 5 else art.coin
            props.append(Prop(COIN, animation, coin.left, coin.top, coin.width, coin.height))
            props[-1].worth = worth
    return [
        [it for it in props if it.right > left - 8 and it.left < left + STRIP + WIDTH + 8]
        for left in range(0, max(it.right for it in props), STRIP)
    ]
