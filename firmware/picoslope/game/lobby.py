"""Before and after a run of Endless: the seed, and the best scores."""

from picoslope.engine.buttons import DOWN, LEFT, RIGHT, UP, A, B
from picoslope.engine.native import TYPE_CHECKING, const
from picoslope.game.page import draw_box, draw_page, draw_right
from picoslope.game.scene import ENDLESS, LOBBY, MENU, Scene
from picoslope.game.sound import CHOOSE, MOVE, RECORD
from picoslope.gfx.sprites import draw_sprite

if TYPE_CHECKING:
    from picoslope.game.loop import Game

SEEDS = const(10000)
_BACK = const(0)  # places along the row
_GO = const(1)
_DIGITS = const(2)
_ANY = const(6)
_BOXES = ((0, 12), (13, 43), (72, 81), (80, 89), (88, 97), (96, 105), (106, 128))
_DEAF = const(40)  # ticks after a run, in which a press is still meant for the run


class Lobby(Scene):
    """`score` is that of the run that has just ended, if one has."""

    def __init__(self, game: "Game", score: "int | None") -> None:
        self._game = game
        self._back = game.art("menus")["back"]
        saves = game.saves()
        self._progress = saves.progress
        self._place = _GO
        self._ticks = _DEAF if score is None else 0
        self._heading = b"ENDLESS" if score is None else f"SCORE {score}".encode()
        if score is not None and score > self._progress.scores.get(game.seed, 0):
            self._progress.note_score(game.seed, score)
            saves.commit()
            self._heading = f"NEW BEST {score}".encode()
            game.sound.play(RECORD)
        self._ranking = self._progress.ranking()[:3]

    def update(self, buttons: int, pressed: int) -> None:
        game = self._game
        self._ticks = self._ticks + 1 if self._ticks < 99999 else _DEAF
        if self._ticks < _DEAF or not pressed:
            return
        game.sound.play(MOVE)
        if pressed & B or (self._place == _BACK and pressed & (A | LEFT)):
            game.go(MENU, LOBBY)
        elif self._place == _ANY and pressed & (A | UP | DOWN):  # the moment of a press is chance
            game.seed = (game.seed * 7919 + self._ticks * 4729 + 1) % SEEDS
        elif pressed & A:
            game.sound.play(CHOOSE)
            game.go(ENDLESS)
        elif pressed & (LEFT | RIGHT):
            self._place = self._place - 1 if pressed & LEFT else self._place % _ANY + 1
        elif self._place >= _DIGITS:
            unit = (1000, 100, 10, 1)[self._place - _DIGITS]
            digit = game.seed // unit % 10
            game.seed += ((digit + (1 if pressed & UP else -1)) % 10 - digit) * unit

    def draw(self, frame: bytearray) -> None:
        game = self._game
        font = game.font
        best = self._progress.scores.get(game.seed)
        aside = f"BEST {best}".encode() if best and not self._heading.startswith(b"NEW") else b""
        draw_page(frame, font, self._heading, aside)
        draw_sprite(frame, self._back, 3, 16, 1)
        font.draw(frame, b"PLAY", 18, 17)
        font.draw(frame, b"SEED", 51, 17)
        for index, digit in enumerate(f"{game.seed:04}"):
            font.draw(frame, digit.encode(), 74 + 8 * index, 17)
        font.draw(frame, b"ANY", 109, 17)
        draw_box(frame, _BOXES[self._place][0], 14, _BOXES[self._place][1], 27)
        for index, (score, seed) in enumerate(self._ranking):
            font.draw(frame, f"{index + 1}.  {score}".encode(), 1, 33 + 11 * index)
            draw_right(frame, font, f"SEED {seed:04}".encode(), 33 + 11 * index)
        if not self._ranking:
            font.centre(frame, b"HOLD A TO DIVE DOWNHILL.", 33)
            font.centre(frame, b"LET GO TO FLY. CLEAN", 44)
            font.centre(frame, b"LANDINGS WIN TIME.", 55)
