"""Run to the flag. Left and Right walk, A jumps and Down rolls. See picoslope's docs/games.md."""

import sounds
from hero import Hero

from picoslope.engine import GEM, GOAL, JUMPED, OUT
from picoslope.gfx import Camera, Scenery, draw_circle, draw_line, fill_box

SAVE_NAME = "starter"  # keeps this game's save apart from any other's


class Game:
    def __init__(self, kit):
        self.kit = kit
        self.level = kit.level("first")  # levels/first.tmx
        self.hero = Hero(self.level.terrain, kit.sprites("hero"))  # sprites/hero.8x8.png
        self.body = self.hero.body  # `body` and `camera` are for the simulator's overlay
        self.camera = Camera(self.level.terrain)
        self.scenery = Scenery()
        self.best = kit.saved.highest("best") or 0
        kit.sound.play_tune(sounds.TUNE)
        self.start()

    def start(self):
        self.hero.body.place(*self.level.start)
        self.camera.cut_to(self.hero.body)
        self.marks = [mark for mark in self.level.marks if mark[0] in (GEM, GOAL)]
        self.gems = 0

    def update(self, buttons):
        """Is called 60 times a second."""
        hero, sound = self.hero, self.kit.sound
        if hero.update(buttons) & JUMPED:
            sound.play(sounds.JUMP)
        self.camera.follow(hero.body)
        if hero.body.state == OUT or hero.is_on_a_hazard():
            sound.play(sounds.LOSE)
            self.start()
        for mark in self.marks:
            if hero.touches(mark):
                self.reach(mark)
                break

    def reach(self, mark):
        if mark[0] == GEM:
            self.marks.remove(mark)
            self.gems += 1
            self.kit.sound.play(sounds.GEM)
            return
        self.best = self.kit.saved.highest("best", self.gems)
        self.kit.sound.play(sounds.WIN)
        self.start()

    def draw(self, frame):
        left, top = self.camera.left, self.camera.top
        self.scenery.draw(frame, self.level.terrain, left, top)
        for kind, x, y, width, height in self.marks:
            if kind == GEM:
                draw_circle(frame, x + width // 2 - left, y + height // 2 - top, 2)
            else:
                draw_line(frame, x - left, y - top, x - left, y + height - top)
                fill_box(frame, x - left, y - top, x + 7 - left, y + 5 - top)
        self.hero.draw(frame, left, top)
        font = self.kit.font
        font.number(frame, self.gems, 1, font.draw(frame, b"GEMS ", 1, 1), 1)
        font.number(frame, self.best, 1, font.draw(frame, b"BEST ", 96, 1), 1)
