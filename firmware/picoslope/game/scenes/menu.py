"""The main menu."""

from picoslope.engine.buttons import LEFT, A, B
from picoslope.game.routes import (
    CAMPAIGN,
    ENDLESS,
    LAB,
    MY_LEVELS,
    SETTINGS,
    Route,
    Scene,
    ToEndlessMenu,
    ToLab,
    ToLevel,
    ToLevelMenu,
    ToSettings,
    ToTitle,
)
from picoslope.game.sounds import CHOOSE
from picoslope.game.storage.catalogue import Catalogue, is_own
from picoslope.game.storage.saves import Saves
from picoslope.game.storage.standing import Standing
from picoslope.game.widgets.choices import Choices
from picoslope.game.widgets.page import draw_page, draw_right
from picoslope.gfx.sprites import Font
from picoslope.kit.sound import Sound
from picoslope.runtime import const

_QUIT = const(5)
# By the items' numbers.
_WORDS = (b"CAMPAIGN", b"MY LEVELS", b"ENDLESS", b"LAB", b"SETTINGS", b"QUIT")


class Menu(Scene):
    """`level` is the last that was chosen, if any, and `item` is the item to point at."""

    def __init__(
        self,
        catalogue: Catalogue,
        saves: Saves,
        font: Font,
        sound: Sound,
        level: str,
        item: int,
        can_quit: bool,
    ) -> None:
        self._font = font
        self._sound = sound
        self._last_level = level
        own = catalogue.own_levels()
        self._own_level = level if level in own else own[0] if own else ""
        self._standing = standing = Standing(catalogue, saves)
        self._items = items = [CAMPAIGN, ENDLESS, LAB, SETTINGS]
        if own:
            items.insert(1, MY_LEVELS)
        if can_quit:
            items.append(_QUIT)
        self._quitting = False
        chosen = items.index(item) if item in items else 0
        self._choices = Choices(font, sound, [_WORDS[each] for each in items], chosen)
        self._count = f"{len(standing.gems)}/{len(standing.levels)}".encode()

    def update(self, buttons: int, pressed: int) -> "Route | None":
        if self._quitting:
            if not buttons:  # any sooner, and the handheld's own menu would take the press too
                raise SystemExit
            return None
        self._choices.update(pressed)
        if pressed & A:
            self._sound.play(CHOOSE)
            item = self._items[self._choices.chosen]
            self._quitting = item == _QUIT
            return None if self._quitting else self._route(item)
        return ToTitle() if pressed & (LEFT | B) else None

    def _route(self, item: int) -> Route:
        if item == CAMPAIGN:
            return self._to_campaign()
        if item == MY_LEVELS:
            return ToLevelMenu(self._own_level)
        if item == ENDLESS:
            return ToEndlessMenu()
        return ToLab() if item == LAB else ToSettings()

    def _to_campaign(self) -> Route:
        """At the level last chosen, or else at the first that is still to do."""
        level = self._last_level
        following = self._standing.next_level()
        if not level or is_own(level):
            level = following
        # A new player has nothing to choose from, and so goes straight in.
        return ToLevelMenu(level) if self._standing.gems or level != following else ToLevel(level)

    def draw(self, frame: bytearray) -> None:
        draw_page(frame, self._font, b"PICOSLOPE")
        if self._choices.draw(frame, 4, 14, 5) == 0:  # the campaign's row is at the top
            draw_right(frame, self._font, self._count, 14)
