"""A note lasts one beat, or as many as follow its *. A beat is one tick unless it is given."""

from picoslope.audio import make_sound
from picoslope.engine import BOWLED, CRUMBLED, JUMPED, SMASHED, SPRANG, STOMPED

EFFECTS = (  # the sound that goes with each of the hero's events
    (JUMPED, make_sound("D4 F4 A4 D5*2")),
    (SPRANG, make_sound("G3 D4 G4 D5 G5 D6", beat=2)),
    (CRUMBLED, make_sound("130 . 100 . 80")),
    (BOWLED | STOMPED, make_sound("A5 D5 A4 . D6*3")),
    (SMASHED, make_sound("180 90 240 70 150 60 110 50", beat=2)),
)
COIN = make_sound("G6*2 D7*4")
JEWEL = make_sound("G5 B5 D6 G6 B6*3", beat=3)
FLAG = make_sound("D5 G5 B5*2", beat=4)
OUCH = make_sound("B4 Bb4 A4 F4 D4*3", beat=4)
FANFARE = make_sound("D5 G5 B5 D6*2 B5 C6 A5 F#5 G5*4", beat=7)
TUNE = make_sound(
    "G4 . B4 D5 . B4 G4 . | A4 . C5 E5*2 D5 . . | B4 . D5 G5 . D5 B4 . | C5 B4 A4 F#4*2 D4 . . |"
    " E4 . G4 C5 . G4 E4 . | D4 . G4 B4*2 D5 . . | C5 . A4 F#4 . D4 E4 F#4 | G4*2 . D4 G4 . . .",
    beat=10,
)
