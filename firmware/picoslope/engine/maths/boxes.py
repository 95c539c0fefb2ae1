"""A list of boxes, packed so that it is quick to search.

Each is four numbers of two bytes: its left, top, right and bottom pixels, which are all inside it.
"""

from picoslope.runtime import micropython, ptr8


@micropython.viper
def next_in(boxes: ptr8, index: int, end: int, left: int, top: int, right: int, bottom: int) -> int:
    """The first of the boxes from `index` to `end` that reaches into this one, or -1."""
    if bottom < 0:  # above the map counts as on its edge
        bottom = 0
    while index < end:
        at = index << 3
        if (
            boxes[at] | boxes[at + 1] << 8 <= right
            and boxes[at + 4] | boxes[at + 5] << 8 >= left
            and boxes[at + 2] | boxes[at + 3] << 8 <= bottom
            and boxes[at + 6] | boxes[at + 7] << 8 >= top
        ):
            return index
        index += 1
    return -1
