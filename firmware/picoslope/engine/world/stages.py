"""The stages of a world's tick, in order. A world has only those that its things need."""

from picoslope.runtime import const

ADVANCE = const(0)  # the level's things move,
DRIVE = const(1)  # and then the ground that the game drives
PUSH = const(2)  # that ground carries or pushes the bodies that it touches
PULL = const(3)  # rods and springs pull on bodies
STEP = const(4)  # each body takes its own step, over ground that holds still for it
MEET = const(5)  # bodies that have met bounce apart, or stand on each other
HOLD = const(6)  # rods keep their lengths
BITE = const(7)  # creatures meet the bodies
