"""A world's look: how its ground is filled, what is in the distance, and what blows past."""

from picoslope.engine.terrain.base import Terrain
from picoslope.gfx.frame import HEIGHT, WIDTH
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import draw_sprite
from picoslope.runtime import const, micropython, ptr32

_REPEAT = const(176)  # px; the distant things come round again after this
_SPECKS = const(3)
_WORDS = const(256)  # in a frame

_ROW = const(32)  # words in a page. Each is four columns


class Look:
    """firmware/art/looks.txt says what each of a look's sprites is."""

    def __init__(self, sprites: dict[str, bytes], name: str) -> None:
        self._motif = _pixels(sprites[name + "_ground"])
        self._near = sprites[name + "_near"]
        self._far = sprites[name + "_far"]
        self._speck = sprites[name + "_speck"]
        self.is_negative = name + "_negative" in sprites
        filling = sprites.get(name + "_filling")
        self._hollow = Hollow(_pixels(filling)) if filling else None

    def dress(self, scenery: Scenery) -> None:
        # In hollow ground each mark has a crust of its own, which takes more time on the bus.
        scenery.set_motif(self._motif, self._hollow is not None)

    def draw(
        self, frame: bytearray, scenery: Scenery, terrain: Terrain, left: int, top: int
    ) -> None:
        scenery.draw(frame, terrain, left, top)
        self.finish(frame, left)

    def finish(self, frame: bytearray, left: int) -> None:
        """The frame holds plain ground. The distant things have no outline, so lit ground hides
        them. They move slowly, and only across, so most frames need not send them again.
        """
        draw_sprite(frame, self._near, (130 - (left >> 3)) % _REPEAT - 44, 9, 1)
        draw_sprite(frame, self._far, (70 - (left >> 4)) % _REPEAT - 44, 9, 1)
        if self._hollow is not None:
            self._hollow.apply(frame)

    def draw_specks(self, frame: bytearray, left: int, top: int) -> None:
        """They hang still in the air, and so show the speed of a flight with no ground in view."""
        for speck in range(_SPECKS):
            draw_sprite(
                frame, self._speck, (speck * 47 - left) % WIDTH, (speck * 23 - top) % HEIGHT, 1
            )


@micropython.viper
def invert(frame: object) -> int:
    words = ptr32(frame)  # type: ignore[arg-type]
    lit = 0xFFFF
    lit |= lit << 16
    at = 0
    while at < _WORDS:  # four at a time, because the loop costs as much as its work
        words[at] ^= lit
        words[at + 1] ^= lit
        words[at + 2] ^= lit
        words[at + 3] ^= lit
        at += 4
    return 0


def _pixels(sprite: bytes) -> bytes:
    """The first 8 rows of each column, without the outline."""
    step = 2 * sprite[1]
    below = 2 if sprite[1] > 1 else 0  # where the next page is
    columns = range(2 + step, len(sprite) - step, step)
    return bytes(sprite[at] >> 1 | (sprite[at + below] & 1) << 7 for at in columns)


class Hollow:
    """Leaves a crust round the ground in a frame, and fills the inside with a pattern.

    `filling` is its four columns. It stays still on the screen: one that scrolled would change
    every byte, and the bus has no time for that.
    """

    def __init__(self, filling: bytes) -> None:
        self._filling = bytearray(filling)
        self._above = bytearray(WIDTH)

    @micropython.viper
    def apply(self, frame: object) -> int:
        """A pixel is in the crust if there is air 4 px above it, 2 px below, or to either side."""
        words = ptr32(frame)  # type: ignore[arg-type]
        above = ptr32(self._above)  # the air in the last 4 rows of the page above
        filling = ptr32(self._filling)[0]
        every = 0xFFFF
        every |= every << 16
        at = 0
        while at < _WORDS:
            down = _ROW if at < _WORDS - _ROW else 0  # to the page below, if there is one
            before = 0  # the air in the column to the left
            column = 0
            while column < _ROW:
                ground = words[at]
                if ground:
                    beside = words[at + 1] if column < _ROW - 1 else every
                    below = words[at + down]
                    if (ground & beside & below ^ every) | above[column] | before:
                        air = ground ^ every
                        crust = (air & 0x0F0F0F0F) << 4 | air >> 2 & 0x3F3F3F3F | above[column]
                        crust |= air << 8 | air >> 8 & 0xFFFFFF | before | (beside ^ every) << 24
                        if down:
                            crust |= ((below ^ every) & 0x03030303) << 6
                        words[at] = ground & (crust | filling)
                        above[column] = air >> 4 & 0x0F0F0F0F
                        before = air >> 24 & 255
                    else:  # deep in the ground, as most are
                        words[at] = filling
                else:
                    above[column] = 0x0F0F0F0F
                    before = 255
                at += 1
                column += 1
        for column in range(_ROW):  # for the next frame, which has no page above its first
            above[column] = 0
        return 0
