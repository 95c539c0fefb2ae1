"""Loads a level to play, in the order that the heap budget needs. This scene is never drawn.

The save is read first, and the code that reads it is dropped. The level and the room to record a
run come next, while the heap is at its emptiest, because each needs one unbroken block. The code
that checks the level is dropped too, and the code for play then fills the gaps.
"""

from picoslope.engine.terrain.level import SIGN, Level
from picoslope.game.routes import Route, ToLevelMenu
from picoslope.game.scenes.base import Scene, wipe_stack
from picoslope.game.shared import Shared
from picoslope.kit.sound import Sound
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from picoslope.game.scenes.play import Play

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
                return load_play(level, self._shared, self._shared.sound, True)
            except MemoryError:  # it may still fit with no ghost to follow and none to record
                wipe_stack()
            wipe_stack()
            self._shared.board.before_loading()
            return load_play(level, self._shared, self._shared.sound, False)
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


def load_play(name: str, shared: Shared, sound: Sound, racing: bool) -> "Play":
    file, look, moves, size, path = _look_up(name, shared, racing)
    shared.board.before_loading()
    sound.play_tune(shared.assets.tune(look))
    assets, font, scenery, pad = shared.assets, shared.font, shared.scenery, shared.pad
    data = assets.read(file)
    room = bytearray(size)
    spare = bytearray(_ROOM_TO_LEAVE)  # taken now, so that it is in one piece
    level, words = _read(data)
    shared.board.before_loading()
    from picoslope.game.scenes.play import Play

    if moves:  # from here, where the stack has room for the imports inside it
        import picoslope.engine.world.world  # noqa: F401
    play = Play(assets, font, scenery, sound, pad, name, level, words, look, room, path)
    del spare
    return play


def _read(data: bytes) -> tuple[Level, dict[int, bytes]]:
    from picoslope.engine.terrain.level_file import read_signs

    level = Level(data)
    return level, read_signs(data, [at for at, mark in enumerate(level.marks) if mark[0] == SIGN])


def _look_up(name: str, shared: Shared, racing: bool) -> tuple[str, str, bool, int, bytes]:
    from picoslope.game.storage.look_up import look_up  # here, so that no caller keeps its code

    return look_up(name, shared, racing)
