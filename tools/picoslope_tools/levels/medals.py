"""A level's medal times, from its proof run and the file beside it."""

import contextlib
import math
import re
from pathlib import Path

from picoslope_sim.seals import MEDALS, write_sealed
from picoslope_tools.errors import UserError
from picoslope_tools.levels.trials import replay
from picoslope_tools.script import read_proof
from picoslope_tools.text import read_small_text

SLACK = (1.25, 1.6, 2.1)  # gold, silver and bronze, times the proof run
_ROUND = 30  # ticks: medal times are whole half seconds
_LEAST_STEP = 120  # ticks from one medal to the next
_LONGEST = 65535


def medal_times(ticks: int, fair: tuple[int, int] | None = None) -> tuple[int, int, int]:
    """From a proof run's ticks, and the ticks that are `fair` for silver and bronze, if known."""
    gold, silver, bronze = (_round_up(ticks * slack) for slack in SLACK)
    if fair:
        silver = _round_up(max(fair[0], gold + _LEAST_STEP))
        bronze = _round_up(max(fair[1], silver + _LEAST_STEP))
    return gold, silver, bronze


def _round_up(ticks: float) -> int:
    return min(_LONGEST, _ROUND * math.ceil(ticks / _ROUND))


def medals_path(level: Path) -> Path:
    return level.with_suffix(".medals")


def write_medals(level: Path, silver: int, bronze: int) -> None:
    text = f"silver {silver / 60:g}\nbronze {bronze / 60:g}\n"
    write_sealed(medals_path(level), text.encode(), MEDALS)


def read_medals(level: Path) -> tuple[int, int] | None:
    """The ticks for silver and bronze, if a file beside the level gives them."""
    path = medals_path(level)
    if not path.is_file():
        return None
    words = re.sub(r"#.*", "", read_small_text(path)).lower().split()
    seconds = dict(zip(words[::2], words[1::2], strict=False))
    if len(words) != 4 or seconds.keys() != {"silver", "bronze"}:
        raise UserError(f"{path}: write two lines, such as `silver 24.5` and `bronze 31`")
    for number in seconds.values():
        if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", number):
            raise UserError(f"{path}: {number[:20]} is not a time: write seconds, such as 24.5")
    return round(float(seconds["silver"]) * 60), round(float(seconds["bronze"]) * 60)


def medals_for(data: bytes, source: Path) -> tuple[int, int, int]:
    """A level that has no proof run, or has outgrown it, has no medals. `check` says why."""
    with contextlib.suppress(UserError, ValueError):
        if (script := read_proof(source)) and (ticks := replay(data, script).ticks):
            return medal_times(ticks, read_medals(source))
    return 0, 0, 0
