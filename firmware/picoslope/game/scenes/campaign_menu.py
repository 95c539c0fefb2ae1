"""Choosing a level of the campaign: a world to a page. After its levels comes a run of all."""

from picoslope.engine.buttons import DOWN, LEFT, RIGHT, UP, A, B
from picoslope.game.routes import Route, Scene, ToLevel, ToMenu
from picoslope.game.sounds import CHOOSE, MOVE, REFUSE
from picoslope.game.storage.catalogue import MEDALS, Catalogue, long_time_text, time_text, title_of
from picoslope.game.storage.saves import Saves
from picoslope.game.storage.standing import GEMS_FOR_A_SECRET, Standing
from picoslope.game.widgets.page import draw_box, draw_page, draw_right
from picoslope.gfx.frame import fill_box
from picoslope.gfx.sprites import Font, draw_sprite
from picoslope.kit.assets import Assets
from picoslope.kit.sound import Sound
from picoslope.runtime import const

_BACK = const(-1)  # the place to the left of a world's first level
_PITCH = const(13)  # px from one level's badge to the next
_FIRST = const(11)  # the column of the first badge
_TURN_TICKS = const(120)  # for which each of two lines is shown, where they share a place


class CampaignMenu(Scene):
    """It opens at `level`. The player may go back to the level that they were `invited` to."""

    def __init__(
        self,
        assets: Assets,
        catalogue: Catalogue,
        saves: Saves,
        font: Font,
        sound: Sound,
        level: str,
        invited: "str | None",
    ) -> None:
        self._font = font
        self._sound = sound
        self._catalogue = catalogue
        self._saves = saves
        self._invited = invited
        self._sprites = assets.sprites("menus")
        self._standing = Standing(catalogue, saves)
        self._worlds = self._standing.worlds
        self._ticks = 0  # since the last press
        self._place = world = 0  # along the row of a world's levels
        for index, names in enumerate(self._worlds):
            if level in names[1:]:
                world, self._place = index, names[1:].index(level)
        self._turn_to(world)

    def _turn_to(self, world: int) -> None:
        self._world = world % len(self._worlds)
        self._levels = self._worlds[self._world][1:]
        self._open = [it == self._invited or self._standing.is_open(it) for it in self._levels]
        self._cards = [self._catalogue.card(level) for level in self._levels]
        editions = [(level, card.fingerprint) for level, card in zip(self._levels, self._cards)]
        self._run = self._catalogue.run_of(self._worlds[self._world])
        self._open.append(self._levels[-2] in self._standing.gems)
        editions.append(self._run)
        self._progress = self._saves.load(editions)
        self._earlier = self._saves.earlier_times(editions)

    def update(self, buttons: int, pressed: int) -> "Route | None":
        self._ticks = 0 if pressed else (self._ticks + 1) % (2 * _TURN_TICKS)
        if pressed & B or (pressed & (A | LEFT) and self._place == _BACK):
            return ToMenu()
        if pressed & A:
            self._sound.play(CHOOSE if self._open[self._place] else REFUSE)
            if self._open[self._place]:
                is_run = self._place == len(self._levels)
                return ToLevel(self._levels[0], 0) if is_run else ToLevel(self._levels[self._place])
        elif pressed & (UP | DOWN):
            self._sound.play(MOVE)
            self._turn_to(self._world + (1 if pressed & DOWN else -1))
        elif pressed:
            self._sound.play(MOVE)
            self._place += 1 if pressed & RIGHT else -1
            if self._place > len(self._levels):
                self._place = 0
                self._turn_to(self._world + 1)
        return None

    def draw(self, frame: bytearray) -> None:
        font = self._font
        count = f"WORLD {self._world + 1}/{len(self._worlds)}".encode()
        draw_page(frame, font, self._worlds[self._world][0].encode(), count)
        draw_sprite(frame, self._sprites["back"], 2, 18, 1)
        for place in range(len(self._levels)):
            self._draw_badge(frame, place, _FIRST + _PITCH * place)
        badge = self._sprites["run" if self._open[-1] else "locked"]
        draw_sprite(frame, badge, _FIRST + _PITCH * len(self._levels), 15, 1)
        if self._place == _BACK:
            draw_box(frame, 0, 13, 10, 33)
            font.draw(frame, b"BACK", 1, 36)
            font.draw(frame, b"UP, DOWN: OTHER WORLDS", 1, 56)
        else:
            x = _FIRST + _PITCH * self._place
            draw_box(frame, x - 2, 13, x + _PITCH, 33)
            (self._describe if self._place < len(self._levels) else self._describe_run)(frame)

    def _draw_badge(self, frame: bytearray, place: int, x: int) -> None:
        level, card = self._levels[place], self._cards[place]
        best = self._progress.record(level, card.fingerprint)[0]
        if best and card.medal(best) < len(card.times):
            badge = MEDALS[card.medal(best)]
        elif level in self._standing.gems:
            badge = "done"
        elif self._open[place]:
            badge = "open"
        else:
            badge = "secret" if level == self._levels[-1] else "locked"
        draw_sprite(frame, self._sprites[badge], x, 15, 1)
        for gem in range(min(self._standing.gems.get(level, 0), 3)):
            fill_box(frame, x + 4 * gem, 29, x + 3 + 4 * gem, 31, 1)

    def _describe_run(self, frame: bytearray) -> None:
        font = self._font
        font.draw(frame, b"THE WHOLE WORLD", 1, 36)
        best = self._progress.record(*self._run)[0]
        earlier = self._earlier.get(self._run[0], 0)
        words = b"BEST " + long_time_text(best) if best else b"NO TIME YET"
        font.draw(frame, words if self._open[-1] else b"FINISH THE FINALE", 1, 46)
        words = b"EARLIER " + long_time_text(earlier) if earlier else b"7 LEVELS, ONE CLOCK"
        font.draw(frame, words, 1, 56)

    def _describe(self, frame: bytearray) -> None:
        font = self._font
        level, card = self._levels[self._place], self._cards[self._place]
        if level == self._levels[-1] and not self._open[self._place]:
            gems = self._standing.gems_in(self._worlds[self._world])
            font.draw(frame, b"A SECRET LEVEL", 1, 36)
            font.draw(frame, f"FIND {GEMS_FOR_A_SECRET} GEMS IN THIS".encode(), 1, 46)
            font.draw(frame, f"WORLD. YOU HAVE {gems}.".encode(), 1, 56)
            return
        font.draw(frame, f"{self._world + 1}-{self._place + 1} {title_of(level)}".encode(), 1, 36)
        if not self._open[self._place]:
            font.draw(frame, b"FINISH THE ONE BEFORE", 1, 46)
            return
        best = self._progress.record(level, card.fingerprint)[0]
        earlier = self._earlier.get(level, 0)
        none = b"REDESIGNED" if earlier else b"NO TIME YET"
        font.draw(frame, b"BEST " + time_text(best) if best else none, 1, 46)
        gems = self._standing.gems.get(level, 0)
        draw_right(frame, font, f"GEMS {gems}/{card.gems}".encode(), 46)
        aim = card.next_medal(best)
        if earlier and (self._ticks < _TURN_TICKS or not aim):
            aim = b"EARLIER EDITION " + time_text(earlier)
        font.draw(frame, aim, 1, 56)
