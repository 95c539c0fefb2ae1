"""Dillo, a small platformer. Left and Right walk, A jumps and Down rolls.

    picoslope play --game examples/platformer

This module goes from the title through the levels, and keeps the best score.
"""

import gc

import sounds
from art import Art
from stage import Stage
from view import View

from picoslope.engine import A
from picoslope.gfx import HEIGHT, WIDTH, draw_sprite, fill_box

SAVE_NAME = "dillo"


class Game:
    def __init__(self, kit) -> None:
        self.kit = kit
        self.art = Art(kit)
        self.view = View(kit.font, self.art)
        self.best: int = kit.saved.highest("best") or 0
        self.stage: Stage | None = None  # None at the title and the results
        self.title = kit.sprites("title")
        self.levels_done = self.score = self.bonus = self.before = self.pause = 0

    def update(self, buttons: int) -> None:
        pressed = buttons & ~self.before
        self.before = buttons
        if self.stage and not self.stage.finished:
            self.stage.update(buttons)
            if self.stage.finished:
                self.finish_level(self.stage)
        elif self.pause:
            self.pause -= 1
            if not self.pause:
                self.stage = None  # a Pico has no room for two, and saving needs a little too
                self.best = self.kit.saved.highest("best", self.score)
        elif pressed & A:
            self.go_on()

    def finish_level(self, stage: Stage) -> None:
        self.bonus = stage.seconds_left()
        self.score = stage.score + self.bonus
        self.levels_done += 1
        self.pause = 45  # ticks at the goal, so that a late jump does not skip the results
        self.kit.sound.play_tune(sounds.FANFARE, loop=False)

    def go_on(self) -> None:
        """Loading allocates memory, so all of it is done here, between plays."""
        kit = self.kit
        self.title = None
        gc.collect()  # so that what comes next can have the place of the title or the last level
        if self.levels_done == len(kit.levels):
            self.levels_done = self.score = 0
            self.title = kit.sprites("title")
        else:
            self.stage = Stage(kit, self.art, kit.levels[self.levels_done], self.score)
            kit.sound.play_tune(sounds.TUNE)

    def draw(self, frame: bytearray) -> None:
        font = self.kit.font
        if self.stage:
            self.view.draw(frame, self.stage)
        elif self.title:
            draw_sprite(frame, self.title[0], 0, 0)
            self.draw_figure(frame, b"BEST ", self.best, 8, 33)
            font.draw(frame, b"PRESS A", 8, 45)
        else:
            fill_box(frame, 0, 0, WIDTH, HEIGHT, 0)
            is_last = self.levels_done == len(self.kit.levels)
            font.centre(frame, b"HOME AT LAST!" if is_last else b"WELL ROLLED!", 4)
            draw_sprite(frame, self.art.rising, 10, 26)
            self.draw_figure(frame, b"TIME BONUS ", self.bonus, 38, 19)
            self.draw_figure(frame, b"SCORE ", self.score, 38, 30)
            self.draw_figure(frame, b"BEST ", self.best, 38, 41)
            font.centre(frame, b"PRESS A", 55)

    def draw_figure(self, frame: bytearray, label: bytes, value: int, x: int, y: int) -> None:
        font = self.kit.font
        font.number(frame, value, 1, font.draw(frame, label, x, y), y)
