"""The sound effects."""

from picoslope import runtime
from picoslope.audio import make_sound

MOVE = make_sound("880")
CHOOSE = make_sound("880*2 1320*3")
REFUSE = make_sound("200*3 .*2 200*4")
JUMP = make_sound("400 520 660*2")
TUCK_IN = make_sound("520 390 290")
LAND = make_sound("160*2")
SPRING = make_sound("300*2 700 440*2 920 600*2 1160*2")
BOOST = make_sound("480 640 840 1120 1480")
BOWL = make_sound("180*2 700 520 880*2")
SMASH = make_sound("900 140*2 620 120*2 380 100*4")
CRUMBLE = make_sound("130 . 110 . 150 . 100*2")
GEM = make_sound("1320*3 1760*3 2100*5")
CHECKPOINT = make_sound("780*4 1040*7")
LOST = make_sound("600*3 440*3 320*3 220*4 140*6")
GOAL = make_sound("520*5 660*5 780*5 1040*9 .*2 780*4 1040*12")
RECORD = make_sound("1040*4 1320*4 1560*4 2100*12")

del make_sound  # so that a Pico need not keep its code, even while a level is being loaded
if runtime.sparing:
    runtime.forget_module("picoslope.audio")
