"""After a level: saves the run, and says how it went."""

from picoslope.audio import make_sound
from picoslope.engine.buttons import LEFT, RIGHT, A, B
from picoslope.game.routes import Route, Scene, ToEnding, ToLevel, ToLevelMenu, ToResults
from picoslope.game.sounds import CHOOSE, MOVE, RECORD
from picoslope.game.storage.catalogue import MEDALS, Catalogue, long_time_text, time_text, title_of
from picoslope.game.storage.saves import Saves
from picoslope.game.storage.standing import Standing
from picoslope.game.widgets.page import Settling, draw_box, draw_page
from picoslope.gfx.sprites import Font, draw_sprite
from picoslope.kit.assets import Assets
from picoslope.kit.sound import Sound
from picoslope.runtime import const

_PITCH = const(42)  # px from one choice to the next
_FANFARES = (  # for each medal
    make_sound("C6 E6 G6 C7 G6 C7 E7*2 C7 E7*2 G7*8", 4),
    make_sound("G5 C6 E6 G6*2 E6 G6*2 C7*6", 4),
    make_sound("G5 C6 E6 G6*5", 4),
    make_sound("G5 C6*5", 4),
)


class Results(Scene):
    def __init__(
        self,
        assets: Assets,
        catalogue: Catalogue,
        saves: Saves,
        font: Font,
        sound: Sound,
        run: ToResults,
    ) -> None:
        self._font = font
        self._sound = sound
        self._level = level = run.level
        self.ticks = ticks = run.ticks
        card = catalogue.card(level)
        secret = [world[-1] for world in catalogue.worlds() if level in world[1:-1]]
        was_shut = bool(secret) and not Standing(catalogue, saves).is_open(secret[0])
        kept_as = saves.name_of(level, card.fingerprint)
        before = saves.finish(kept_as, card.fingerprint, ticks, run.gems, run.path)

        medal = MEDALS[card.medal(ticks)] if card.medal(ticks) < len(card.times) else ""
        self._badge = assets.sprites("menus")[medal or "done"]
        self._time = time_text(ticks) + b"  " + medal.encode()
        self._gems = f"GEMS {run.gems}/{card.gems}".encode() if card.gems else b""
        self._verdict = b"BEST " + time_text(before) if before else b""
        if ticks < before:
            self._verdict = b"NEW BEST BY " + time_text(before - ticks)
            self._sound.play(RECORD)
        if medal:
            self._sound.play(_FANFARES[card.medal(ticks)])
        self._aim = card.next_medal(min(ticks, before or ticks))
        if card.times and not self._aim:
            self._aim = b"STAR WAS AT " + time_text(card.times[0])

        if was_shut and Standing(catalogue, saves).is_open(secret[0]):
            self._verdict = b"SECRET LEVEL OPEN!"

        levels = catalogue.campaign()
        self._following = levels[levels.index(level) + 1] if level in levels[:-1] else ""
        self._items = [b"NEXT", b"RETRY", b"LEAVE"] if level in levels else [b"LEAVE", b"RETRY"]
        self._next_clock: int | None = None  # these two are for a run of a whole world
        self._retry_clock: int | None = None
        self._retried = level
        if run.world_clock is not None:
            self._take_world_clock(catalogue, saves, run.world_clock)
        self._chosen = 0
        self._settling = Settling(run.pressing)

    def _take_world_clock(self, catalogue: Catalogue, saves: Saves, ticks: int) -> None:
        world = next(it for it in catalogue.worlds() if self._level in it[1:])
        self._retried, self._retry_clock = world[1], 0
        if self._level != world[-2]:
            self._next_clock = ticks
            self._aim = b"SO FAR " + long_time_text(ticks)
            self._items = [b"NEXT", b"LEAVE"]
            return
        name, fingerprint = catalogue.run_of(world)
        before = saves.finish(name, fingerprint, ticks, 0, b"")
        self._verdict = (world[0] + " ").encode() + long_time_text(ticks)
        self._aim = b"BEST " + long_time_text(before)
        if ticks < before or not before:
            self._aim = b"NEW BEST BY " + time_text(before - ticks) if before else b"A FIRST RECORD"
            self._sound.play(RECORD)
        self._items = [b"LEAVE", b"RETRY"]

    def update(self, buttons: int, pressed: int) -> "Route | None":
        pressed = self._settling.meant(pressed)
        item = self._items[self._chosen]
        if pressed & (A | B):
            self._sound.play(CHOOSE)
            if pressed & A and item == b"NEXT":
                return ToLevel(self._following, self._next_clock) if self._following else ToEnding()
            if pressed & A and item == b"RETRY":
                return ToLevel(self._retried, self._retry_clock)
            return ToLevelMenu(self._level)
        if pressed & (LEFT | RIGHT):
            self._sound.play(MOVE)
            self._chosen = (self._chosen + (1 if pressed & RIGHT else -1)) % len(self._items)
        return None

    def draw(self, frame: bytearray) -> None:
        font = self._font
        draw_page(frame, font, title_of(self._level).encode(), self._gems)
        draw_sprite(frame, self._badge, 4, 15, 1)
        font.draw(frame, self._time, 21, 15)
        font.draw(frame, self._verdict or self._aim, 21, 27)
        if self._verdict:
            font.draw(frame, self._aim, 21, 38)
        left = 64 - _PITCH * len(self._items) // 2
        for index, item in enumerate(self._items):
            font.draw(frame, item, left + (_PITCH - font.width(item)) // 2, 54)
            if index == self._chosen and not self._settling.ticks_left:
                draw_box(frame, left + 3, 51, left + _PITCH - 3, 64)
            left += _PITCH
