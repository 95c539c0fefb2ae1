"""The rules of a level in play. Only `__init__` allocates memory."""

import sounds
from art import Art
from hero import RADIUS, TUNING, Hero
from props import STRIP, Prop, read_props

from picoslope.engine import CRUSHED, GEM, GOAL, HURT, OUT, SIGN, World
from picoslope.gfx import Camera

BONUS_TICKS = 99 * 60  # each second that is left at the goal is worth a point


class Stage:
    def __init__(self, kit, art: Art, name: str, score: int) -> None:
        self.sound, self.art, self.score = kit.sound, art, score
        level = kit.level(name)
        self.world = World(level, TUNING)
        self.hero = Hero(self.world, art)
        self.camera = Camera(level.terrain)
        self.strips = read_props(level, art)
        self.start_x, self.start_y = level.start
        self.tick = self.message_ends = 0
        self.message, self.finished = b"", False
        self.try_again()

    def try_again(self) -> None:
        self.world.reset()
        self.hero.body.place(self.start_x, self.start_y)
        self.camera.cut_to(self.hero.body)

    def seconds_left(self) -> int:
        return max(0, BONUS_TICKS - self.tick) // 60

    def props_in_sight(self) -> list[Prop]:
        return self.strips[min(self.camera.left // STRIP, len(self.strips) - 1)]

    def update(self, buttons: int) -> None:
        hero, body = self.hero, self.hero.body
        self.tick += 1
        if hero.dazed:
            hero.dazed -= 1
            if not hero.dazed:
                self.try_again()
            return
        events = self.world.step(buttons)
        self.camera.follow(body)
        for event, sound in sounds.EFFECTS:
            if events & event:
                self.sound.play(sound)
        if events & (HURT | CRUSHED) or body.state == OUT:
            self.sound.play(sounds.OUCH)
            hero.dazed = 40
        for prop in self.props_in_sight():
            if not prop.taken and hero.touches(prop.mark):
                self.touch(prop)

    def touch(self, prop: Prop) -> None:
        kind, left, top, width, height = prop.mark
        if kind == GEM:
            prop.taken = True
            self.score += prop.value
            self.sound.play(sounds.JEWEL if prop.animation is self.art.jewel else sounds.COIN)
        elif kind == SIGN:
            self.message, self.message_ends = prop.value, self.tick + 45
        elif kind == GOAL:
            self.finished = True
        elif prop.animation is self.art.lowered_flag:  # a new checkpoint
            prop.animation = self.art.raised_flag
            self.start_x, self.start_y = left + width // 2, top + height - 2 * RADIUS
            self.sound.play(sounds.FLAG)
