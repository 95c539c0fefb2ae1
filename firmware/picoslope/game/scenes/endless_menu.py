"""Before and after a run of Endless: the seed, and the best scores."""

from picoslope.engine.buttons import DOWN, LEFT, RIGHT, UP, A, B
from picoslope.game.routes import ENDLESS, Route, Scene, ToEndless, ToEndlessMenu, ToMenu
from picoslope.game.sounds import CHOOSE, MOVE, RECORD
from picoslope.game.storage.saves import Saves
from picoslope.game.widgets.page import Settling, draw_box, draw_page, draw_right
from picoslope.gfx.sprites import Font, draw_sprite
from picoslope.kit.assets import Assets
from picoslope.kit.sound import Sound
from picoslope.runtime import const

SEEDS = const(10000)

# The places along the row, and the columns of the box round each.
_BACK = const(0)
_GO = const(1)
_FIRST_DIGIT = const(2)
_ANY = const(6)
_BOXES = ((0, 12), (13, 43), (72, 81), (80, 89), (88, 97), (96, 105), (106, 128))

_TURN_TICKS = const(180)  # for which today's scores are shown, and then those of the first edition


class EndlessMenu(Scene):
    def __init__(
        self, assets: Assets, saves: Saves, font: Font, sound: Sound, seed: int, run: ToEndlessMenu
    ) -> None:
        self._font = font
        self._sound = sound
        self.seed = seed
        self._back = assets.sprites("menus")["back"]
        self._saves = saves
        self._progress = saves.load([seed])
        self._place = _GO
        self._ticks = 0
        score = run.score
        self._settling = Settling(score is not None)
        self._heading = b"ENDLESS" if score is None else f"SCORE {score}".encode()
        if score is not None and score > run.best:
            self._heading = f"NEW BEST {score}".encode()
            sound.play(RECORD)
        self._ranking = saves.top_scores("endless2", 3)
        self._earlier_ranking = saves.top_scores("endless", 2)

    def update(self, buttons: int, pressed: int) -> "Route | None":
        self._ticks = (self._ticks + 1) % 100_000
        pressed = self._settling.meant(pressed)
        if not pressed:
            return None
        seed = self.seed
        self._sound.play(MOVE)
        if pressed & B or (self._place == _BACK and pressed & (A | LEFT)):
            return ToMenu(ENDLESS, seed=self.seed)
        if self._place == _ANY and pressed & (A | UP | DOWN):
            # The tick of the press stands in for a random number.
            self.seed = (self.seed * 7919 + self._ticks * 4729 + 1) % SEEDS
        elif pressed & A:
            self._sound.play(CHOOSE)
            return ToEndless(self.seed)
        elif pressed & (LEFT | RIGHT):
            self._place = self._place - 1 if pressed & LEFT else self._place % _ANY + 1
        elif self._place >= _FIRST_DIGIT:
            unit = (1000, 100, 10, 1)[self._place - _FIRST_DIGIT]
            digit = self.seed // unit % 10
            self.seed += ((digit + (1 if pressed & UP else -1)) % 10 - digit) * unit
        if self.seed != seed:
            self._progress = self._saves.load([self.seed])
        return None

    def draw(self, frame: bytearray) -> None:
        font = self._font
        best = self._progress.scores.get(self.seed)
        aside = f"BEST {best}".encode() if best and not self._heading.startswith(b"NEW") else b""
        draw_page(frame, font, self._heading, aside)
        draw_sprite(frame, self._back, 3, 16, 1)
        font.draw(frame, b"PLAY", 18, 17)
        font.draw(frame, b"SEED", 51, 17)
        for index, digit in enumerate(f"{self.seed:04}"):
            font.draw(frame, digit.encode(), 74 + 8 * index, 17)
        font.draw(frame, b"ANY", 109, 17)
        draw_box(frame, _BOXES[self._place][0], 14, _BOXES[self._place][1], 27)
        if self._earlier_ranking and self._ticks // _TURN_TICKS & 1 == bool(self._ranking):
            earlier = self._progress.earlier_scores.get(self.seed)
            font.draw(frame, b"EARLIER EDITION", 1, 33)
            draw_right(frame, font, str(earlier or "").encode(), 33)
            self._draw_ranking(frame, self._earlier_ranking, 44)
        elif self._ranking:
            self._draw_ranking(frame, self._ranking, 33)
        else:
            font.centre(frame, b"HOLD A TO DIVE DOWNHILL.", 33)
            font.centre(frame, b"LET GO TO FLY. CLEAN", 44)
            font.centre(frame, b"LANDINGS WIN TIME.", 55)

    def _draw_ranking(self, frame: bytearray, scores: list[tuple[int, int]], y: int) -> None:
        for index, (score, seed) in enumerate(scores):
            self._font.draw(frame, f"{index + 1}.  {score}".encode(), 1, y + 11 * index)
            draw_right(frame, self._font, f"SEED {seed:04}".encode(), y + 11 * index)
