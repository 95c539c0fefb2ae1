"""What levels there are, and what can be known of one without loading it.

A level's name is its identity: `first-steps` for one of ours, `own/valley` for the owner's.
"""

import binascii
import struct

from picoslope.engine.native import TYPE_CHECKING, const

if TYPE_CHECKING:
    from picoslope.game.board import Board
    from picoslope.game.progress import Progress

OWN_LEVELS = "own"  # a folder among the game's data
CARD = "<4s3HHB"  # fingerprint; ticks for gold, silver and bronze; gems; look
CARD_AT = const(24)  # it is a level's first section
_CARD_END = const(37)
MEDALS = ("gold", "silver", "bronze")
LOOKS = ("meadow", "works", "snow", "sky")


class Card:
    """From a level's file, or the start of it."""

    def __init__(self, data: bytes) -> None:
        if not has_card(data):  # the whole file's checksum tells one edition from another
            data = bytes(CARD_AT) + (data[-4:] + bytes(_CARD_END))
        fingerprint, gold, silver, bronze, gems, look = struct.unpack_from(CARD, data, CARD_AT)
        self.fingerprint = str(binascii.hexlify(fingerprint), "ascii")
        self.times: tuple[int, ...] = (gold, silver, bronze) if gold else ()
        self.gems: int = gems
        self.look = LOOKS[look if look < len(LOOKS) else 0]

    def medal(self, ticks: int) -> int:
        """Its place in MEDALS, or `len(times)` for none."""
        return len([time for time in self.times if ticks > time])

    def next_medal(self, best: int) -> bytes:
        """Words for what there is to aim at, with this best time or 0."""
        medal = (self.medal(best) if best else len(self.times)) - 1
        return (
            b"" if medal < 0 else (MEDALS[medal] + " AT ").encode() + time_text(self.times[medal])
        )


def has_card(data: bytes) -> bool:
    return data[16:20] == b"CARD" and len(data) >= _CARD_END


def is_own(level: str) -> bool:
    return level.startswith(OWN_LEVELS + "/")


def path_of(level: str) -> str:
    return (level if is_own(level) else "levels/" + level) + ".lvl"


def title_of(level: str) -> str:
    return level[level.rfind("/") + 1 :].replace("-", " ")


def read_card(board: "Board", level: str) -> Card:
    try:
        start = board.read(path_of(level), _CARD_END)
        return Card(start if has_card(start) else board.read(path_of(level)))
    except (OSError, MemoryError):  # which is reported if the level is played
        return Card(b"")


def worlds(board: "Board") -> list[list[str]]:
    """Each is its name, and then its levels."""
    return [line.split() for line in str(board.read("campaign.txt"), "utf-8").split("\n") if line]


def campaign(board: "Board") -> list[str]:
    return [level for world in worlds(board) for level in world[1:]]


def own_levels(board: "Board", left_out: list[str]) -> list[str]:
    names = sorted(board.names(OWN_LEVELS))
    levels = [OWN_LEVELS + "/" + name[:-4] for name in names if name.endswith(".lvl")]
    return [level for level in levels if level not in left_out]


def unlocked(levels: list[str], progress: "Progress") -> list[bool]:
    """Finishing a level opens the next two, so that no one level can bar the way."""
    done = [progress.has_finished(level) for level in levels]
    return [at == 0 or any(done[max(0, at - 2) : at + 1]) for at in range(len(levels))]


def time_text(ticks: int) -> bytes:
    return f"{ticks // 60}.{ticks % 60 * 100 // 60:02}".encode()
