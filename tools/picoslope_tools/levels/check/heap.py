"""How much of a Pico's heap a level takes, and which boards have that much to give."""

from picoslope.engine import Level
from picoslope.engine.sensing.disc import RADIUS_PX, chords_of
from picoslope.engine.terrain import things
from picoslope.engine.terrain.level import SIGN
from picoslope_tools.errors import UserError

# The smallest heap that each board has under any MicroPython that the game runs on, in bytes.
HEAPS = {"Pico": 233_600, "Pico W": 191_424, "Pico 2": 400_000}
GAME_HEAP = 220_000  # bytes, in which our game plays every built-in level
LARGEST_PICO_HEAP = 245_952  # under 1.25

# The emulated tests play levels that take all that these figures allow.
_GAME_BYTES = 147_500  # all but the level and its ghost, with the room lost between the pieces
_OBJECT_BYTES = 1024
_MARK_BYTES = 48  # a tuple, its place in a list, and the box in which it can be touched
_SIGN_BYTES = 32  # a view of its words, in a dict

# A level loads the code for only those kinds of thing that it has.
_ONE_WAY_CODE_BYTES = 2400
_WORLD_BYTES = 14_100  # with the names that all the kinds use
_PATH_CODE_BYTES = 1600
_SOLID_CODE_BYTES = 9300
_BOULDER_CODE_BYTES = 5200
_CREATURE_CODE_BYTES = 4300
_SEESAW_CODE_BYTES = 3200
_CRUMBLING_CODE_BYTES = 1000
_BREAKABLE_CODE_BYTES = 1100
_LINE_CODE_BYTES = 1600  # for creatures, and for ground that breaks
_SOLID_BYTES = 400
_THING_BYTES = {things.SEESAW: 480, things.CREATURE: 220, things.BOULDER: 1450}
_SURROUNDINGS_BYTES = 1300  # for each boulder, if the level has solids


def ram_bytes(data: bytes) -> int:
    """The Pico reads a level in place, so this is its file and the objects for what is in it."""
    level = Level(data)
    marks = sum(_MARK_BYTES + _SIGN_BYTES * (mark[0] == SIGN) for mark in level.marks)
    listed = list(things.read_things(level.things))
    one_way = bool(level.terrain.ledges) or any(it.flags & things.ONE_WAY for it in listed)
    return len(data) + _OBJECT_BYTES + marks + _ONE_WAY_CODE_BYTES * one_way + _world_bytes(listed)


def _code_bytes(kinds: set[int]) -> int:
    return (
        _WORLD_BYTES
        + _PATH_CODE_BYTES * bool(kinds & {things.MOVER, things.CREATURE})
        + _SOLID_CODE_BYTES * bool(kinds - {things.BOULDER, things.CREATURE})
        + _SEESAW_CODE_BYTES * (things.SEESAW in kinds)
        + _CRUMBLING_CODE_BYTES * (things.CRUMBLING in kinds)
        + _BREAKABLE_CODE_BYTES * (things.BREAKABLE in kinds)
        + _LINE_CODE_BYTES * bool(kinds & {things.BREAKABLE, things.CREATURE})
        + _BOULDER_CODE_BYTES * (things.BOULDER in kinds)
        + _CREATURE_CODE_BYTES * (things.CREATURE in kinds)
    )


def _world_bytes(listed: list[things.Thing]) -> int:
    if not listed:
        return 0
    total = _code_bytes({thing.kind for thing in listed})
    total += sum(_THING_BYTES.get(thing.kind, _SOLID_BYTES) for thing in listed)
    total += sum(2 * thing.width for thing in listed if thing.flags & things.ONE_WAY)

    creatures = [thing for thing in listed if thing.kind == things.CREATURE]
    looks = {(thing.flags, thing.width, thing.height) for thing in creatures}
    total += sum(4 * (width + 2) * ((height + 9) // 8) for _, width, height in looks)  # 2 sprites

    radii = [thing.width // 2 for thing in listed if thing.kind == things.BOULDER]
    total += sum(len(chords_of(radius << 8)) for radius in set(radii) - {RADIUS_PX})
    if solids := len(listed) - len(creatures) - len(radii):
        total += len(radii) * (_SURROUNDINGS_BYTES + 5 * solids)  # a flag and a pointer for each
    return total


def boards_that_fit(data: bytes) -> list[str]:
    needed = ram_bytes(data)
    return [board for board, heap in HEAPS.items() if needed <= heap - _GAME_BYTES]


def require_heap(data: bytes, heap: int, board: str) -> None:
    needed, room = ram_bytes(data), max(0, heap - _GAME_BYTES)
    if needed > room:
        cure = "make it shorter or less detailed, or give it fewer marks"
        if Level(data).things and room > _WORLD_BYTES:
            cure += " or things that move"
        elif Level(data).things:
            cure = f"things that move need {_WORLD_BYTES // 1024} KB or more, so take them out"
        raise UserError(
            f"it takes {needed / 1024:.1f} KB of RAM, and {board} has {room / 1024:.1f} KB for a "
            f"level: {cure}"
        )
