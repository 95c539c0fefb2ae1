"""A tune and effects on one buzzer. Each has a player like our game's, and an effect wins."""

from picoslope.game.sound import Sound
from picoslope.runtime import TYPE_CHECKING, len

if TYPE_CHECKING:
    from collections.abc import Callable


class _Voice:
    """A player, and the pitch that it would sound if it had the buzzer to itself."""

    def __init__(self) -> None:
        self.hertz = 0
        self.player = Sound(self._tone)

    def _tone(self, hertz: int) -> None:
        self.hertz = hertz


class Mixer:
    """While `on` is false, it keeps time in silence."""

    def __init__(self, tone: "Callable[[int], None]", on: bool) -> None:
        self.on = on
        self._tone = tone
        self._hertz = 0
        self._effect = _Voice()
        self._tune = _Voice()
        self._looped = b""

    def play(self, sound: bytes) -> None:
        """Start an effect, in place of any other. The tune keeps time underneath it."""
        _check(sound)
        self._effect.player.play(sound)

    def play_tune(self, sound: bytes, loop: bool = True) -> None:
        _check(sound)
        self._tune.player.play(sound)
        self._looped = sound if loop else b""

    def stop_tune(self) -> None:
        self.play_tune(b"")

    def tune_is_playing(self) -> bool:
        return self._tune.player.ticks > 0

    def update(self) -> None:
        effect, tune = self._effect, self._tune
        effect.player.update()
        tune.player.update()
        if self._looped and not tune.player.ticks:
            tune.player.play(self._looped)
            tune.player.update()
        self._sound((effect if effect.player.ticks else tune).hertz if self.on else 0)

    def hush(self) -> None:
        """Until the next update. Call it before slow work, which would stretch the note."""
        self._sound(0)

    def _sound(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._hertz = hertz
            self._tone(hertz)


def _check(sound: bytes) -> None:
    if not isinstance(sound, bytes) or len(sound) % 3:
        raise TypeError("a sound must come from make_sound")
