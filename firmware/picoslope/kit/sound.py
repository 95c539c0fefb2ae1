"""Shares one buzzer among sound effects and a tune. audio.py makes them."""

from picoslope.runtime import TYPE_CHECKING, const, len

if TYPE_CHECKING:
    from collections.abc import Callable

# Added to a note's hertz, this puts a short rest after it. It halves the heap that our tunes take.
THEN_REST = const(0x8000)
REST_TICKS = const(3)


class _Voice:
    """Keeps its place in some notes. `hertz` is what it would sound if it had the buzzer."""

    def __init__(self) -> None:
        self.start(b"", False)

    def start(self, notes: bytes, loops: bool) -> None:
        self._notes = notes
        self._at = self.hertz = self._rest = 0
        self.loops = loops
        self.ticks = 1  # until the next note, or 0 once it has ended

    def next_note(self) -> None:
        notes, at = self._notes, self._at
        if at == len(notes) and self.loops:
            at = 0
        self.hertz = 0
        if self._rest:
            self.ticks = REST_TICKS
            self._rest = 0
        elif at < len(notes):
            hertz = notes[at] | notes[at + 1] << 8
            self._rest = hertz & THEN_REST
            self.hertz = hertz - self._rest
            self.ticks = notes[at + 2]
            self._at = at + 3


class Sound:
    """An effect is heard over the tune, which keeps time under it. A hum fills the tune's rests.

    `tone` sounds a pitch in hertz until it is next called, and takes 0 for silence.
    """

    def __init__(self, tone: "Callable[[int], None]") -> None:
        self.on = self.music_on = True  # with `on` false, the music is silent too
        self.hum = 0  # hertz, for this tick alone
        self._tone = tone
        self._hertz = 0
        self._effect = _Voice()
        self._tune = _Voice()
        self._tune.ticks = 0

    def play(self, sound: bytes) -> None:
        """Start an effect, in place of any other."""
        self._effect.start(sound, False)

    def play_tune(self, sound: bytes, loop: bool = True) -> None:
        self._tune.start(sound, loop)

    def stop_tune(self) -> None:
        self._tune.start(b"", False)

    def stop_looping_tune(self) -> None:
        if self._tune.loops:
            self.stop_tune()

    def tune_is_playing(self) -> bool:
        return self._tune.ticks > 0

    def hush(self) -> None:
        """Until the next update. Call it before slow work, which would stretch the note."""
        if self._hertz:
            self._hertz = 0
            self._tone(0)

    def update(self) -> None:
        tune = self._tune
        if tune.ticks:
            tune.ticks -= 1
            if not tune.ticks:
                tune.next_note()
        hertz = (tune.hertz if self.music_on else 0) or self.hum
        self.hum = 0
        effect = self._effect
        if effect.ticks:
            effect.ticks -= 1
            if not effect.ticks:
                effect.next_note()
            if effect.ticks:
                hertz = effect.hertz
        if not self.on:
            hertz = 0
        if hertz != self._hertz:
            self._hertz = hertz
            self._tone(hertz)
