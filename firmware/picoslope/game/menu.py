"""The main menu."""

from picoslope.engine.buttons import LEFT, A, B
from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.catalogue import campaign, is_own, own_levels, unlocked
from picoslope.game.choices import Choices
from picoslope.game.page import draw_page, draw_right
from picoslope.game.scene import LAB, LOBBY, PLAY, SELECT, SETTINGS, TITLE, Scene
from picoslope.game.sound import CHOOSE

if TYPE_CHECKING:
    from picoslope.game.loop import Game

OWN = -1  # the owner's levels, among the scenes that the menu leads to


class Menu(Scene):
    """`came_from` is the item to begin at."""

    def __init__(self, game: "Game", came_from: "int | None") -> None:
        self._game = game
        self._levels = levels = campaign(game.board)
        self._own = own_levels(game.board, game.left_out)
        progress = game.saves().progress
        self._done = [progress.has_finished(level) for level in levels]
        self._open = unlocked(levels, progress)
        items = [(b"CAMPAIGN", SELECT), (b"ENDLESS", LOBBY), (b"LAB", LAB), (b"SETTINGS", SETTINGS)]
        if self._own:
            items.insert(1, (b"MY LEVELS", OWN))
        self._scenes = [scene for _, scene in items]
        chosen = self._scenes.index(came_from) if came_from in self._scenes else 0
        self._choices = Choices(game, [words for words, _ in items], chosen)
        self._count = f"{sum(self._done)}/{len(levels)}".encode()

    def update(self, buttons: int, pressed: int) -> None:
        game = self._game
        self._choices.update(pressed)
        scene = self._scenes[self._choices.chosen]
        if pressed & A:
            game.sound.play(CHOOSE)
            if scene == OWN:
                game.level = game.level if game.level in self._own else self._own[0]
                scene = SELECT
            elif scene == SELECT:
                scene = self._campaign()
            game.go(scene)
        elif pressed & (LEFT | B):
            game.go(TITLE)

    def _campaign(self) -> int:
        """At the first level still to do. A new player has nothing to choose, so goes right in."""
        game = self._game
        if not game.level or is_own(game.level):
            ahead = [at for at in range(len(self._levels)) if self._open[at] and not self._done[at]]
            game.level = self._levels[ahead[0] if ahead else 0]
        return SELECT if any(self._done) else PLAY

    def draw(self, frame: bytearray) -> None:
        draw_page(frame, self._game.font, b"PICOSLOPE")
        self._choices.draw(frame, 4, 14, 5)
        draw_right(frame, self._game.font, self._count, 14)
