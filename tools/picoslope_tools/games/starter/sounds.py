"""A note lasts one beat, or as many as follow its *. A beat is one tick unless it is given."""

from picoslope.audio import make_sound

JUMP = make_sound("G4 C5 E5*2")
GEM = make_sound("E6*3 A6*5")
LOSE = make_sound("D5 A4 F4 D4*2", beat=4)
WIN = make_sound("C5 E5 G5 C6*3", beat=5)
TUNE = make_sound(
    "C4 . E4 G4 A4 . G4 . | F4 . A4 F4 E4*2 . . | D4 . F4 A4 G4 . E4 . | D4 E4 D4 B3 C4*2 . .",
    beat=10,
)
