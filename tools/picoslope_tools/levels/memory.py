"""How much of a Pico's heap a level takes, and which boards have that much to give."""

from picoslope.engine import Level
from picoslope.engine.terrain.level import CHECKPOINT, SIGN
from picoslope_tools.errors import UserError

# The smallest heap that each board has under any MicroPython that the game runs on, in bytes.
HEAPS = {"Pico": 233_000, "Pico W": 190_000, "Pico 2": 400_000}
LARGEST_PICO_HEAP = 245_952  # under 1.25

# The emulated tests play levels that take all that these figures allow.
_GAME_BYTES = 165_000  # all but the level and its ghost, with the room lost between the pieces
_OBJECT_BYTES = 1024
_MARK_BYTES = 48  # a tuple, its place in a list, and the box in which it can be touched
_MORE_BYTES = {SIGN: 32, CHECKPOINT: 32}  # a view of its words, or its place, in a dict


def ram_bytes(data: bytes) -> int:
    """The Pico reads a level in place, so this is its file and the objects for its marks."""
    marks = sum(_MARK_BYTES + _MORE_BYTES.get(mark[0], 0) for mark in Level(data).marks)
    return len(data) + _OBJECT_BYTES + marks


def boards_that_fit(data: bytes) -> list[str]:
    needed = ram_bytes(data)
    return [board for board, heap in HEAPS.items() if needed <= heap - _GAME_BYTES]


def require_heap(data: bytes, heap: int, board: str) -> None:
    needed, room = ram_bytes(data), max(0, heap - _GAME_BYTES)
    if needed > room:
        raise UserError(
            f"it takes {needed / 1024:.1f} KB of RAM, and {board} has {room / 1024:.1f} KB for a "
            "level: make it shorter or less detailed, or give it fewer marks"
        )
