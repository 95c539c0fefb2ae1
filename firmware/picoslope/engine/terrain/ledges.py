"""One-way ground: ledges that hold a body up, and let it through from below or the side.

A ledge is stored as a *strip* of 16-bit numbers: its left column, width, highest row and lowest
row, and then the row of its top in each column. sensing/one_way.py decides when one is solid.
"""

from picoslope.runtime import const

STRIP_HEADER = const(8)  # bytes
THICKNESS = const(3)  # px; columns whose tops differ by less than this belong to one strip

# What a choice among the ledges reports, as bits.
NEAR = const(1)  # some ledge is in the body's window, solid or not
CHANGED = const(2)  # the choice is not what it was
