"""The game's own Sound, for someone else's game: it checks what it is given to play."""

from picoslope.kit.sound import Sound
from picoslope.runtime import len


class Mixer(Sound):
    def play(self, sound: bytes) -> None:
        _check(sound)
        Sound.play(self, sound)

    def play_tune(self, sound: bytes, loop: bool = True) -> None:
        _check(sound)
        Sound.play_tune(self, sound, loop)


def _check(sound: bytes) -> None:
    if not isinstance(sound, bytes) or len(sound) % 3:
        raise TypeError("a sound must come from make_sound")
