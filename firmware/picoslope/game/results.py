"""After a level: saves the run, and says how it went."""

from picoslope.engine.buttons import LEFT, RIGHT, A, B
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.game.catalogue import MEDALS, campaign, read_card, time_text, title_of
from picoslope.game.page import draw_box, draw_page
from picoslope.game.scene import PLAY, SELECT, Scene
from picoslope.game.sound import CHOOSE, MOVE, RECORD
from picoslope.gfx.sprites import draw_sprite

if TYPE_CHECKING:
    from picoslope.game.loop import Game

_PITCH = const(42)  # px from one choice to the next


class Results(Scene):
    def __init__(self, game: "Game", ticks: int, gems: int, path: bytes) -> None:
        self._game = game
        self.ticks = ticks
        card = read_card(game.board, game.level)
        saves = game.saves()
        before = saves.progress.record(game.level, card.fingerprint)[0]
        saves.finish(game.level, card.fingerprint, ticks, gems, path)

        medal = MEDALS[card.medal(ticks)] if card.medal(ticks) < len(card.times) else ""
        self._badge = game.art("menus")[medal or "done"]
        self._time = time_text(ticks) + b"  " + medal.encode()
        self._gems = f"GEMS {gems}/{card.gems}".encode() if card.gems else b""
        self._verdict = b"BEST " + time_text(before) if before else b""
        if ticks < before:
            self._verdict = b"NEW BEST BY " + time_text(before - ticks)
            game.sound.play(RECORD)
        self._aim = card.next_medal(min(ticks, before or ticks))
        if card.times and not self._aim:
            self._aim = b"GOLD WAS AT " + time_text(card.times[0])

        levels = campaign(game.board)
        self._following = levels[levels.index(game.level) + 1] if game.level in levels[:-1] else ""
        if game.level in levels[-1:] and not before:
            self._verdict = b"THE END. WELL DONE!"
        self._items = [b"NEXT", b"RETRY", b"LEAVE"] if self._following else [b"LEAVE", b"RETRY"]
        self._chosen = 0

    def update(self, buttons: int, pressed: int) -> None:
        game = self._game
        item = self._items[self._chosen]
        if pressed & (A | B):
            game.sound.play(CHOOSE)
            if pressed & A and item == b"NEXT":
                game.level = self._following
            game.go(PLAY if pressed & A and item != b"LEAVE" else SELECT)
        elif pressed & (LEFT | RIGHT):
            game.sound.play(MOVE)
            self._chosen = (self._chosen + (1 if pressed & RIGHT else -1)) % len(self._items)

    def draw(self, frame: bytearray) -> None:
        font = self._game.font
        draw_page(frame, font, title_of(self._game.level).encode(), self._gems)
        draw_sprite(frame, self._badge, 4, 15, 1)
        font.draw(frame, self._time, 21, 15)
        font.draw(frame, self._verdict or self._aim, 21, 27)
        if self._verdict:
            font.draw(frame, self._aim, 21, 38)
        left = 64 - _PITCH * len(self._items) // 2
        for index, item in enumerate(self._items):
            font.draw(frame, item, left + (_PITCH - font.width(item)) // 2, 54)
            if index == self._chosen:
                draw_box(frame, left + 3, 51, left + _PITCH - 3, 64)
            left += _PITCH
