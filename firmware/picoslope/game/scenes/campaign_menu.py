"""Choosing a level of the campaign: a world to a page."""

from picoslope.engine.buttons import DOWN, LEFT, RIGHT, UP, A, B
from picoslope.game.assets import Assets
from picoslope.game.routes import Route, ToLevel, ToMenu
from picoslope.game.scenes.base import Scene
from picoslope.game.sound import CHOOSE, MOVE, REFUSE, Sound
from picoslope.game.storage.catalogue import (
    MEDALS,
    Catalogue,
    time_text,
    title_of,
    unlocked,
)
from picoslope.game.storage.saves import Saves
from picoslope.game.widgets.page import draw_box, draw_page, draw_right
from picoslope.gfx.frame import fill_box
from picoslope.gfx.sprites import draw_sprite
from picoslope.gfx.text import Font
from picoslope.runtime import const

_BACK = const(-1)  # the place to the left of a world's first level
_PITCH = const(19)  # px from one level's badge to the next


class CampaignMenu(Scene):
    """It opens at `level`."""

    def __init__(
        self,
        assets: Assets,
        catalogue: Catalogue,
        saves: Saves,
        font: Font,
        sound: Sound,
        level: str,
    ) -> None:
        self._font = font
        self._sound = sound
        self._catalogue = catalogue
        self._saves = saves
        self._sprites = assets.sprites("menus")
        self._worlds = catalogue.worlds()
        levels = catalogue.campaign()
        done = saves.finished(levels)
        self._done = dict(zip(levels, done))
        self._open = dict(zip(levels, unlocked(done)))
        self._place = world = 0  # along the row of a world's levels
        for index, names in enumerate(self._worlds):
            if level in names[1:]:
                world, self._place = index, names[1:].index(level)
        self._turn_to(world)

    def _turn_to(self, world: int) -> None:
        self._world = world % len(self._worlds)
        self._levels = self._worlds[self._world][1:]
        self._cards = [self._catalogue.card(level) for level in self._levels]
        editions = [(level, card.fingerprint) for level, card in zip(self._levels, self._cards)]
        self._progress = self._saves.load(editions)
        self._place = min(self._place, len(self._levels) - 1)

    def update(self, buttons: int, pressed: int) -> "Route | None":
        if pressed & B or (pressed & (A | LEFT) and self._place == _BACK):
            return ToMenu()
        if pressed & A:
            level = self._levels[self._place]
            self._sound.play(CHOOSE if self._open[level] else REFUSE)
            if self._open[level]:
                return ToLevel(level)
        elif pressed & (UP | DOWN):
            self._sound.play(MOVE)
            self._turn_to(self._world + (1 if pressed & DOWN else -1))
        elif pressed:
            self._sound.play(MOVE)
            self._place += 1 if pressed & RIGHT else -1
            if self._place == len(self._levels):
                self._place = 0
                self._turn_to(self._world + 1)
        return None

    def draw(self, frame: bytearray) -> None:
        font = self._font
        count = f"WORLD {self._world + 1}/{len(self._worlds)}".encode()
        draw_page(frame, font, self._worlds[self._world][0].encode(), count)
        draw_sprite(frame, self._sprites["back"], 3, 18, 1)
        for place in range(len(self._levels)):
            self._draw_badge(frame, place, 13 + _PITCH * place)
        if self._place == _BACK:
            draw_box(frame, 0, 13, 12, 33)
            font.draw(frame, b"BACK", 1, 36)
            font.draw(frame, b"UP, DOWN: OTHER WORLDS", 1, 56)
        else:
            draw_box(frame, 13 + _PITCH * self._place, 13, 32 + _PITCH * self._place, 33)
            self._describe(frame)

    def _draw_badge(self, frame: bytearray, place: int, x: int) -> None:
        level, card = self._levels[place], self._cards[place]
        best, gems = self._progress.record(level, card.fingerprint)
        if best and card.medal(best) < len(card.times):
            badge = MEDALS[card.medal(best)]
        elif self._done[level]:
            badge = "done"
        else:
            badge = "open" if self._open[level] else "locked"
        draw_sprite(frame, self._sprites[badge], x + 4, 15, 1)
        for gem in range(min(gems, 3)):
            fill_box(frame, x + 4 + 4 * gem, 29, x + 7 + 4 * gem, 31, 1)

    def _describe(self, frame: bytearray) -> None:
        font = self._font
        level, card = self._levels[self._place], self._cards[self._place]
        best, gems = self._progress.record(level, card.fingerprint)
        font.draw(frame, f"{self._world + 1}-{self._place + 1} {title_of(level)}".encode(), 1, 36)
        if not self._open[level]:
            font.draw(frame, b"FINISH THE ONE BEFORE", 1, 46)
            return
        changed = b"IT HAS CHANGED" if self._done[level] else b"NO TIME YET"
        font.draw(frame, b"BEST " + time_text(best) if best else changed, 1, 46)
        draw_right(frame, font, f"GEMS {gems}/{card.gems}".encode(), 46)
        font.draw(frame, card.next_medal(best), 1, 56)
