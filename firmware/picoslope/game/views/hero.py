"""Draws the character, and what the player sees and hears of its doings."""

from picoslope.engine.body import Body
from picoslope.engine.events import BOOSTED, JUMPED, LANDED, TOUCHED_SPRING
from picoslope.engine.maths.fixed import clamp
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.engine.states import AIR, ROLL, SLIDE
from picoslope.game import sounds
from picoslope.gfx.sprites import draw_sprite
from picoslope.kit.sound import Sound
from picoslope.runtime import abs, const

# Kinds of puff. Each is the index of the first of its three pictures.
DUST = const(0)
THUD = const(3)
BURST = const(6)

_LIFE = const(12)  # of a puff, in ticks
_HARD_IMPACT = const(300)
_DUSTY_SPEED = const(560)  # twice walking pace
_TRAIL_SPEED = const(1000)  # across and down together
_LOWEST_RUMBLE = const(100)  # hertz. It rises by 32 for each px a tick
_GLIDE_WHISTLE = const(1480)  # hertz


class Hero:
    def __init__(self, sprites: dict[str, bytes]) -> None:
        self._walk = [sprites[f"walk{step}"] for step in range(4)]
        self._ball = [sprites[f"ball{turn}"] for turn in range(4)]
        slopes = ("plunge", "down", "walk", "up", "climb")
        self._leaning = [sprites[f"{slope}{step}"] for slope in slopes for step in range(2)]
        self._stand = sprites["stand"]
        self._jump = sprites["jump"]
        self._glide = sprites["glide"]
        self._slide = sprites["slide"]
        self._squash = sprites["squash"]
        self._travel = 0  # along the ground, in 1/256 px: it turns the ball and moves the feet
        self._slope = 0  # eased, so that the stairs of a slope do not make it nod
        self._squashed = 0  # ticks left, after a hard landing

    def squash(self) -> None:
        self._squashed = 5

    def update(self, body: Body) -> None:
        # Limited, because four pictures shown any faster would seem to go backwards.
        self._travel = (self._travel + clamp(body.speed, -512, 512)) & 4095
        self._slope += (body.fine_angle - self._slope) >> 2
        if self._squashed:
            self._squashed -= 1

    def draw(self, frame: bytearray, body: Body, left: int, top: int) -> None:
        """Draw it in a view whose top left is that pixel."""
        facing = body.facing
        if body.tucked:
            sprite = self._ball[self._travel >> 10]
            facing = 1
        elif body.state == AIR:
            sprite = self._glide if body.gliding else self._jump
        elif body.state == SLIDE:
            sprite = self._slide
        elif self._squashed:
            sprite = self._squash
        elif lean := clamp((self._slope * facing + 128) >> 8, -2, 2):  # in steps of 22.5°
            sprite = self._leaning[4 + 2 * lean + (self._travel >> 10 & 1 if body.speed else 0)]
        else:
            sprite = self._walk[self._travel >> 10] if body.speed else self._stand
        x = ((body.x + 128) >> 8) - left - RADIUS_PX
        draw_sprite(frame, sprite, x, ((body.y + 128) >> 8) - top - RADIUS_PX, facing)


class _Puff:
    def __init__(self) -> None:
        self.ticks_left = 0
        self.kind = self.x = self.y = 0


class Effects:
    """Dust, sparkles, squashes and sounds.

    There are two puffs at most, one of dust and one other, since each costs time on the bus.
    """

    def __init__(self, sprites: dict[str, bytes], sound: Sound, hero: Hero) -> None:
        self._sound = sound
        self._hero = hero
        kinds = ("dust", "thud", "burst")
        self._pictures = [sprites[f"{kind}{age}"] for kind in kinds for age in range(3)]
        self._dust = _Puff()
        self._other = _Puff()
        self._trail = (sprites["trail0"], sprites["trail1"])
        self._was_tucked = False
        self._beat = 0

    def puff(self, kind: int, body: Body) -> None:
        puff = self._dust if kind == DUST else self._other
        puff.ticks_left = _LIFE
        puff.kind = kind
        puff.x = body.x
        puff.y = body.y

    def update(self, body: Body, events: int, impact: int) -> None:
        """Call it once a tick, with the body's events and the impact of any landing among them."""
        dust = self._dust
        if dust.ticks_left:
            dust.ticks_left -= 1
        if self._other.ticks_left:
            self._other.ticks_left -= 1
        self._hero.update(body)
        self._hum(body)
        if body.state == AIR:
            if events & TOUCHED_SPRING:
                self._sound.play(sounds.SPRING)
                self.puff(THUD, body)
            elif events & JUMPED:
                self._sound.play(sounds.JUMP)
        elif events & LANDED and impact > _HARD_IMPACT:
            self._sound.play(sounds.LAND)
            self.puff(THUD, body)
            self._hero.squash()
        elif events & BOOSTED:
            self._sound.play(sounds.BOOST)
        elif not dust.ticks_left and abs(body.speed) > _DUSTY_SPEED:
            self.puff(DUST, body)

    def _hum(self, body: Body) -> None:
        sound = self._sound
        self._beat = beat = (self._beat + 1) & 7
        if body.tucked != self._was_tucked:
            self._was_tucked = body.tucked
            if body.tucked:
                sound.play(sounds.TUCK_IN)
        if body.gliding:
            sound.hum = _GLIDE_WHISTLE if beat < 2 else 0
        elif body.state == ROLL and body.speed:
            sound.hum = _LOWEST_RUMBLE + (abs(body.speed) >> 7 << 4)

    def draw(self, frame: bytearray, body: Body, left: int, top: int, scale: int) -> None:
        """`scale` is the size of a pixel of the screen, in 1/256 px of the level."""
        if self._other.ticks_left:
            self._draw_puff(frame, self._other, left, top, scale)
        vx = body.vx
        vy = body.vy
        if abs(vx) + abs(vy) > _TRAIL_SPEED:  # where the body was a few ticks ago
            lag = scale >> 7
            for picture in self._trail:
                x = (body.x - vx * lag) // scale - left
                draw_sprite(frame, picture, x - 2, (body.y - vy * lag) // scale - top - 2, 1)
                lag += lag >> 1
        elif self._dust.ticks_left:
            self._draw_puff(frame, self._dust, left, top, scale)

    def _draw_puff(self, frame: bytearray, puff: _Puff, left: int, top: int, scale: int) -> None:
        picture = self._pictures[puff.kind + ((_LIFE - puff.ticks_left) >> 2)]
        x = puff.x // scale - left - (picture[0] >> 1) + 1
        draw_sprite(frame, picture, x, puff.y // scale - top - (5 if scale == 256 else 7), 1)
