"""What levels there are, and what can be known of one without loading it.

A level's name is its identity: `first-steps` for one of ours, `own/valley` for the owner's.
"""

import binascii
import struct

from picoslope.engine.terrain.level import LOOKS
from picoslope.kit.assets import OWN_LEVELS, Assets
from picoslope.runtime import const

CARD = "<4s3HHB"  # fingerprint; ticks for gold, silver and bronze; gems; look
CARD_AT = const(24)  # it is a level's first section
_CARD_END = const(37)
MEDALS = ("star", "gold", "silver", "bronze")


class Card:
    """What a menu shows of a level. `data` is the level's file, or just the start of it."""

    def __init__(self, data: bytes) -> None:
        if not has_card(data):  # then the file's own checksum serves as its fingerprint
            data = bytes(CARD_AT) + (data[-4:] + bytes(_CARD_END))
        fingerprint, gold, silver, bronze, gems, look = struct.unpack_from(CARD, data, CARD_AT)
        self.fingerprint = str(binascii.hexlify(fingerprint), "ascii")
        # Gold is a quarter slower than the proof run, so this leaves a star about 5% of slack.
        self.times: tuple[int, ...] = (gold * 5 // 6, gold, silver, bronze) if gold else ()
        self.gems: int = gems
        self.look = LOOKS[look if look < len(LOOKS) else 0]

    def medal(self, ticks: int) -> int:
        """The index in MEDALS of the medal that this time wins, or `len(times)` for none."""
        return len([time for time in self.times if ticks > time])

    def next_medal(self, best: int) -> bytes:
        """Words for the next medal to aim at. `best` is the best time so far, or 0 for none."""
        medal = (self.medal(best) if best else len(self.times)) - 1
        return (
            b"" if medal < 0 else (MEDALS[medal] + " AT ").encode() + time_text(self.times[medal])
        )


def has_card(data: bytes) -> bool:
    return data[16:20] == b"CARD" and len(data) >= _CARD_END


class Catalogue:
    """`left_out` is the levels that have turned out to be damaged."""

    def __init__(self, assets: Assets, left_out: list[str]) -> None:
        self._assets = assets
        self._left_out = left_out

    def worlds(self) -> list[list[str]]:
        """Each is its name and then its levels, which end with its finale and its secret one."""
        text = str(self._assets.read("campaign.txt"), "utf-8")
        return [line.split() for line in text.split("\n") if line]

    def campaign(self) -> list[str]:
        """In the order of play, without the secret levels."""
        return [level for world in self.worlds() for level in world[1:-1]]

    def run_of(self, world: list[str]) -> tuple[str, str]:
        """A run of a whole world is recorded like a level, with this name and fingerprint."""
        fingerprints = "".join([self.card(level).fingerprint for level in world[1:-1]])
        return "world/" + world[0], f"{binascii.crc32(fingerprints.encode()):08x}"

    def own_levels(self) -> list[str]:
        """There can be hundreds, so each file's name is dropped as soon as it has been used."""
        names = self._assets.names(OWN_LEVELS)
        levels = []
        while names:
            name = names.pop()
            level = OWN_LEVELS + "/" + name[:-4]
            if name.endswith(".lvl") and level not in self._left_out:
                levels.append(level)
        levels.sort()
        return levels

    def card(self, level: str) -> Card:
        try:
            start = self._assets.read(path_of(level), _CARD_END)
            return Card(start if has_card(start) else self._assets.read(path_of(level)))
        except (OSError, MemoryError, ValueError):  # the player is told on choosing the level
            return Card(b"")


def time_text(ticks: int) -> bytes:
    return f"{ticks // 60}.{ticks % 60 * 100 // 60:02}".encode()


def long_time_text(ticks: int) -> bytes:
    return f"{ticks // 3600}:{ticks // 60 % 60:02}.{ticks % 60 * 100 // 60:02}".encode()


def is_own(level: str) -> bool:
    return level.startswith(OWN_LEVELS + "/")


def path_of(level: str) -> str:
    return (level if is_own(level) else "levels/" + level) + ".lvl"


def title_of(level: str) -> str:
    return level[level.rfind("/") + 1 :].replace("-", " ")
