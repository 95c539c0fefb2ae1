"""`picoslope play --game --watch`: starts the game again whenever one of its files is saved."""

import sys
from collections.abc import Callable
from pathlib import Path

from picoslope.gfx.frame import FRAME_SIZE, HEIGHT, WIDTH, fill_box
from picoslope.gfx.text import Font
from picoslope.kit.own_game import OwnGame
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_tools.art import font_glyphs
from picoslope_tools.errors import UserError
from picoslope_tools.games.contents import FOLDERS
from picoslope_tools.games.modules import files_in
from picoslope_tools.games.source import GameSource
from picoslope_tools.games.tracebacks import blaming
from picoslope_tools.playing.watching import Changes

_STOPPED = "The game has stopped: the terminal says why. Save a file to start it again."


class WatchedGame:
    """Has what `app.run` needs of a game, and outlasts any mistake in it.

    `start` reads the game afresh, and starts it. `levels` is what --levels names.
    """

    def __init__(
        self,
        place: Path,
        levels: Path | None,
        start: Callable[[], tuple[GameSource, OwnGame]],
        board: HostBoard,
    ) -> None:
        self.frame = bytearray(FRAME_SIZE)
        self.scene = self
        self.game: OwnGame | None = None
        self._place, self._levels, self._start, self._board = place, levels, start, board
        self._level_sources: frozenset[Path] = frozenset()
        self._changes = Changes(self._paths)
        self._restart()

    def has_reloaded(self) -> bool:
        if not (self._changes.have_settled() and self._restart()):
            return False
        print(f"Reloaded {self._place}", flush=True)
        return True

    def update(self, buttons: int) -> None:
        self._attempt(lambda game: game.update(buttons))

    def draw(self, frame: bytearray) -> None:
        def draw_the_game(game: OwnGame) -> None:
            game.scene.draw(game.frame)
            frame[:] = game.frame

        self._attempt(draw_the_game)
        if not self.game:
            font = Font(font_glyphs())
            fill_box(frame, 0, 0, WIDTH, HEIGHT, 0)
            for row, line in enumerate(font.wrap(_STOPPED)):
                font.centre(frame, line, 12 + 10 * row)

    def _restart(self) -> bool:
        """If the new game cannot even start, the old one goes on."""
        try:
            with blaming(self._place):
                source, self.game = self._start()
        except (UserError, OSError) as error:
            print(f"picoslope: {error}", file=sys.stderr, flush=True)
            return False
        self._board.tone(0)
        if source.level_sources != self._level_sources:
            self._level_sources = source.level_sources
            self._changes.relist()
        return True

    def _attempt(self, work: Callable[[OwnGame], None]) -> None:
        try:
            with blaming(self._place):
                if self.game:
                    work(self.game)
        except UserError as error:
            print(f"picoslope: {error}", file=sys.stderr, flush=True)
            self.game = None
            self._board.tone(0)

    def _paths(self) -> list[Path]:
        """Not the rest of its folder, where a recording or the saves may be changing."""
        place = self._place
        paths = [
            path
            for path in files_in(place)
            if path.suffix == ".py" or path.relative_to(place).parts[0].lower() in FOLDERS
        ]
        if self._levels:
            paths += files_in(self._levels) or [self._levels]
        return [*(paths or [place]), *self._level_sources]
