"""The kinds of thing that move, and their limits. docs/level-format.md gives their bytes.

This module is only constants, so a Pico never loads it. thing_records.py reads the records.
"""

from picoslope.runtime import const

# The kinds, and what each keeps in its two `numbers`.
MOVER = const(1)  # the tick of its path at which it starts
CRUMBLING = const(2)  # the ticks that it bears a body, and the ticks until it is back (0: never)
BREAKABLE = const(3)  # the least speed that breaks it
SEESAW = const(4)  # how far its left end can go down, and its right end, as fine angles
BOULDER = const(5)  # how near, across and in px, a body must come to release it (0: any distance)
CREATURE = const(6)  # the tick of its path at which it starts
TURNING = const(7)  # the tick of its period at which it starts, and that period (0: it is still)
WIND = const(8)  # its pull to the right and down, each plus STRONGEST_WIND
# Those that are ground, as a set with a bit for each kind.
GROUNDS = const(1 << MOVER | 1 << CRUMBLING | 1 << BREAKABLE | 1 << SEESAW | 1 << TURNING)

# Flags.
ONE_WAY = const(1)  # a mover or crumbling ground that is solid only from above
DEADLY = const(2)  # a boulder that hurts
FLIES = const(4)  # a creature whose path is not along the ground
CLOCKWISE = const(8)  # ground that turns that way, or that swings that way first

THING_SIZE = const(17)
# Where the fields of a record are, for code that reads one in place.
LEFT_AT = const(2)
TOP_AT = const(4)
WIDTH_AT = const(6)
HEIGHT_AT = const(8)
NUMBERS_AT = const(10)
STOPS_AT = const(14)
NAME_AT = const(16)

STOP_SIZE = const(6)
LONGEST_PERIOD = const(32767)  # ticks. With FARTHEST, this keeps a product within ±2³⁰
FARTHEST = const(16383)  # px, along each axis, from a thing's place to any of its stops
FASTEST = const(16)  # px a tick, along each axis
LARGEST = const(255)  # px, across or down
STEEPEST_TILT = const(32 * 16)  # of a see-saw, as a fine angle
STRONGEST_WIND = const(256)

# Ground that turns has its pivot in the middle of its box, which is 1 or 2 px each way. Its first
# stop is how far it swings to each side (a fine angle, or 0 to go round) and its radius, in px.
# Each other is a corner of its outline: the number of the next corner, and its place by the pivot.
CORNER_UNIT = const(16)  # those places are in 1/16 px
LONGEST_RADIUS = const(160)
MOST_CORNERS = const(128)
SHORTEST_TURN = const(8)  # ticks, as a period
