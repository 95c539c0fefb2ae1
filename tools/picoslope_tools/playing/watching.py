"""`picoslope play --watch`: puts a level back into the game whenever it is saved."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from picoslope.game.app import Game
from picoslope.game.scenes.loading import LoadingLevel
from picoslope.game.scenes.play import Play
from picoslope.game.storage.catalogue import path_of
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import Loaded, load_level, require_start

LOOK_SECONDS = 0.2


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


class Watcher:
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
            print(f"picoslope: {error}. The level stays as it was", file=sys.stderr, flush=True)
            return False
        self._loaded = loaded
        self._changes.relist()
        self._replace(loaded)
        return True

    def _replace(self, loaded: Loaded) -> None:
        """The body stays where it was if it can, since that is the part being worked on."""
        self._files[path_of(self._level)] = loaded.data
        old = self._game.scene
        new = LoadingLevel(self._game.shared, self._level).load()
        if not isinstance(new, Play):  # the game says why
            return
        if isinstance(old, Play) and not old.attempt.finished and old.attempt.time:
            try:
                new.body.place(old.body.x >> 8, old.body.y >> 8)
                new.camera.cut_to(new.body)
                new.attempt.time = old.attempt.time
            except ValueError:
                new.attempt.restart()
        self._game.scene = new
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
