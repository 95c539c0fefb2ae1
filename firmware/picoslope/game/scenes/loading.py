"""Loads a level to play, in the order that the heap budget needs. These scenes are never drawn.

The save is read first, and the code that reads it is dropped. The code for play comes next. Load
the level last: it needs one unbroken block of heap, and the names of any code loaded after it would
stay behind, and fragment that block for the next level.
"""

from picoslope.engine.terrain.level import SIGN, Level
from picoslope.game.routes import Route, ToLevelMenu, ToTitle
from picoslope.game.scenes.base import Scene
from picoslope.game.shared import Shared
from picoslope.game.sound import Sound
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from picoslope.game.scenes.play import Play

_NO_RACE = const(1)  # as the ticks to beat: no run does, so none is recorded
_ROOM_TO_LEAVE = const(512)  # bytes, for a notice or for the route to the next scene


class LoadingLevel(Scene):
    def __init__(self, shared: Shared, level: str) -> None:
        self._shared = shared
        self._level = level

    def load(self) -> "Scene | Route":
        """A level that cannot be played is reported, and left out of the menu."""
        level = self._level
        try:
            try:
                return _play(level, self._shared, self._shared.sound, True)
            except MemoryError:  # it may still fit with no ghost to follow and none to record
                self._shared.board.before_loading()
                return _play(level, self._shared, self._shared.sound, False)
        except OSError:
            reason = "it is missing or damaged. Flash it again"
        except MemoryError:
            reason = "it is too large for this board's memory"
        except ValueError as error:
            reason = f"{error}. Flash it again"
        from picoslope.game.storage.catalogue import title_of

        troubles = self._shared.troubles
        troubles.tell(f"Cannot play {title_of(level)}: {reason}.")
        print("picoslope:", troubles.message)
        if level not in troubles.left_out:
            troubles.left_out.append(level)
        return ToLevelMenu(level)


class LoadingDemo(Scene):
    def __init__(self, shared: Shared, turn: int) -> None:
        self._shared = shared
        self._turn = turn

    def load(self) -> "Scene | Route":
        """The player did not ask for a demo, and so is not told if it cannot be loaded."""
        from picoslope.game.scenes.demo import Demo

        shared = self._shared
        names = sorted(shared.assets.names("demos"))
        silence = Sound(lambda hertz: None)  # it may be playing to an empty room
        try:
            name = names[self._turn % len(names)]
            keys = shared.assets.read("demos/" + name)
            play = _play(name, shared, silence, False)
        except (OSError, ValueError, ZeroDivisionError, MemoryError):
            return ToTitle(self._turn + 1)
        return Demo(shared.font, play, keys, self._turn)


def _play(name: str, shared: Shared, sound: Sound, racing: bool) -> "Play":
    file, look, moves, best, path = _look_up(name, shared, racing)
    shared.board.before_loading()
    if moves:
        import picoslope.engine.world.names
    from picoslope.game.scenes.play import Play

    if moves:
        import picoslope.engine.world.world
        import picoslope.game.views.things  # noqa: F401
    assets, font, scenery, pad = shared.assets, shared.font, shared.scenery, shared.pad
    level, words = _read(assets.read(file))
    if not moves:  # or else Play has imports still to make, which must find what is loaded
        shared.board.before_loading()  # to drop the code that has read it
    play = Play(assets, font, scenery, sound, pad, name, level, words, look, best, path)
    bytearray(_ROOM_TO_LEAVE)  # better to fail now than at the goal
    return play


def _read(data: bytes) -> tuple[Level, dict[int, bytes]]:
    from picoslope.engine.terrain.level_file import read_signs

    level = Level(data)
    return level, read_signs(data, [at for at, mark in enumerate(level.marks) if mark[0] == SIGN])


def _look_up(name: str, shared: Shared, racing: bool) -> tuple[str, str, bool, int, bytes]:
    """The level's file and look, whether it has things, and the best run's ticks and path."""
    from picoslope.game.storage.catalogue import Catalogue, path_of

    card = Catalogue(shared.assets, shared.troubles.left_out).card(name)
    if not racing:
        return path_of(name), card.look, card.has_things, _NO_RACE, b""
    from picoslope.game.storage.saves import Saves

    saves = Saves(shared.board.saves(), shared.troubles)
    best = saves.record(name, card.fingerprint)[0]
    path = saves.ghost(name, card.fingerprint, best)
    return path_of(name), card.look, card.has_things, best, path
