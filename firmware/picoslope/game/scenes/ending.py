"""After the last level: the hero rolls home through the worlds, and the campaign is summed up."""

from picoslope.engine.body import Body
from picoslope.engine.buttons import DOWN, RIGHT, A, B
from picoslope.engine.terrain.level import LOOKS, Level
from picoslope.game.routes import Route, Scene, ToMenu
from picoslope.game.sounds import CHOOSE
from picoslope.game.storage.catalogue import MEDALS, Catalogue
from picoslope.game.storage.saves import Saves
from picoslope.game.storage.standing import Standing
from picoslope.game.views.hero import Hero
from picoslope.game.views.look import Look, invert
from picoslope.game.widgets.page import draw_page, draw_right
from picoslope.gfx.frame import WIDTH, fill_box
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import Font, draw_sprite
from picoslope.kit.assets import Assets
from picoslope.kit.sound import Sound
from picoslope.runtime import const

_VERSE_TICKS = const(120)
_VERSES = (  # one for each world, from the last back to the first
    b"THE MACHINES ARE STILL",
    b"THE SKY IS QUIET",
    b"THE SNOW HAS SETTLED",
    b"THE PIPES RUN CLEAR",
    b"AND PICO ROLLS HOME",
)
_WAVE = const(256)  # px, after which the ground of firmware/art/ending.png repeats


class Ending(Scene):
    def __init__(
        self,
        assets: Assets,
        catalogue: Catalogue,
        saves: Saves,
        font: Font,
        scenery: Scenery,
        sound: Sound,
    ) -> None:
        self._font = font
        self._sound = sound
        self._scenery = scenery
        self._badges = assets.sprites("menus")
        self._sum_up(catalogue, saves)
        sprites = assets.sprites("looks")
        self._looks = [Look(sprites, name) for name in reversed(LOOKS)]
        self._looks[0].dress(scenery)
        self._hero = Hero(assets.sprites("hero"))
        level = Level(assets.read("ending.lvl"))
        self._body = Body(level.terrain)
        self._body.place(*level.start)
        self._ticks = 0
        sound.play_tune(assets.tune("ending"), False)

    def _sum_up(self, catalogue: Catalogue, saves: Saves) -> None:
        """A level counts with its best time, or else with that of an earlier edition."""
        standing = Standing(catalogue, saves)
        ticks = all_gems = 0
        self._medals = [0] * len(MEDALS)
        for world in standing.worlds:
            cards = [catalogue.card(level) for level in world[1:]]
            editions = [(level, card.fingerprint) for level, card in zip(world[1:], cards)]
            progress, earlier = saves.load(editions), saves.earlier_times(editions)
            for level, card in zip(world[1:], cards):
                best = progress.record(level, card.fingerprint)[0]
                ticks += best or earlier.get(level, 0)
                all_gems += card.gems
                if best and card.medal(best) < len(card.times):
                    self._medals[card.medal(best)] += 1
        seconds = ticks // 60
        self._rows = (
            (b"LEVELS", f"{len(standing.gems)}/{len(standing.levels)}".encode()),
            (b"TOTAL TIME", f"{seconds // 60}:{seconds % 60:02}.{ticks % 60 // 6}".encode()),
            (b"GEMS", f"{sum(standing.gems.values())}/{all_gems}".encode()),
        )

    def update(self, buttons: int, pressed: int) -> "Route | None":
        end = len(_VERSES) * _VERSE_TICKS
        if pressed & (A | B):
            self._sound.play(CHOOSE)
            if self._ticks == end:
                return ToMenu()
            self._ticks = end
        if self._ticks < end:
            if self._ticks % _VERSE_TICKS == 0:
                self._looks[self._ticks // _VERSE_TICKS].dress(self._scenery)
            self._ticks += 1
            body = self._body
            body.step(DOWN if body.vy > 0 and 0 < body.speed < 600 else RIGHT)
            if body.x >> 8 >= _WAVE + WIDTH:
                body.x -= _WAVE << 8
            self._hero.update(body)
        return None

    def draw(self, frame: bytearray) -> None:
        verse = self._ticks // _VERSE_TICKS
        if verse == len(_VERSES):
            self._draw_totals(frame)
            return
        look = self._looks[verse]
        left = max(0, (self._body.x >> 8) - 40)
        look.draw(frame, self._scenery, self._body.terrain, left, 0)
        self._hero.draw(
            frame, self._body, (self._body.x + 128 >> 8) - left, self._body.y + 128 >> 8
        )
        fill_box(frame, 0, 0, WIDTH, 9, 0)
        self._font.centre(frame, _VERSES[verse], 1)
        if look.is_negative:
            invert(frame)

    def _draw_totals(self, frame: bytearray) -> None:
        font = self._font
        draw_page(frame, font, b"THE END", b"THANK YOU!")
        for row in range(len(self._rows)):
            font.draw(frame, self._rows[row][0], 1, 15 + 11 * row)
            draw_right(frame, font, self._rows[row][1], 15 + 11 * row)
        first = 0 if any(self._medals[:2]) else 1  # the star is a secret until gold is won
        for medal in range(first, len(MEDALS)):
            x = 2 + 32 * medal - 16 * first
            draw_sprite(frame, self._badges[MEDALS[medal]], x, 51, 1)
            font.number(frame, self._medals[medal], 1, x + 14, 54)
