"""Does long work for the page, a turn at a time.

MicroPython's WebAssembly build collects its garbage only between calls from JavaScript. So a turn
must end before too much has piled up, but each collection leaves holes that slow the next turn.
"""

import json
import time

import uctypes

from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.sketch.model import SketchError

if TYPE_CHECKING:
    from picoslope_sim.encoding.work import Work

    Answer = dict[str, object]

# A turn ends at whichever of these comes first. A usual level needs only one, even on a slow phone.
_LONGEST = 4_000_000_000  # ns
_MOST_GARBAGE = 128 << 20  # bytes
_LARGE = 16384  # bytes: about as many as a slab's mask
_MOST_HOLES = 100_000


class Job:
    """The page calls `advance` until it answers, or until the player wants something else."""

    def __init__(self, work: "Work[Answer]") -> None:
        self._work = work

    def advance(self) -> str:
        """The answer as JSON, or nothing yet."""
        until, highest = time.time_ns() + _LONGEST, _fill_holes() + _MOST_GARBAGE
        try:
            while time.time_ns() < until and _fill_holes() < highest:
                next(self._work)
        except StopIteration as done:
            return json.dumps(done.value)
        except SketchError as error:
            return json.dumps({"error": str(error)})
        return ""


def _fill_holes() -> int:
    """Each search for room starts at the first hole, however small, and passes all the garbage.

    So use up those that come before the first large one, and return its address.
    """
    end = uctypes.addressof(bytearray(_LARGE))
    for count in range(_MOST_HOLES):
        if id((count,)) > end:  # the smallest of objects
            break
    return end  # type: ignore[no-any-return]
