"""What a save holds, and its lines. docs/saves.md describes them."""

from picoslope.kit.save_file import EVERY_LINE
from picoslope.runtime import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Callable, Collection

    from picoslope.kit.sound import Sound

    Subject = tuple[str, str] | int  # an edition of a level, or a seed of Endless

# The default of each, and its highest value.
_SETTINGS = {"sound": (1, 1), "music": (1, 1), "brightness": (2, 3), "turned": (0, 1)}
_MOST_CLUES = const(32)  # to look for more would be slower than reading every line


def record_line(level: str, fingerprint: str, ticks: int, gems: int) -> bytes:
    return f"level {fingerprint} {ticks} {gems} {level}\n".encode()


def score_line(seed: int, score: int) -> bytes:
    return f"endless2 {seed} {score}\n".encode()


def earlier_score_line(seed: int, score: int) -> bytes:
    return f"endless {seed} {score}\n".encode()


def setting_line(name: str, value: int) -> bytes:
    return f"{name} {value}\n".encode()


def words_of(line: bytes) -> list[str]:
    """A level's name is the last of five, and can have spaces in it."""
    return str(line[:-1], "utf-8").split(" ", 4)


def subject_of(words: list[str]) -> "Subject | None":
    """What a line is a record of, if it is one."""
    if words[0] == "level":
        return words[4], words[1]
    return int(words[1]) if words[0] in ("endless", "endless2") else None


class Progress:
    """A save's settings, and its records of the editions and seeds that are `wanted`, or of all.

    An edition is a level's name and fingerprint. Editing a level makes a new one, and the records
    of the old ones are kept, as is every seed's. So a save can outgrow a Pico's memory.
    """

    def __init__(self, wanted: "Collection[Subject | None] | None" = None) -> None:
        self.settings = {name: _SETTINGS[name][0] for name in _SETTINGS}
        self.records: dict[tuple[str, str], tuple[int, int]] = {}  # the best ticks, the most gems
        self.scores: dict[int, int] = {}  # of Endless, by seed
        self.earlier_scores: dict[int, int] = {}  # of its first edition, which had other hills
        self._wanted = wanted

    def clues(self) -> list[bytes]:
        """Each line that this would take has one of these in it."""
        if self._wanted is None or len(self._wanted) > _MOST_CLUES:
            return EVERY_LINE
        words = [it[1] if isinstance(it, tuple) else f" {it} " for it in self._wanted]
        return [word.encode() for word in list(_SETTINGS) + words]

    def take(self, line: bytes) -> bool:
        """Keep the better of what it has and what the line says. Raises ValueError.

        Returns whether the line is one that this holds.
        """
        words = words_of(line)
        try:
            subject = subject_of(words)
            if not (subject is None or self._wanted is None or subject in self._wanted):
                return False
            if words[0] == "level":
                best, most = self.record(words[4], words[1])
                ticks, gems = _number(words[2], 65535), _number(words[3], 65535)
                self.records[words[4], words[1]] = (min(ticks, best or ticks), max(gems, most))
            elif words[0] in ("endless", "endless2"):
                scores = self.earlier_scores if words[0] == "endless" else self.scores
                seed = _number(words[1], 9999)
                scores[seed] = max(_number(words[2], 999_999), scores.get(seed, 0))
            elif words[0] in _SETTINGS:
                self.settings[words[0]] = _number(words[1], _SETTINGS[words[0]][1])
            else:  # a later release added it
                return False
        except IndexError:
            raise ValueError(line)
        return True

    def lines(self) -> list[bytes]:
        lines = [setting_line(name, value) for name, value in self.settings.items()]
        lines += [score_line(seed, score) for seed, score in self.scores.items()]
        lines += [earlier_score_line(seed, score) for seed, score in self.earlier_scores.items()]
        for (level, fingerprint), (ticks, gems) in self.records.items():
            lines.append(record_line(level, fingerprint, ticks, gems))
        return sorted(lines)

    def record(self, level: str, fingerprint: str) -> tuple[int, int]:
        """The best time in ticks and the most gems. Both are 0 if there is no record."""
        return self.records.get((level, fingerprint), (0, 0))

    def apply(self, sound: "Sound", adjust_screen: "Callable[[int, bool], None]") -> None:
        """Make the settings take effect."""
        sound.on = self.settings["sound"] == 1
        sound.music_on = self.settings["music"] == 1
        adjust_screen(self.settings["brightness"], self.settings["turned"] == 1)


def _number(word: str, highest: int) -> int:
    if not 0 <= int(word) <= highest:
        raise ValueError(word)
    return int(word)
