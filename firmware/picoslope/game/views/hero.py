"""Draws the character, and what the player sees and hears of its doings."""

from picoslope.engine.body import Body
from picoslope.engine.events import BOOSTED, JUMPED, LANDED, TOUCHED_SPRING
from picoslope.engine.maths.fixed import clamp
from picoslope.engine.sensing.disc import RADIUS_PX
from picoslope.engine.states import AIR, ROLL, SLIDE
from picoslope.game import sounds
from picoslope.gfx.sprites import draw_picture
from picoslope.kit.sound import Sound
from picoslope.runtime import abs, const

# Kinds of puff. Each has a strip of three pictures.
DUST = const(0)
_SWEAT = const(1)
THUD = const(2)
BURST = const(3)

_LIFE = const(12)  # of a puff, in ticks
_HARD_IMPACT = const(300)
_DUSTY_SPEED = const(560)  # twice walking pace
_TRAIL_SPEED = const(1000)  # across and down together
_CLIMBING = const(-110)  # upward speed, at which a walk is hard work
_LOWEST_RUMBLE = const(100)  # hertz. It rises by 32 for each px a tick
_GLIDE_WHISTLE = const(1480)  # hertz

# Places in the strips of art/hero.txt.
_STAND = const(0)
_JUMP = const(1)
_GLIDE = const(2)
_SLIDE = const(3)
_SQUASH = const(4)
_SPLAT = const(5)
_WALK = const(6)
_BALL = const(10)
_DASH = const(18)  # with two pictures for each step of leaning, before it and after it


class Hero:
    def __init__(self, sprites: dict[str, bytes]) -> None:
        self._large = sprites["hero"]
        self._small = sprites["small"]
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

    def draw(self, frame: bytearray, body: Body, x: int, y: int, is_small: bool = False) -> None:
        """The body's middle is at the screen's pixel (x, y)."""
        facing = body.facing
        step = self._travel >> 10
        if self._squashed and body.state != AIR:
            pose = _SPLAT if body.tucked else _SQUASH
        elif body.tucked:
            pose = _BALL + step
            facing = 1
        elif body.state == AIR:
            pose = _GLIDE if body.gliding else _JUMP
        elif body.state == SLIDE:
            pose = _SLIDE
        elif lean := clamp((self._slope * facing + 128) >> 8, -2, 2):  # in steps of 22.5°
            pose = _DASH + 2 * lean + (step & 1 if body.speed else 0)
        elif abs(body.speed) > _DUSTY_SPEED:
            pose = _DASH + (step & 1)
        else:
            pose = _WALK + step if body.speed else _STAND
        if is_small:
            draw_picture(frame, self._small, pose, x - 3, y - RADIUS_PX, facing)
        else:
            draw_picture(frame, self._large, pose, x - RADIUS_PX, y - RADIUS_PX, facing)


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
        self._strips = (sprites["dust"], sprites["sweat"], sprites["thud"], sprites["burst"])
        self._dust = _Puff()
        self._other = _Puff()
        self._trail = sprites["trail"]
        self._was_tucked = False
        self._beat = 0

    def puff(self, kind: int, body: Body) -> None:
        puff = self._dust if kind < THUD else self._other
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
        elif not dust.ticks_left:
            if abs(body.speed) > _DUSTY_SPEED:
                self.puff(DUST, body)
            elif body.vy < _CLIMBING and not body.tucked:
                self.puff(_SWEAT, body)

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
        """The screen's corner is (left, top), and its pixels are `scale` wide, in 1/256 px."""
        if self._other.ticks_left:
            self._draw_puff(frame, self._other, left, top, scale)
        vx = body.vx
        vy = body.vy
        if abs(vx) + abs(vy) > _TRAIL_SPEED:  # where the body was a few ticks ago
            lag = scale >> 7
            for number in range(2):
                x = (body.x - vx * lag - left) // scale
                y = (body.y - vy * lag - top) // scale
                draw_picture(frame, self._trail, number, x - 2, y - 2, 1)
                lag += lag >> 1
        elif self._dust.ticks_left:
            self._draw_puff(frame, self._dust, left, top, scale)

    def _draw_puff(self, frame: bytearray, puff: _Puff, left: int, top: int, scale: int) -> None:
        strip = self._strips[puff.kind]
        x = (puff.x - left) // scale - (strip[0] >> 1) + 1
        above = 9 if puff.kind == _SWEAT else 5 if scale == 256 else 7
        y = (puff.y - top) // scale - above
        draw_picture(frame, strip, _LIFE - puff.ticks_left >> 2, x, y, 1)
