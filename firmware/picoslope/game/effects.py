"""What the player sees and hears of the body's doings: dust, sparkles, squashes and sounds."""

from picoslope.engine.body import Body
from picoslope.engine.native import TYPE_CHECKING, abs, const
from picoslope.engine.states import AIR
from picoslope.engine.terrain import BOOST, SPRING
from picoslope.game import sound
from picoslope.game.hero import Hero
from picoslope.gfx.sprites import draw_sprite

if TYPE_CHECKING:
    from picoslope.game.loop import Game

# Kinds of puff: where the three pictures of each begin.
DUST = const(0)
THUD = const(3)
BURST = const(6)

_LIFE = const(12)  # ticks
_HARD = const(300)  # a landing that takes this much off the speed of a fall
_DUSTY = const(560)  # twice walking pace


class Effects:
    """There are two puffs at most, since each costs time on the bus."""

    def __init__(self, game: "Game", sprites: dict[str, bytes]) -> None:
        self.hero = Hero(game.art("hero"))
        self._sound = game.sound
        kinds = ("dust", "thud", "burst")
        self._pictures = [sprites[f"{kind}{age}"] for kind in kinds for age in range(3)]
        self._puffs = [0] * 8  # the dust and then the other: when it ends, its kind, x and y
        self._now = self._vy = self._rising = self._material = 0
        self._flying = False

    def puff(self, kind: int, x: int, y: int) -> None:
        """At a pixel of the level."""
        at = 4 if kind else 0
        puffs = self._puffs
        puffs[at] = self._now + _LIFE
        puffs[at + 1] = kind
        puffs[at + 2] = x
        puffs[at + 3] = y

    def update(self, body: Body) -> None:
        """Call it after each step, and it works out what has happened."""
        self._now = (self._now + 1) & 0xFFFFFFF
        self.hero.update(body)
        flying = body.state == AIR
        rising = body.controls.rising
        if flying:
            if rising > self._rising and rising > 0:
                self._sound.play(sound.JUMP)
            elif body.collided and body.sensors.material & SPRING:
                self._sound.play(sound.SPRING)
                self.puff(THUD, body.x >> 8, body.y >> 8)
        elif self._flying and self._vy - body.vy > _HARD:
            self._sound.play(sound.LAND)
            self.puff(THUD, body.x >> 8, body.y >> 8)
            self.hero.squashed = 5
        elif body.material & ~self._material & BOOST:
            self._sound.play(sound.BOOST)
        elif self._now >= self._puffs[0] and abs(body.speed) > _DUSTY:
            self.puff(DUST, body.x >> 8, body.y >> 8)
        self._flying = flying
        self._rising = rising
        self._vy = body.vy
        self._material = body.material

    def draw(self, frame: bytearray, left: int, top: int, zoom: int) -> None:
        """`zoom` is 1 for a picture at half size, and otherwise 0."""
        puffs = self._puffs
        for at in range(0, 8, 4):
            ticks = puffs[at] - self._now
            if 0 < ticks <= _LIFE:
                picture = self._pictures[puffs[at + 1] + ((_LIFE - ticks) >> 2)]
                x = (puffs[at + 2] >> zoom) - left - (picture[0] >> 1) + 1
                draw_sprite(frame, picture, x, (puffs[at + 3] >> zoom) - top - 5 - 2 * zoom, 1)
