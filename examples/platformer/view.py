"""Draws a stage, from the back to the front. It changes nothing in the game."""

from art import Art
from props import OVERHANG
from stage import Stage

from picoslope.engine import GEM, World
from picoslope.gfx import WIDTH, Scenery, draw_solids, draw_sprite, fill_box


class View:
    def __init__(self, font, art: Art) -> None:
        self.font, self.art, self.scenery = font, art, Scenery()

    def draw(self, frame: bytearray, stage: Stage) -> None:
        world, left, top = stage.world, stage.camera.left, stage.camera.top
        self.scenery.draw(frame, world.terrain, left, top)
        draw_solids(frame, world, left, top)
        self.draw_props(frame, stage, left, top)
        self.draw_creatures(frame, world, left, top)
        for boulder in world.boulders:
            x, y = boulder.body.x >> 8, boulder.body.y >> 8
            draw_sprite(frame, self.art.boulder.at(x), x - 8 - left, y - 8 - top)
        stage.hero.draw(frame, left, top, stage.tick)
        if stage.tick < stage.message_ends:
            fill_box(frame, 0, 0, WIDTH, 9, 0)
            self.font.centre(frame, stage.message, 1)
        else:
            self.font.number(frame, stage.score, 1, 1, 1)
            self.font.number(frame, stage.seconds_left(), 2, WIDTH - 12, 1)

    def draw_props(self, frame: bytearray, stage: Stage, left: int, top: int) -> None:
        for prop in stage.props_in_sight():
            kind, x, y, width, height = prop.mark
            x, y = x + width // 2 - left, y + height - top  # the middle of its base
            if not prop.taken and -OVERHANG < x < WIDTH + OVERHANG:
                sprite = prop.animation.at(stage.tick)
                if kind == GEM:
                    draw_sprite(frame, sprite, x - 4, y - 8)
                else:
                    draw_sprite(frame, sprite, x - 6, y - 20)

    def draw_creatures(self, frame: bytearray, world: World, left: int, top: int) -> None:
        art = self.art
        for it in world.creatures:
            if it.awake and it.beaten < 60:
                x, y, ticks = it.left - left, it.top - top, it.beaten
                if ticks:  # it is tossed up, and falls off the screen
                    sprite = art.beaten_bat if it.flies else art.beaten_beetle
                    x, y = x + it.facing * ticks, y + ticks * (ticks - 24) // 10
                else:
                    sprite = (art.bat if it.flies else art.beetle).at(world.tick)
                draw_sprite(frame, sprite, x, y, it.facing)
