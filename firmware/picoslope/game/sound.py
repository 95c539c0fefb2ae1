"""The sound effects, and their player. The build turns each `make_sound` here into its bytes."""

from picoslope.audio import make_sound
from picoslope.runtime import TYPE_CHECKING, len

if TYPE_CHECKING:
    from collections.abc import Callable

MOVE = make_sound("880")
CHOOSE = make_sound("880*2 1320*3")
REFUSE = make_sound("200*3 .*2 200*4")
JUMP = make_sound("400 520 660*2")
LAND = make_sound("160*2")
SPRING = make_sound("300*2 700 440*2 920 600*2 1160*2")
BOOST = make_sound("480 640 840 1120 1480")
BOWL = make_sound("180*2 700 520 880*2")
SMASH = make_sound("900 140*2 620 100*2 380 80*4")
CRUMBLE = make_sound("120 . 90 . 140 . 70*2")
GEM = make_sound("1320*3 1760*3 2100*5")
CHECKPOINT = make_sound("780*4 1040*7")
LOST = make_sound("600*3 440*3 320*3 220*4 140*6")
GOAL = make_sound("520*5 660*5 780*5 1040*9 .*2 780*4 1040*12")
RECORD = make_sound("1040*4 1320*4 1560*4 2100*12")


class Sound:
    """`tone` sounds a pitch in hertz until it is next called, and takes 0 for silence."""

    def __init__(self, tone: "Callable[[int], None]") -> None:
        self._on = True
        self._tone = tone
        self._notes = b""
        self._at = 0
        self.ticks = 0  # until the next note, or 0 in silence

    def switch(self, on: bool) -> None:
        self._on = on

    def hush(self) -> None:
        """End the note that is sounding. Call it before slow work, which would stretch the note."""
        self._tone(0)

    def play(self, notes: bytes) -> None:
        """Start an effect, in place of any that is sounding."""
        if self._on:
            self._notes = notes
            self._at = 0
            self.ticks = 1

    def update(self) -> None:
        if self.ticks == 0:
            return
        self.ticks -= 1
        if self.ticks:
            return
        notes, at = self._notes, self._at
        if at < len(notes):
            self._tone(notes[at] | notes[at + 1] << 8)
            self.ticks = notes[at + 2]
            self._at = at + 3
        else:
            self._tone(0)
