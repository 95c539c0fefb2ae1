"""Choosing one of the owner's own levels."""

from picoslope.engine.buttons import LEFT, A, B
from picoslope.game.routes import MY_LEVELS, Route, Scene, ToLevel, ToMenu
from picoslope.game.sounds import CHOOSE
from picoslope.game.storage.catalogue import Catalogue, time_text, title_of
from picoslope.game.storage.saves import Saves
from picoslope.game.widgets.choices import Choices
from picoslope.game.widgets.page import draw_page, fit
from picoslope.gfx.frame import WIDTH
from picoslope.gfx.sprites import Font
from picoslope.kit.sound import Sound
from picoslope.runtime import const

_ROWS = const(5)


class OwnLevels(Scene):
    """It opens at `level`, or at the one after it if it has gone."""

    def __init__(
        self, catalogue: Catalogue, saves: Saves, font: Font, sound: Sound, level: str
    ) -> None:
        self._font = font
        self._sound = sound
        self._catalogue = catalogue
        self._levels = levels = catalogue.own_levels()
        self._saves = saves
        chosen = min(sum(name < level for name in levels), len(levels) - 1)
        self._choices = Choices(font, sound, [b""] * len(levels) + [b"BACK"], chosen)
        self._describe()

    def _describe(self) -> None:
        chosen = self._choices.chosen
        # A title is made only as it comes into view: hundreds would take seconds.
        titles = self._choices.items
        for at in range(max(0, chosen - _ROWS), min(len(self._levels), chosen + _ROWS)):
            if not titles[at]:
                titles[at] = fit(self._font, title_of(self._levels[at]).encode(), WIDTH - 10)
        self._heading, self._best = b"MY LEVELS", b""
        if chosen < len(self._levels):
            level = self._levels[chosen]
            fingerprint = self._catalogue.card(level).fingerprint
            best = self._saves.record(self._saves.name_of(level, fingerprint), fingerprint)[0]
            self._heading = f"LEVEL {chosen + 1} OF {len(self._levels)}".encode()
            self._best = time_text(best) if best else b""

    def update(self, buttons: int, pressed: int) -> "Route | None":
        chosen = self._choices.chosen
        if pressed & (LEFT | B) or (pressed & A and chosen == len(self._levels)):
            return ToMenu(MY_LEVELS)
        if pressed & A:
            self._sound.play(CHOOSE)
            return ToLevel(self._levels[chosen])
        if pressed:
            self._choices.update(pressed)
            self._describe()
        return None

    def draw(self, frame: bytearray) -> None:
        draw_page(frame, self._font, self._heading, self._best)
        self._choices.draw(frame, 2, 14, _ROWS)
