"""`picoslope play --watch`: reloads a level or a game whenever one of its files is saved."""

import contextlib
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from picoslope.game.app import Game
from picoslope.game.routes import ToLevel
from picoslope.game.scenes.play import Play
from picoslope.game.storage.catalogue import path_of
from picoslope.gfx.frame import FRAME_SIZE, HEIGHT, WIDTH, fill_box
from picoslope.gfx.sprites import Font
from picoslope.kit.own_game import OwnGame
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_tools.art import font_glyphs
from picoslope_tools.errors import UserError, warn
from picoslope_tools.games import contents, modules, tracebacks
from picoslope_tools.games.source import GameSource
from picoslope_tools.levels.check.playable import require_start
from picoslope_tools.levels.loading import Loaded, load_level

Start = Callable[[], tuple[GameSource, OwnGame]]  # reads a game afresh, and starts it

LOOK_SECONDS = 0.2
_STOPPED = "The game has stopped: the terminal says why. Save a file to start it again."


class Changes:
    """Watches the files that `paths` gives, which can come and go."""

    def __init__(self, paths: Callable[[], Iterable[Path]]) -> None:
        self._paths = paths
        self._tried = self._seen = _stamps(paths())
        self._looked = time.monotonic()

    def have_settled(self) -> bool:
        """True once for each change, when the files are no longer being written."""
        if time.monotonic() - self._looked < LOOK_SECONDS:
            return False
        self._looked = time.monotonic()
        before = self._seen
        with contextlib.suppress(OSError):  # a folder went while it was being listed
            self._seen = _stamps(self._paths())
        if self._seen != before or self._seen == self._tried:
            return False
        self._tried = self._seen
        return True

    def relist(self) -> None:
        """`paths` now gives other files, and that is no change in them."""
        now = _stamps(self._paths())
        self._tried = self._seen = {path: self._tried.get(path, now[path]) for path in now}


class WatchedLevel:
    """Puts a level back into our game."""

    def __init__(
        self, game: Game, level: str, files: dict[str, bytes], loaded: Loaded, invert: bool
    ) -> None:
        self._game = game
        self._files = files
        self._level = level
        self._loaded = loaded
        self._invert = invert
        self._changes = Changes(lambda: (self._loaded.path, *self._loaded.sources))

    def has_reloaded(self) -> bool:
        if not self._changes.have_settled():
            return False
        try:
            loaded = load_level(self._loaded.path, self._invert)
            require_start(loaded)
        except UserError as error:
            warn(f"{error}. The level stays as it was")
            return False
        self._loaded = loaded
        self._changes.relist()
        self._replace(loaded)
        return True

    def _replace(self, loaded: Loaded) -> None:
        """The body stays where it was if it can, since that is the part being worked on."""
        self._files[path_of(self._level)] = loaded.data
        old = self._game.scene
        self._game.go(ToLevel(self._level))
        new = self._game.scene
        if not isinstance(new, Play):  # the game says why
            return
        if isinstance(old, Play) and not old.attempt.finished and old.attempt.time:
            try:
                new.body.place(old.body.x >> 8, old.body.y >> 8)
                new.camera.cut_to(new.body)
                new.attempt.time = old.attempt.time
            except ValueError:
                new.attempt.restart()
        loaded.print_notes()
        print(f"Reloaded {loaded.path}", flush=True)


def _stamps(paths: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    stamps: dict[Path, tuple[int, int] | None] = {}
    for path in paths:
        try:
            status = path.stat()
            stamps[path] = (status.st_mtime_ns, status.st_size)
        except OSError:  # some editors remove a file before they write it
            stamps[path] = None
    return stamps


class WatchedGame:
    """Has what `app.run` needs of a game, and outlasts any mistake in it.

    `levels` is what --levels names.
    """

    def __init__(self, place: Path, levels: Path | None, start: Start, board: HostBoard) -> None:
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
            with tracebacks.blaming(self._place):
                source, self.game = self._start()
        except (UserError, OSError) as error:
            warn(error)
            return False
        self._board.tone(0)
        if source.level_sources != self._level_sources:
            self._level_sources = source.level_sources
            self._changes.relist()
        return True

    def _attempt(self, work: Callable[[OwnGame], None]) -> None:
        try:
            with tracebacks.blaming(self._place):
                if self.game:
                    work(self.game)
        except UserError as error:
            warn(error)
            self.game = None
            self._board.tone(0)

    def _paths(self) -> list[Path]:
        """Not the rest of its folder, where a recording or the saves may be changing."""
        place = self._place
        paths = [
            path
            for path in modules.files_in(place)
            if path.suffix == ".py" or path.relative_to(place).parts[0].lower() in contents.FOLDERS
        ]
        if self._levels:
            paths += modules.files_in(self._levels) or [self._levels]
        return [*(paths or [place]), *self._level_sources]
